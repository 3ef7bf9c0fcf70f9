/**
 * The default learner: a logistic regression that takes unlabelled rows as down-weighted negatives
 * (Lee and Liu 2003), with C chosen by cross-validation.
 */

import {
  allocate,
  BLOCKS,
  type Block,
  byWordBlock,
  type Design,
  dotRow,
  rowsWhere,
  type SparseMatrix,
  WORD_BLOCKS,
  type WordBlock,
} from "../../transforms/matrix/sparse.ts";
import { dampedCount, fitIdf } from "../../transforms/matrix/tf-idf.ts";
import { aucOf } from "../evaluation/metrics.ts";
import { fitLogistic, type LogisticFit, sigmoid } from "../solvers/logistic.ts";
import { seededRandom } from "../solvers/random.ts";
import type { Contribution } from "./contribution.ts";
import { foldsInOrder } from "./folds.ts";
import { withLatentColumns } from "./latent-columns.ts";
import type { Fitting, Learner, TrainingSet } from "./learner.ts";

export interface Ranker {
  idfs: Record<WordBlock, Float32Array>;
  /** For the columns of each block in turn, and last the bias. */
  weights: Float32Array;
}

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
const FOLD_TOLERANCE = 0.25;
const MAX_EPOCHS = 1000;
const FINAL_TOLERANCE = 0.05;

export const ranker: Learner<Ranker> = { name: "ranker", fit, scores, contributions, weights };

async function fit({ design, positive, seed, runner }: TrainingSet): Promise<Fitting<Ranker>> {
  const all = rowsWhere(positive.length);
  const idfs = byWordBlock((block) => new Float32Array(fitIdf(design[block], all)));
  const random = seededRandom(seed, "ranker");
  const { matrix, toPlainWeights } = withLatentColumns(weighted(idfs, design), design, random);
  const positives = positive.reduce((sum, is) => sum + is, 0);
  let fitCount = 0;
  const regress = async (
    rows: Int32Array,
    cost: number,
    tolerance: number,
    start?: LogisticFit,
  ): Promise<LogisticFit> => {
    await runner.step("Fitting regressions", ++fitCount);
    const half = (cost * all.length) / 2;
    const costs = { positiveCost: half / positives, negativeCost: half / (all.length - positives) };
    return fitLogistic(
      { matrix, positive, rows, ...costs },
      { tolerance, maxEpochs: MAX_EPOCHS, random, start },
    );
  };

  const { folds, foldOf } = foldsInOrder(positive);
  const fits: LogisticFit[] = [];
  const firstFold = Math.max(0, folds - Math.ceil((ENOUGH_HELD_OUT_POSITIVES * folds) / positives));
  const heldRows = rowsWhere(all.length, (row) => foldOf[row] >= firstFold);
  const heldPositive = Uint8Array.from(heldRows, (row) => positive[row]);
  const { step, scores } = await climb(async (step) => {
    for (let fold = firstFold; fold < folds; fold++) {
      const rows = rowsWhere(all.length, (row) => foldOf[row] !== fold);
      fits[fold] = await regress(rows, COSTS[step], FOLD_TOLERANCE, fits[fold]);
    }
    const scores = Float64Array.from(heldRows, (row) =>
      sigmoid(dotRow(matrix, row, fits[foldOf[row]].weights)),
    );
    return { step, scores, auc: aucOf(scores, heldPositive) ?? 0 };
  });
  const cost = COSTS[step];
  const { weights, converged } = await regress(all, cost, FINAL_TOLERANCE);
  return {
    model: { idfs, weights: toPlainWeights(weights) },
    heldOut: { rows: heldRows, scores },
    fit: { converged, costs: { [cost]: 1 } },
  };
}

/** Between 0 and 1, but no probability until calibrated: the classes were weighted to be even. */
function scores(model: Ranker, design: Design): Float64Array {
  const matrix = weighted(model.idfs, design);
  const weights = new Float64Array(model.weights);
  return new Float64Array(matrix.rows).map((_, row) => sigmoid(dotRow(matrix, row, weights)));
}

/** For each row, what each of its columns adds to its log-odds. */
function contributions(model: Ranker, design: Design): (row: number) => Contribution[] {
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

function weights(model: Ranker): Float32Array[] {
  return [model.weights];
}

interface Trial {
  step: number;
  scores: Float64Array;
  auc: number;
}

/** Held-out AUC has one peak along C, so walking uphill finds it in a few trials. */
async function climb(trialAt: (step: number) => Promise<Trial>): Promise<Trial> {
  let best = await trialAt(FIRST_COST);
  for (const direction of [-1, 1]) {
    for (let step = best.step + direction; step in COSTS; step += direction) {
      const trial = await trialAt(step);
      if (trial.auc < best.auc + MIN_GAIN) break;
      best = trial;
    }
    if (best.step !== FIRST_COST) break;
  }
  return best;
}

/** Each block of words in sublinear tf-idf at its own length, then the categories and a bias, in one pass. */
function weighted(idfs: Ranker["idfs"], design: Design): SparseMatrix {
  const { categories } = design;
  const { rows } = categories;
  const matrix = allocate(
    rows,
    BLOCKS.reduce((sum, block) => sum + design[block].columns, 1),
    BLOCKS.reduce((sum, block) => sum + design[block].starts[rows], rows),
  );
  const { indices, values } = matrix;
  const blocks = WORD_BLOCKS.map((block) => ({
    counts: design[block],
    idf: idfs[block],
    length: SCALES[block],
  }));
  let next = 0;
  for (let row = 0; row < rows; row++) {
    let offset = 0;
    for (const { counts, idf, length } of blocks) {
      const from = counts.starts[row];
      const to = counts.starts[row + 1];
      let squares = 0;
      for (let k = from; k < to; k++) {
        const value = dampedCount(counts.values[k]) * idf[counts.indices[k]];
        squares += value * value;
      }
      const scale = length * (1 / Math.sqrt(squares));
      for (let k = from; k < to; k++) {
        indices[next] = offset + counts.indices[k];
        values[next++] = dampedCount(counts.values[k]) * idf[counts.indices[k]] * scale;
      }
      offset += counts.columns;
    }
    for (let k = categories.starts[row]; k < categories.starts[row + 1]; k++) {
      indices[next] = offset + categories.indices[k];
      values[next++] = categories.values[k] * SCALES.categories;
    }
    indices[next] = matrix.columns - 1;
    values[next++] = 1;
    matrix.starts[row + 1] = next;
  }
  return matrix;
}
