/** One cell of the grid in Zubek, Dasgupta and Doyle, Predicting the Impact of Legislative Texts, section 3.6. */

import type { FeatureSet } from "../../transforms/matrix/sparse.ts";
import { dotRow, rowsWhere, type SparseMatrix } from "../../transforms/matrix/sparse.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import { type Confusion, outcomeOf, type Rates, ratesOf } from "../evaluation/confusion.ts";
import { aucOf } from "../evaluation/metrics.ts";
import { fitLogistic, sigmoid } from "../solvers/logistic.ts";
import { type Random, seededRandom, shuffle } from "../solvers/random.ts";
import { refitter } from "../solvers/refits.ts";
import { mean } from "../statistics/summaries.ts";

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
  /** The counted training rows on each side of the threshold. */
  positives: number;
  negatives: number;
  /** Why it may not be the model that is kept, if it may not. */
  unfit?: string;
  converged: boolean;
}

type Split = Record<"train" | "development", Int32Array>;
type Judged = Pick<FittedCell, "development" | "unfit">;

export const THRESHOLDS: readonly number[] = [4, 9, 14, 19];
export const UNCOUNTED = -1;
export const IMPACT_COST = 0.9;
export const IMPACT_CUTOFF = 0.5;
const RESHUFFLES = 15;
const DEVELOPMENT_SHARE = 0.2;
/** Reshuffles are compared on rough fits, and only the best is solved closely. */
const TRIAL_TOLERANCE = 0.4;
const FINAL_TOLERANCE = 0.01;
const MAX_EPOCHS = 1000;
/** On fewer, the best true positive rate of 15 samples is luck. */
const MIN_DEVELOPMENT_POSITIVES = 10;
/** Development data is half positives, so a fit that flags more than this share, or less than the rest, hardly chooses. */
const MAX_FLAGGED = 0.8;
/** One-sided, at 95%. */
const STANDARD_ERRORS = 1.645;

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

  const splits = Array.from({ length: RESHUFFLES }, () => balancedSplit(classesByYear, sampling));
  if (splits[0].development.length === 0) return undefined;

  const refit = refitter(
    { matrix, positive, cost: IMPACT_COST, sampleSize: splits[0].train.length },
    { tolerance: TRIAL_TOLERANCE, maxEpochs: MAX_EPOCHS, random },
  );
  const trials = splits.map((split) => {
    const fit = refit(split.train);
    const development = judge(matrix, fit.weights, split.development, positive);
    return { split, fit, development, unfit: whyLopsided(development) };
  });
  const [best] = trials.toSorted(byDevelopment);
  const { weights, converged } = fitLogistic(
    { matrix, positive, rows: best.split.train, positiveCost: IMPACT_COST, negativeCost: IMPACT_COST },
    { tolerance: FINAL_TOLERANCE, maxEpochs: MAX_EPOCHS, random, start: best.fit },
  );
  const development = judge(matrix, weights, best.split.development, positive);
  const positives = positive.reduce((sum, is) => sum + is, 0);
  const meanAuc = mean(trials.map((trial) => trial.development.auc ?? 0));
  return {
    ...cell,
    weights,
    converged,
    development,
    positives,
    negatives: counted.length - positives,
    unfit: whyUnfit(development, meanAuc),
  };
}

/** The best first: those that may be kept, then by true positive rate, and then by AUC. */
export function byDevelopment(a: Judged, b: Judged): number {
  return (
    Number(a.unfit !== undefined) - Number(b.unfit !== undefined) ||
    b.development.tpr - a.development.tpr ||
    (b.development.auc ?? 0) - (a.development.auc ?? 0)
  );
}

/** The true positive rate alone would reward flagging everything. The mean AUC is of all samples, as the best one flatters. */
function whyUnfit(development: Judgement, meanAuc: number): string | undefined {
  const eachClass = development.tp + development.fn;
  if (eachClass < MIN_DEVELOPMENT_POSITIVES) return "too few on one side";
  const errorByChance = Math.sqrt((2 * eachClass + 1) / 12) / eachClass;
  return meanAuc < 0.5 + STANDARD_ERRORS * errorByChance ? "no better than chance" : whyLopsided(development);
}

function whyLopsided({ tp, fp, tn, fn }: Judgement): string | undefined {
  const flagged = (tp + fp) / (tp + fp + tn + fn);
  if (flagged > MAX_FLAGGED) return "flags nearly all";
  return flagged < 1 - MAX_FLAGGED ? "flags nearly none" : undefined;
}

export function judge(
  matrix: SparseMatrix,
  weights: Float64Array,
  rows: Int32Array,
  positive: Uint8Array,
): Judgement {
  const scores = new Float64Array(rows.length);
  const labels = new Uint8Array(rows.length);
  const confusion: Confusion = { tp: 0, fp: 0, tn: 0, fn: 0 };
  for (let i = 0; i < rows.length; i++) {
    scores[i] = sigmoid(dotRow(matrix, rows[i], weights));
    labels[i] = positive[rows[i]];
    confusion[outcomeOf(labels[i] === 1, scores[i] >= IMPACT_CUTOFF)]++;
  }
  return { ...confusion, ...ratesOf(confusion), auc: aucOf(scores, labels) };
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
