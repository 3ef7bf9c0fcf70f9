/** One cell of the grid in Zubek, Dasgupta and Doyle, Predicting the Impact of Legislative Texts, section 3.6. */

import type { FeatureSet } from "../../transforms/matrix/sparse.ts";
import { dotRow, rowsWhere, type SparseMatrix } from "../../transforms/matrix/sparse.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import { type Confusion, confusionOf, outcomeOf, type Rates, ratesOf } from "../evaluation/confusion.ts";
import { evaluate } from "../evaluation/metrics.ts";
import { fitLogistic, type LogisticFit, sigmoid } from "../solvers/logistic.ts";
import { type Random, seededRandom, shuffle } from "../solvers/random.ts";

export interface ImpactCell {
  features: FeatureSet;
  variant: string;
  /** More hits than this is impact. */
  threshold: number;
}

export interface ImpactTask {
  matrices: Record<FeatureSet, SparseMatrix>;
  years: Int32Array;
  /** By variant, each row's count, or `UNCOUNTED`. */
  hits: Record<string, Int32Array>;
  seed: number;
}

export type Judgement = Confusion & Rates & { auc: number | null };

export interface FittedCell extends ImpactCell {
  weights: Float64Array;
  development: Judgement;
  converged: boolean;
}

type Split = Record<"train" | "development", Int32Array>;
type Judged = Pick<FittedCell, "development">;
type Trial = Judged & { split: Split; fit: LogisticFit };

export const THRESHOLDS: readonly number[] = [4, 9, 14, 19];
export const UNCOUNTED = -1;
export const IMPACT_COST = 0.9;
export const IMPACT_CUTOFF = 0.5;
const RESHUFFLES = 15;
const DEVELOPMENT_SHARE = 0.2;
/** Reshuffles are compared on rough fits, and only the best is solved closely. */
const TRIAL_TOLERANCE = 0.05;
const FINAL_TOLERANCE = 0.001;
const MAX_EPOCHS = 1000;

/** Undefined where no year has enough of both classes to learn from and to judge by. */
export function fitCell(
  { matrices, years, hits, seed }: ImpactTask,
  cell: ImpactCell,
): FittedCell | undefined {
  const matrix = matrices[cell.features];
  const counts = hits[cell.variant];
  const positive = Uint8Array.from(counts, (count) => Number(count > cell.threshold));
  const counted = rowsWhere(counts.length, (row) => counts[row] !== UNCOUNTED);
  const classesByYear = [...groupedBy(counted, (row) => years[row]).values()].map((rows) =>
    [0, 1].map((label) => Int32Array.from(rows.filter((row) => positive[row] === label))),
  );
  // The feature sets share their samples, so that they differ in their features alone.
  const sampling = seededRandom(seed, "impact", cell.variant, cell.threshold);
  const random = seededRandom(seed, "impact solver");

  const solve = (split: Split, tolerance: number, start?: LogisticFit): Trial => {
    const fit = fitLogistic(
      { matrix, positive, rows: split.train, positiveCost: IMPACT_COST, negativeCost: IMPACT_COST },
      { tolerance, maxEpochs: MAX_EPOCHS, random, start },
    );
    return { split, fit, development: judge(matrix, fit.weights, split.development, positive) };
  };
  const trials: Trial[] = [];
  for (let reshuffle = 0; reshuffle < RESHUFFLES; reshuffle++) {
    const split = balancedSplit(classesByYear, sampling);
    if (split.development.length === 0) return undefined;
    trials.push(solve(split, TRIAL_TOLERANCE, trials.at(-1)?.fit));
  }
  const [best] = trials.sort(byDevelopment);
  const { fit, development } = solve(best.split, FINAL_TOLERANCE, best.fit);
  return { ...cell, weights: fit.weights, converged: fit.converged, development };
}

/** The best first: by true positive rate, and then by AUC. */
export function byDevelopment({ development: a }: Judged, { development: b }: Judged): number {
  return b.tpr - a.tpr || (b.auc ?? 0) - (a.auc ?? 0);
}

export function judge(
  matrix: SparseMatrix,
  weights: Float64Array,
  rows: Int32Array,
  positive: Uint8Array,
): Judgement {
  const scores = new Float64Array(rows.length).map((_, i) => sigmoid(dotRow(matrix, rows[i], weights)));
  const labels = new Uint8Array(rows.length).map((_, i) => positive[rows[i]]);
  const confusion = confusionOf(
    Array.from(scores, (score, i) => outcomeOf(labels[i] === 1, score >= IMPACT_CUTOFF)),
  );
  return { ...confusion, ...ratesOf(confusion), auc: evaluate(scores, labels, IMPACT_CUTOFF).auc };
}

/** From each year, as many with impact as without, in both parts. */
export function balancedSplit(classesByYear: readonly Int32Array[][], random: Random): Split {
  const train: number[] = [];
  const development: number[] = [];
  for (const classes of classesByYear) {
    const size = Math.min(...classes.map(({ length }) => length));
    const held = Math.round(DEVELOPMENT_SHARE * size);
    for (const rows of classes) {
      shuffle(rows, random);
      for (let i = 0; i < size; i++) (i < held ? development : train).push(rows[i]);
    }
  }
  return { train: Int32Array.from(train), development: Int32Array.from(development) };
}
