/** How far to trust a model: what it finds of the known positives. */
import { evaluate } from "../../models/evaluation/metrics.ts";
import { seededRandom, uniform } from "../../models/solvers/random.ts";
import { percentileInterval, shareInterval } from "../../models/statistics/summaries.ts";
import { type Point, type Study, studyOf, tableOf } from "../../transforms/outputs/study.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import { describeModel } from "../learning/model-card.ts";
import { STARTER } from "../learning/scorer.ts";
import { type Subject, type Verdict, verdictsIn } from "./subject.ts";

const STEPS = 100;
const RESAMPLES = 200;

export function trustStudy(subject: Subject): Study {
  const { card } = subject.scorer;
  const { train, test } = card.settings;
  const about = describeModel(card);
  const title = "How far to trust it";
  // The store does not hold the labels that the starter learned from.
  if (card.name === STARTER) return studyOf("trust", title, [{ notes: [about] }]);
  const [seen, unseen] = [verdictsIn(subject, train), test ? verdictsIn(subject, test) : []];
  const curves = curvesOf(test ? unseen : seen);
  const years = [...byYear(seen, "training", card.cutoff), ...byYear(unseen, "test", card.cutoff)];
  const where = test ?? "the training period";
  const overYears = (
    series: string,
    y: number | null,
    low?: number,
    high?: number,
    x?: number | null,
  ): Point[] => (y === null || x == null ? [] : [{ series, x, y, low, high }]);
  return studyOf("trust", title, [
    {
      notes: [
        about,
        "Training years flatter a model, which has seen their answers. Many unlabelled instruments matter too, so precision is a floor. Intervals are 95%.",
      ],
      tables: [tableOf("years", "By year", years)],
      figures: [
        {
          name: "recall",
          title: `Recall against share read, ${where}`,
          kind: "lines",
          xLabel: "Share read, best first",
          yLabel: "Share of positives found",
          points: curves.recall,
        },
        {
          name: "precision",
          title: `Precision against recall, ${where}`,
          kind: "lines",
          xLabel: "Recall",
          yLabel: "Precision",
          points: curves.precision,
        },
        {
          name: "years",
          title: test ? `By year; the test period is ${test}` : "By year, all of them training",
          kind: "lines",
          xLabel: "Year",
          points: years.flatMap((row) => [
            ...overYears("AUC", row.auc, row.aucLow, row.aucHigh, row.year),
            ...overYears("recall", row.recall, row.recallLow, row.recallHigh, row.year),
            ...overYears("share flagged", row.flagged, undefined, undefined, row.year),
          ]),
        },
      ],
    },
  ]);
}

/** Equal scores are read together, so the order of ties cannot help. */
function curvesOf(verdicts: readonly Verdict[]): Record<"recall" | "precision", Point[]> {
  const ranked = verdicts.toSorted((a, b) => b.score - a.score);
  const positives = ranked.filter(({ positive }) => positive).length;
  if (positives === 0) return { recall: [], precision: [] };
  const recall: Point[] = [{ series: "the model", x: 0, y: 0, low: 0, high: 0 }];
  const precision: Point[] = [];
  let found = 0;
  for (const [row, { score, positive }] of ranked.entries()) {
    found += Number(positive);
    const read = row + 1;
    const isDue = read / ranked.length >= recall.length / STEPS || read === ranked.length;
    if (!isDue || ranked[read]?.score === score) continue;
    recall.push({
      series: "the model",
      x: read / ranked.length,
      y: found / positives,
      ...shareInterval(found, positives),
    });
    precision.push({
      series: "the model",
      x: found / positives,
      y: found / read,
      ...shareInterval(found, read),
    });
  }
  const series = "at random";
  return {
    recall: [...recall, ...[0, 1].map((x) => ({ series, x, y: x }))],
    precision: [...precision, ...[0, 1].map((x) => ({ series, x, y: positives / ranked.length }))],
  };
}

type YearRow = Record<"year" | "recall" | "flagged" | "auc", number | null> &
  Partial<Record<"recallLow" | "recallHigh" | "aucLow" | "aucHigh", number>> & {
    period: string;
    instruments: number;
    positives: number;
  };

function byYear(verdicts: readonly Verdict[], period: string, cutoff: number): YearRow[] {
  return [...groupedBy(verdicts, ({ document }) => document.year)].map(([year, rows]) => {
    const scores = Float64Array.from(rows, ({ score }) => score);
    const positive = Uint8Array.from(rows, (row) => Number(row.positive));
    const { positives, recall, flagged, auc } = evaluate(scores, positive, cutoff);
    const random = seededRandom("trust", period, `${year}`);
    const resampled = Array.from({ length: RESAMPLES }, () => {
      const picks = new Int32Array(rows.length).map(() => uniform(random) * rows.length);
      return (
        evaluate(
          scores.map((_, i) => scores[picks[i]]),
          positive.map((_, i) => positive[picks[i]]),
          cutoff,
        ).auc ?? []
      );
    });
    const ofRecall = recall === null ? undefined : shareInterval(recall * positives, positives);
    const ofAuc = auc === null ? undefined : percentileInterval(resampled.flat());
    return {
      year,
      period,
      instruments: rows.length,
      positives,
      flagged,
      recall,
      recallLow: ofRecall?.low,
      recallHigh: ofRecall?.high,
      auc,
      aucLow: ofAuc?.low,
      aucHigh: ofAuc?.high,
    };
  });
}
