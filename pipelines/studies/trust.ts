/** How far to trust a model: what it finds of today's known positives, at the cut in use. */
import { seededRandom } from "../../models/solvers/random.ts";
import { aucInterval } from "../../models/statistics/auc-interval.ts";
import { shareInterval } from "../../models/statistics/summaries.ts";
import { type Figure, type Point, type Study, studyOf, tableOf } from "../../transforms/outputs/study.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import { describeModel } from "../learning/model-card.ts";
import { STARTER } from "../learning/scorer.ts";
import { metricsOf, type Subject, type Verdict, verdictsIn } from "./subject.ts";

type YearRow = Record<"year" | "recall" | "flagged" | "auc", number | null> &
  Partial<Record<"recallLow" | "recallHigh" | "aucLow" | "aucHigh", number>> & {
    period: string;
    instruments: number;
    positives: number;
  };

const TITLE = "How far to trust it";
const STEPS = 100;

export function trustStudy(subject: Subject): Study {
  const { card, cut } = subject.scorer;
  const { train, test } = card.settings;
  // The store does not hold the labels that the starter learned from.
  const [seen, unseen] =
    card.name === STARTER ? [[], []] : [verdictsIn(subject, train), test ? verdictsIn(subject, test) : []];
  if (![...seen, ...unseen].some(({ positive }) => positive))
    return studyOf("trust", TITLE, [{ notes: [describeModel(card, cut)] }]);

  // The card's own figures are those of its cut-off, and of the positives known when it was trained.
  const metrics = { ...card.metrics, test: metricsOf(unseen, card.cutoff) };
  const about = [
    describeModel({ ...card, metrics }),
    cut && `These are the figures with the cut set to ${cut}.`,
  ];
  const curves = curvesOf(test ? unseen : seen);
  const years = [...byYear(seen, "training", card.cutoff), ...byYear(unseen, "test", card.cutoff)];
  const where = test ?? "the training period";
  return studyOf("trust", TITLE, [
    {
      notes: [
        about.filter(Boolean).join(" "),
        "Training years flatter a model, which has seen their answers. Many of the unlabelled matter too, so precision is a floor. Intervals are 95%.",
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
        yearsFigure(years, test),
      ],
    },
  ]);
}

function byYear(verdicts: readonly Verdict[], period: string, cutoff: number): YearRow[] {
  const years = [...groupedBy(verdicts, ({ document }) => document.year)].sort(
    ([a], [b]) => (a ?? 0) - (b ?? 0),
  );
  return years.map(([year, rows]) => {
    const { positives, recall, flagged, auc } = metricsOf(rows, cutoff);
    const ofRecall = recall === null ? undefined : shareInterval(recall * positives, positives);
    const ofAuc = auc === null ? undefined : aucInterval(rows, seededRandom("trust", period, `${year}`));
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

function yearsFigure(rows: readonly YearRow[], test: string | null): Figure {
  const tested = rows.flatMap(({ year, period }) => (period === "test" ? (year ?? []) : []));
  // Of a year that the two periods share, the test part is the one to believe.
  const shown = rows
    .filter(({ year, period }) => year !== null && (period === "test" || !tested.includes(year)))
    .sort((a, b) => Number(a.year) - Number(b.year));
  const line = (
    series: string,
    pointOf: (row: YearRow) => [y: number | null, low?: number, high?: number],
  ): Point[] =>
    shown.flatMap((row) => {
      const [y, low, high] = pointOf(row);
      return y === null ? [] : { series, x: Number(row.year), y, low, high };
    });
  return {
    name: "years",
    title: test ? `By year; the test period is ${test}` : "By year, all of them training",
    kind: "lines",
    xLabel: "Year",
    marker:
      tested.length > 0 && tested.length < shown.length
        ? { x: tested[0] - 0.5, label: "Test years" }
        : undefined,
    points: [
      ...line("AUC", ({ auc, aucLow, aucHigh }) => [auc, aucLow, aucHigh]),
      ...line("recall", ({ recall, recallLow, recallHigh }) => [recall, recallLow, recallHigh]),
      ...line("share flagged", ({ flagged }) => [flagged]),
    ],
  };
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
