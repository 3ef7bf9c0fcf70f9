/** The tables and figures of Predicting the Impact of Legislative Texts. */
import {
  byDevelopment,
  type FittedCell,
  type Judgement,
  THRESHOLDS,
  UNCOUNTED,
} from "../../../models/learners/impact.ts";
import { mean } from "../../../models/statistics/summaries.ts";
import { type ImpactEncoder, impactColumnNames } from "../../../transforms/features/impact-features.ts";
import {
  type Figure,
  type Study,
  type StudyTable,
  studyOf,
  tableOf,
} from "../../../transforms/outputs/study.ts";
import { groupedBy } from "../../../transforms/values/collections.ts";

type JudgedCell = FittedCell & { test?: Judgement };

interface Counts {
  variant: string;
  years: readonly number[];
  hits: Int32Array;
}

const COEFFICIENTS_EACH_WAY = 10;
const SPOKES = { AUC: "auc", ACC: "accuracy", TPR: "tpr", SPC: "specificity" } as const;

export function impactStudy(
  grid: readonly JudgedCell[],
  encoder: ImpactEncoder,
  counts: readonly Counts[],
): Study {
  const ranked = grid.toSorted(byDevelopment);
  const bestOfEach = [...groupedBy(ranked, ({ features }) => features).values()].map(([best]) => best);
  const nameOf = ({ features, variant, threshold }: JudgedCell): Record<string, string | number> => ({
    features,
    variant,
    threshold,
  });
  return studyOf("impact", "The impact model", [
    {
      notes: [
        `The model kept is ${ranked[0].features}, ${ranked[0].variant}, over ${ranked[0].threshold} hits: the best true positive rate on development data, among the cells that tell the classes apart. The test period chose nothing.`,
      ],
      tables: [
        tableOf(
          "grid",
          "Every cell: development data, then the test period",
          grid.map((cell) => ({
            ...nameOf(cell),
            positives: cell.positives,
            negatives: cell.negatives,
            devPositives: cell.development.tp + cell.development.fn,
            devTpr: cell.development.tpr,
            devAuc: cell.development.auc,
            auc: cell.test?.auc,
            accuracy: cell.test?.accuracy,
            tpr: cell.test?.tpr,
            specificity: cell.test?.specificity,
            passedOver: cell.unfit,
          })),
        ),
        tableOf(
          "confusion",
          "The best of each feature set, in the test period",
          bestOfEach.flatMap((cell) => (cell.test ? { ...nameOf(cell), ...cell.test } : [])),
        ),
        ...bestOfEach.flatMap((cell) => coefficientTables(cell, encoder)),
      ],
      figures: [...counts.map(sharesByYear), ...radars(grid)],
    },
  ]);
}

/** The paper lists the full model's words apart from its other features. */
function coefficientTables({ features, weights }: JudgedCell, encoder: ImpactEncoder): StudyTable[] {
  const all = impactColumnNames(encoder, features).map((feature, column) => ({
    feature,
    coefficient: weights[column],
  }));
  const tableFor = (name: string, title: string, rows: typeof all): StudyTable => {
    const ends = rows
      .toSorted((a, b) => b.coefficient - a.coefficient)
      .filter((_, i) => Math.min(i, rows.length - 1 - i) < COEFFICIENTS_EACH_WAY);
    return tableOf(`coefficients-${name}`, `Strongest coefficients: ${title}`, ends);
  };
  const whole = tableFor(features, features, all);
  if (features !== "both") return [whole];
  const firstWord = all.length - encoder.idf.length;
  return [
    whole,
    tableFor("both-categories", "the categories of both", all.slice(0, firstWord)),
    tableFor("both-text", "the text of both", all.slice(firstWord)),
  ];
}

function sharesByYear({ variant, years, hits }: Counts): Figure {
  const counted = years
    .map((year, row) => ({ year, count: hits[row] }))
    .filter(({ count }) => count !== UNCOUNTED);
  return {
    name: `share-${variant}`,
    title: `Share with impact: ${variant}`,
    kind: "lines",
    xLabel: "Year",
    yLabel: "Share of instruments",
    points: THRESHOLDS.flatMap((threshold) =>
      [...groupedBy(counted, ({ year }) => year)].map(([year, rows]) => ({
        series: `over ${threshold}`,
        x: year,
        y: mean(rows.map(({ count }) => Number(count > threshold))),
      })),
    ),
  };
}

function radars(grid: readonly JudgedCell[]): Figure[] {
  return [...groupedBy(grid, ({ features, variant }) => `${features}-${variant}`)].map(([name, cells]) => ({
    name: `radar-${name}`,
    title: `Features: ${cells[0].features}. Query: ${cells[0].variant}${cells[0].test ? "" : " (development data)"}`,
    kind: "radar",
    points: cells.flatMap(({ threshold, test, development }) =>
      Object.entries(SPOKES).map(([x, metric]) => ({
        series: `over ${threshold}`,
        x,
        y: (test ?? development)[metric] ?? Number.NaN,
      })),
    ),
  }));
}
