/**
 * The default learner: a logistic regression that takes unlabelled rows as down-weighted negatives
 * (Lee and Liu 2003), with C chosen by cross-validation.
 */

import {
  BLOCKS,
  type Block,
  byWordBlock,
  type Design,
  denseColumn,
  dotRow,
  rowsWhere,
  type SparseMatrix,
  sideBySide,
  WORD_BLOCKS,
  type WordBlock,
} from "../../transforms/matrix/sparse.ts";
import { damped, fitIdf, tfIdf } from "../../transforms/matrix/tf-idf.ts";
import { cutoffForRecall, evaluate } from "../evaluation/metrics.ts";
import { fitLogistic, type LogisticFit, sigmoid } from "../solvers/logistic.ts";
import { seededRandom } from "../solvers/random.ts";
import type { Contribution } from "./contribution.ts";
import { withLatentColumns } from "./latent-columns.ts";

export interface Ranker {
  method: "ranker";
  idfs: Record<WordBlock, Float32Array>;
  /** For the columns of each block in turn, and last the bias. */
  weights: Float32Array;
  cost: number;
  /** The score that keeps 85% of held-out positives. */
  cutoff: number;
  converged: boolean;
}

/** Rows as scored by fits that never saw them. The classes are in the same proportion as in training. */
export interface HeldOut {
  scores: Float64Array;
  positive: Uint8Array;
}

export const MIN_RANKER_POSITIVES = 2;

const FOLDS = 5;
const COSTS: readonly number[] = [0.03, 0.1, 0.3, 1, 3, 10, 30, 100];
const FIRST_COST = 2;
/** A neighbouring C must gain this much AUC to be worth the move. */
const MIN_GAIN = 0.001;
/** Where the latest folds hold this many, the earlier ones are never held out. */
const ENOUGH_HELD_OUT_POSITIVES = 500;
/** Chosen on rolling-origin splits of the benchmarks' training years. */
const SCALES: Readonly<Record<Block, number>> = {
  text: 1.1,
  title: 0.4,
  opening: 0.5,
  kind: 0.6,
  categories: 0.6,
};
const FOLD_TOLERANCE = 0.1;
const MAX_EPOCHS = 1000;
const FINAL_TOLERANCE = 0.05;

/** Give the rows in time order: the folds are runs of it, so near-copies seldom straddle two. */
export function fitRanker(
  design: Design,
  positive: Uint8Array,
  seed: number,
  onFit?: (fits: number) => void,
): { model: Ranker; heldOut: HeldOut } {
  const all = rowsWhere(positive.length);
  const idfs = byWordBlock((block) => new Float32Array(fitIdf(design[block], all)));
  const random = seededRandom(seed, "ranker");
  const { matrix, toPlainWeights } = withLatentColumns(weighted(idfs, design), design, random);
  const positives = positive.reduce((sum, is) => sum + is, 0);
  let fitCount = 0;
  const regress = (rows: Int32Array, cost: number, tolerance: number, start?: LogisticFit): LogisticFit => {
    onFit?.(++fitCount);
    const half = (cost * all.length) / 2;
    const costs = { positiveCost: half / positives, negativeCost: half / (all.length - positives) };
    return fitLogistic(
      { matrix, positive, rows, ...costs },
      { tolerance, maxEpochs: MAX_EPOCHS, random, start },
    );
  };

  const folds = Math.min(FOLDS, positives, all.length - positives);
  const foldOf = foldsInOrder(positive, positives, folds);
  const fits: LogisticFit[] = [];
  const firstFold = Math.max(0, folds - Math.ceil((ENOUGH_HELD_OUT_POSITIVES * folds) / positives));
  const heldRows = rowsWhere(all.length, (row) => foldOf[row] >= firstFold);
  const heldPositive = Uint8Array.from(heldRows, (row) => positive[row]);
  const { step, scores } = climb((step) => {
    for (let fold = firstFold; fold < folds; fold++) {
      const rows = rowsWhere(all.length, (row) => foldOf[row] !== fold);
      fits[fold] = regress(rows, COSTS[step], FOLD_TOLERANCE, fits[fold]);
    }
    const scores = Float64Array.from(heldRows, (row) =>
      sigmoid(dotRow(matrix, row, fits[foldOf[row]].weights)),
    );
    return { step, scores, auc: evaluate(scores, heldPositive, 0).auc ?? 0 };
  });
  const { weights, converged } = regress(all, COSTS[step], FINAL_TOLERANCE);
  return {
    model: {
      method: "ranker",
      idfs,
      weights: toPlainWeights(weights),
      cost: COSTS[step],
      cutoff: cutoffForRecall(scores, heldPositive),
      converged,
    },
    heldOut: { scores, positive: heldPositive },
  };
}

/** Between 0 and 1, but no probability until calibrated: the classes were weighted to be even. */
export function rankerScores(model: Ranker, design: Design): Float64Array {
  const matrix = weighted(model.idfs, design);
  const weights = new Float64Array(model.weights);
  return new Float64Array(matrix.rows).map((_, row) => sigmoid(dotRow(matrix, row, weights)));
}

/** For each row, what each of its columns adds to its log-odds. */
export function rankerContributions(model: Ranker, design: Design): (row: number) => Contribution[] {
  const { starts, indices, values } = weighted(model.idfs, design);
  return (row) => {
    const contributions: Contribution[] = [];
    for (let k = starts[row]; k < starts[row + 1]; k++) {
      let column = indices[k];
      for (const block of BLOCKS) {
        if (column >= 0 && column < design[block].columns)
          contributions.push({ block, column, effect: values[k] * model.weights[indices[k]] });
        column -= design[block].columns;
      }
    }
    return contributions;
  };
}

interface Trial {
  step: number;
  scores: Float64Array;
  auc: number;
}

/** Held-out AUC has one peak along C, so walking uphill finds it in a few trials. */
function climb(trialAt: (step: number) => Trial): Trial {
  let best = trialAt(FIRST_COST);
  for (const direction of [-1, 1]) {
    for (let step = best.step + direction; step in COSTS; step += direction) {
      const trial = trialAt(step);
      if (trial.auc < best.auc + MIN_GAIN) break;
      best = trial;
    }
    if (best.step !== FIRST_COST) break;
  }
  return best;
}

function foldsInOrder(positive: Uint8Array, positives: number, folds: number): Uint8Array {
  const totals = [positive.length - positives, positives];
  const seen = [0, 0];
  return positive.map((is) => Math.floor((seen[is]++ * folds) / totals[is]));
}

function weighted(idfs: Ranker["idfs"], design: Design): SparseMatrix {
  const { categories } = design;
  return sideBySide([
    ...WORD_BLOCKS.map((block) => tfIdf(damped(design[block]), new Float64Array(idfs[block]), SCALES[block])),
    { ...categories, values: categories.values.map((value) => value * SCALES.categories) },
    denseColumn(new Float32Array(categories.rows).fill(1)),
  ]);
}
