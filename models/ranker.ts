/**
 * The default learner: a logistic regression that takes unlabelled rows as down-weighted negatives
 * (Lee and Liu 2003), with C chosen by cross-validation.
 */

import {
  BLOCKS,
  type Block,
  byWordBlock,
  columnFrequencies,
  type Design,
  denseColumn,
  dotRow,
  rowsWhere,
  type SparseMatrix,
  selectColumns,
  sideBySide,
  WORD_BLOCKS,
  type WordBlock,
} from "../transforms/sparse.ts";
import { damped, fitIdf, tfIdf } from "../transforms/tf-idf.ts";
import type { Contribution } from "./contribution.ts";
import { latentSpace } from "./latent.ts";
import { fitLogistic, type LogisticFit, sigmoid } from "./logistic.ts";
import { cutoffForRecall, evaluate } from "./metrics.ts";
import { type Random, seededRandom } from "./random.ts";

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

export const MIN_RANKER_POSITIVES = 2;

const FOLDS = 5;
const COSTS: readonly number[] = [0.03, 0.1, 0.3, 1, 3, 10, 30, 100];
const FIRST_COST = 2;
/** A neighbouring C must gain this much AUC to be worth the move. */
const MIN_GAIN = 0.001;
/** Chosen on rolling-origin splits of the benchmarks' training years. */
const SCALES: Readonly<Record<Block, number>> = {
  text: 1.1,
  title: 0.4,
  opening: 0.5,
  kind: 0.6,
  categories: 0.6,
};
const LATENT = { dimensions: 40, shareOfRows: 0.004, textScale: 1.4, categoryScale: 0.8 } as const;
const FOLD_TOLERANCE = 0.1;
const MAX_EPOCHS = 1000;
const FINAL_TOLERANCE = 0.02;

/** Give the rows in time order: the folds are runs of it, so near-copies seldom straddle two. */
export function fitRanker(
  design: Design,
  positive: Uint8Array,
  seed: number,
  onFit?: (fits: number) => void,
): { model: Ranker; heldOutScores: Float64Array } {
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
  const crossValidate = (step: number): Trial => {
    const scores = new Float64Array(all.length);
    for (let fold = 0; fold < folds; fold++) {
      fits[fold] = regress(
        rowsWhere(all.length, (row) => foldOf[row] !== fold),
        COSTS[step],
        FOLD_TOLERANCE,
        fits[fold],
      );
      for (const row of all)
        if (foldOf[row] === fold) scores[row] = sigmoid(dotRow(matrix, row, fits[fold].weights));
    }
    return { step, scores, auc: evaluate(scores, positive, 0).auc ?? 0 };
  };
  const { step, scores } = climb(crossValidate);
  const { weights, converged } = regress(all, COSTS[step], FINAL_TOLERANCE, fits[0]);
  return {
    model: {
      method: "ranker",
      idfs,
      weights: toPlainWeights(weights),
      cost: COSTS[step],
      cutoff: cutoffForRecall(scores, positive),
      converged,
    },
    heldOutScores: scores,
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

/**
 * Adds the main directions of the common terms and the categories, so that what is learned of one carries over to
 * those that keep it company. They are linear in the other columns, so their weights fold back into those.
 */
function withLatentColumns(
  plain: SparseMatrix,
  { text, categories }: Design,
  random: Random,
): { matrix: SparseMatrix; toPlainWeights(weights: Float64Array): Float32Array } {
  const frequencies = columnFrequencies(text, rowsWhere(text.rows));
  const bias = plain.columns - 1;
  const used = rowsWhere(bias, (column) =>
    column < text.columns
      ? frequencies[column] >= LATENT.shareOfRows * text.rows
      : column >= bias - categories.columns,
  );
  const scales = Float64Array.from(used, (column) =>
    column < text.columns ? LATENT.textScale : LATENT.categoryScale,
  );
  const common = selectColumns(plain, used);
  for (let k = 0; k < common.values.length; k++) common.values[k] *= scales[common.indices[k]];
  const { coordinates, directions } = latentSpace(common, LATENT.dimensions, random);
  return {
    matrix: sideBySide([plain, coordinates]),
    toPlainWeights(weights: Float64Array): Float32Array {
      const folded = weights.slice(0, plain.columns);
      for (const [d, direction] of directions.entries())
        for (let i = 0; i < used.length; i++)
          folded[used[i]] += scales[i] * direction[i] * weights[plain.columns + d];
      return new Float32Array(folded);
    },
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
