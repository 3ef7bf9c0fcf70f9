/** Appendices I.5 and I.6: a model's verdicts against the raters' scores. */

import {
  type Confusion,
  confusionOf,
  type Outcome,
  outcomeOf,
  ratesOf,
} from "../../models/evaluation/confusion.ts";
import { seededRandom } from "../../models/solvers/random.ts";
import { bootstrapMean } from "../../models/statistics/summaries.ts";
import { featureReader, fitFeatureContext, NO_CONTEXT } from "../../transforms/features/features.ts";
import { type Figure, type Study, type StudyTable, tableOf } from "../../transforms/outputs/study.ts";
import { distinct } from "../../transforms/values/collections.ts";
import type { Aggregates } from "./reliability.ts";
import type { Verdict } from "./subject.ts";

type Judged = Pick<Verdict, "document" | "significant">;
type Rated = Judged & { rating: number };

const NAMES: Readonly<Record<keyof Aggregates, string>> = {
  theta: "θ",
  meanZ: "mean standard score",
  pca: "first component",
};
const MIN_ITEMS = 10;
const ERRORS_BY: readonly string[] = [
  "type",
  "location",
  "amendment",
  "long",
  "commencement",
  "transitional",
];

/** `verdicts` is by item, and undefined where the model has none. */
export function validation(
  aggregates: Aggregates,
  verdicts: readonly (Judged | undefined)[],
): Partial<Study> {
  const methods = (["theta", "meanZ", "pca"] as const).flatMap((key) => {
    const rated = (aggregates[key] ?? []).flatMap((rating, item) =>
      verdicts[item] && Number.isFinite(rating) ? { ...verdicts[item], rating } : [],
    );
    const ratings = distinct(rated.map(({ rating }) => rating)).sort((a, b) => a - b);
    const sweep = ratings.slice(1).map((rating, i) => {
      const threshold = (rating + ratings[i]) / 2;
      const confusion = confusionOf(outcomesAt(rated, threshold));
      return { aggregation: NAMES[key], threshold, ...confusion, ...ratesOf(confusion) };
    });
    const [best] = sweep.toSorted((a, b) => b.accuracy - a.accuracy);
    return best && rated.length >= MIN_ITEMS ? { key, rated, sweep, best } : [];
  });
  if (methods.length === 0)
    return {
      notes: [
        `Left out: the comparison with a model, which needs ${MIN_ITEMS} items that are scored in the store.`,
      ],
    };
  return {
    notes: [
      "Raters count an item as significant above a threshold. Each is the one of best accuracy on these same items, which flatters the model.",
    ],
    tables: [
      tableOf(
        "confusion",
        "The model against the raters",
        methods.map(({ best }) => best),
      ),
      errorsByType(methods[0].rated, methods[0].best.threshold),
      {
        ...tableOf(
          "sweep",
          "Every threshold",
          methods.flatMap(({ sweep }) => sweep),
        ),
        isData: true,
      },
    ],
    figures: methods.flatMap(({ key, rated, sweep }): Figure[] => [
      {
        name: `means-${key}`,
        title: `Raters' ${NAMES[key]}, by the model's verdict`,
        kind: "intervals",
        yLabel: NAMES[key],
        points: [false, true].map((verdict) => {
          const ratings = rated
            .filter(({ significant }) => significant === verdict)
            .map(({ rating }) => rating);
          const { mean, ...interval } = bootstrapMean(ratings, seededRandom("raters", key));
          return { series: key, x: verdict ? "Significant" : "Not significant", y: mean, ...interval };
        }),
      },
      {
        name: `sweep-${key}`,
        title: `Agreement by threshold of ${NAMES[key]}`,
        kind: "lines",
        xLabel: "Threshold",
        points: (["accuracy", "precision", "tpr"] as const).flatMap((rate) =>
          sweep.map((row) => ({ series: rate === "tpr" ? "recall" : rate, x: row.threshold, y: row[rate] })),
        ),
      },
    ]),
  };
}

function outcomesAt(rated: readonly Rated[], threshold: number): Outcome[] {
  return rated.map(({ rating, significant }) => outcomeOf(rating > threshold, significant));
}

function errorsByType(rated: readonly Rated[], threshold: number): StudyTable {
  const documents = rated.map(({ document }) => document);
  const read = featureReader(fitFeatureContext(documents, NO_CONTEXT));
  const kinds = documents.map((document) => {
    const features = read(document, "full");
    // A corpus has its own features, of which the yes-or-no ones make kinds.
    const names = document.features
      ? Object.keys(features).filter((name) => features[name] === true)
      : ERRORS_BY;
    return names.flatMap((name) =>
      features[name] === true ? name : features[name] ? `${name}: ${features[name]}` : [],
    );
  });
  const outcomes = outcomesAt(rated, threshold);
  const rowOf = (kind: string, own: Outcome[]): Confusion & Record<string, string | number> =>
    Object.assign({ kind }, confusionOf(own), { total: own.length });
  return tableOf("errors", "Errors by kind", [
    rowOf("all", outcomes),
    ...distinct(kinds.flat())
      .sort()
      .map((kind) =>
        rowOf(
          kind,
          outcomes.filter((_, item) => kinds[item].includes(kind)),
        ),
      ),
  ]);
}
