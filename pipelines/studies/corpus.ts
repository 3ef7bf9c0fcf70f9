/** What a collection holds: table B.1 of the appendix, and figures 1 and 2 of the impact paper. */
import { documentsIn } from "../../connectors/store/documents/documents.ts";
import { latestHitCounts } from "../../connectors/store/labels/hit-counts.ts";
import type { Store } from "../../connectors/store/store.ts";
import { subjectsOf } from "../../transforms/features/titles.ts";
import { type Figure, type Study, studyOf, tableOf } from "../../transforms/outputs/study.ts";
import { type Document, LEGISLATION } from "../../transforms/records/records.ts";
import { compareText, grouped } from "../../transforms/text/text.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import { PAPER_VARIANTS } from "../../transforms/web/search-queries.ts";
import { outsidePopulation, sift } from "../learning/population.ts";
import { typesStudied } from "./subject.ts";

export interface CorpusOptions {
  /** A period. Default: everything. */
  years?: string;
  types?: string[];
}

const SUBJECTS_SHOWN = 20;
/** The fewest hits in each bin. The first bins end at the impact model's thresholds. */
const BINS: readonly number[] = [0, 1, 5, 10, 15, 20, 50, 100, 1000];

export function corpusStudy(store: Store, collection: string, options: CorpusOptions): Study {
  const held = documentsIn(store, collection, options.years ? parsePeriod(options.years) : undefined);
  const { kept, leftOut } = sift(
    held,
    outsidePopulation(store, collection, typesStudied(options)),
    new Set(),
    "train",
  );
  const noun = collection === LEGISLATION ? "Instruments" : "Documents";
  return studyOf("corpus", "The corpus", [
    { notes: leftOut.map(({ reason, count }) => `Left out: ${grouped(count)}, ${reason}.`) },
    byYear(kept, noun),
    bySubject(kept),
    byHits(kept, latestHitCounts(store, PAPER_VARIANTS, collection).counts, noun),
  ]);
}

function byYear(documents: readonly Document[], noun: string): Partial<Study> {
  const rows = [...groupedBy(documents, ({ year }) => year)]
    .map(([year, own]) => ({ year, count: own.length }))
    .sort((a, b) => (a.year ?? 0) - (b.year ?? 0));
  const points = rows.flatMap(({ year, count }) =>
    year === null ? [] : { series: noun, x: year, y: count },
  );
  const title = `${noun} by year`;
  return {
    tables: [tableOf("years", title, rows)],
    figures: [{ name: "years", title, kind: "lines", xLabel: "Year", yLabel: noun, points }],
  };
}

function bySubject(documents: readonly Document[]): Partial<Study> {
  const lists = documents.map(({ facts, features }) =>
    features ? [features.subject ?? []].flat().map(String) : subjectsOf(facts),
  );
  const rows = [...groupedBy(lists.flat(), (subject) => subject)]
    .map(([subject, { length }]) => ({ subject, frequency: length }))
    .sort((a, b) => b.frequency - a.frequency || compareText(a.subject, b.subject));
  if (rows.length === 0) return { notes: ["Left out: subjects, as none is known."] };
  const known = lists.filter(({ length }) => length > 0).length;
  return {
    notes: [
      `Subjects are known for ${grouped(known)} of ${grouped(documents.length)}. One with several counts under each.`,
    ],
    tables: [tableOf("subjects", "Most frequent subjects", rows.slice(0, SUBJECTS_SHOWN))],
  };
}

function byHits(
  documents: readonly Document[],
  variants: ReadonlyMap<string, ReadonlyMap<string, number>>,
  noun: string,
): Partial<Study> {
  if (variants.size === 0)
    return { notes: ['Left out: search hits. Add some with "sigleg hits import FILE".'] };
  const names = BINS.map((least, bin) => {
    const most = BINS[bin + 1] - 1;
    if (bin === BINS.length - 1) return `${least}+`;
    return least === most ? `${least}` : `${least}–${most}`;
  });
  const histograms = [...variants].map(([variant, hits]) => {
    const bins = groupedBy(
      documents.flatMap(({ id }) => hits.get(id) ?? []),
      (count) => BINS.findLastIndex((least) => count >= least),
    );
    return { variant, counts: BINS.map((_, bin) => bins.get(bin)?.length ?? 0) };
  });
  const rows = names.map((hits, bin) => ({
    hits,
    ...Object.fromEntries(histograms.map(({ variant, counts }) => [variant, counts[bin]])),
  }));
  return {
    tables: [tableOf("hits", `${noun} by their search hits`, rows)],
    figures: histograms.map(
      ({ variant, counts }): Figure => ({
        name: `hits-${variant}`,
        title: `Search hits: ${variant}`,
        kind: "bars",
        xLabel: "Hits",
        yLabel: noun,
        points: counts.map((y, bin) => ({ series: variant, x: names[bin], y })),
      }),
    ),
  };
}
