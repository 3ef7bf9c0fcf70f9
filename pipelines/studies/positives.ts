/** Appendix E: do positives differ from the unlabelled, whichever kind of firm names them? */

import { documentsIn } from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import { seededRandom } from "../../models/solvers/random.ts";
import { bootstrapMean } from "../../models/statistics/summaries.ts";
import { firmsByKind } from "../../transforms/firms/firm-kinds.ts";
import { DEFAULT_MIN_RATERS, positivesIn } from "../../transforms/firms/positives.ts";
import { type Study, studyOf, tableOf } from "../../transforms/outputs/study.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import { type LabelOptions, loadPositives } from "../labels/positives.ts";
import { loadFirms } from "../labels/raters.ts";
import { outsidePopulation, sift } from "../learning/population.ts";
import { typesStudied } from "./subject.ts";
import { traitsOf } from "./traits.ts";

export interface PositivesOptions extends LabelOptions {
  /** A period. Default: the years from the first positive to the last. */
  years?: string;
  types?: string[];
  seed?: number;
}

const MIN_GROUP = 5;

export function positivesStudy(store: Store, collection: string, options: PositivesOptions): Study {
  const { minRaters = DEFAULT_MIN_RATERS, seed = 1 } = options;
  const { ids, evidence, exclusions } = loadPositives(store, collection, options);
  const held =
    ids.size === 0
      ? []
      : documentsIn(store, collection, options.years ? parsePeriod(options.years) : undefined);
  const population = sift(
    held,
    [...outsidePopulation(store, collection, typesStudied(options)), ...exclusions],
    ids,
    "train",
  ).kept;
  const years = new Set(population.flatMap(({ id, year }) => (ids.has(id) ? (year ?? 0) : [])));
  const [first, last] = [Math.min(...years), Math.max(...years)];
  const documents = population.filter(({ year }) => (year ?? 0) >= first && (year ?? 0) <= last);
  const kinds = [...firmsByKind(loadFirms(store, options).filter(({ rater }) => rater))];
  const groups: [string, (id: string) => boolean][] = [
    ["Unlabelled", (id) => !ids.has(id)],
    ["Positives", (id) => ids.has(id)],
    ...kinds.map(([kind, fids]): (typeof groups)[number] => {
      const named = positivesIn(
        evidence.filter(({ rater }) => rater !== null && fids.has(rater)),
        minRaters,
      ).ids;
      return [`By ${kind} firms`, (id) => named.has(id)];
    }),
  ];
  const parts = traitsOf(store, collection, documents).map(({ name, label, of }): Partial<Study> => {
    const known = documents.map((document) => ({ id: document.id, value: of(document) }));
    const rows = groups.flatMap(([group, has]) => {
      const values = known.flatMap(({ id, value }) => (has(id) ? (value ?? []) : []));
      return values.length >= MIN_GROUP
        ? { group, instruments: values.length, ...bootstrapMean(values, seededRandom(seed, name, group)) }
        : [];
    });
    if (rows[0]?.group !== "Unlabelled" || rows[1]?.group !== "Positives")
      return {
        notes: [`Left out: ${name}, which must be known for ${MIN_GROUP} positives and as many unlabelled.`],
      };
    const points = rows.map(({ group, mean, low, high }) => ({
      series: label,
      x: group,
      y: mean,
      low,
      high,
    }));
    return {
      tables: [tableOf(name, label, rows)],
      figures: [{ name, title: label, kind: "intervals", yLabel: label, points }],
    };
  });
  const notes = [
    "Intervals are 95%: from 1,000 bootstrap samples, or the normal interval for a group of over 2,000.",
  ];
  if (kinds.some(([, fids]) => fids.size > 0))
    notes.push(`A kind of firm makes a positive when ${minRaters} firms of that kind name it.`);
  else if (collection === LEGISLATION)
    notes.push("Left out: kinds of firm, as no directory gives partners, offices or practice areas.");
  return studyOf("positives", "Positives against the unlabelled", [{ notes }, ...parts]);
}
