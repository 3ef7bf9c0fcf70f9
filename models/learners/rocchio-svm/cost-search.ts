/** Chooses an SVM's C from the appendix's grid by five-fold cross-validation. */
import { dotRow, rowsWhere } from "../../../transforms/matrix/sparse.ts";
import type { Random } from "../../solvers/random.ts";
import { type SvmOptions, type SvmProblem, solveSvm } from "../../solvers/svm.ts";

export interface TunedSvm {
  /** Each row's dual variable times its sign. */
  signedDuals: Float32Array;
  cost: number;
  converged: boolean;
}

export const FOLDS = 5;
export const COSTS: readonly number[] = [1e-2, 1e-1, 1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10];
// Both as in LIBLINEAR.
const TOLERANCE = 0.1;
const MAX_EPOCHS = 1000;
/** For each C. A fold is judged only by its accuracy, which settles long before its weights do. */
const FOLD_EPOCHS = 10;
/** The weights have stopped moving when ten times the cost changes their squared length by less. */
const STILL = 0.02;

/**
 * Returns a function that picks the C of best accuracy, the smallest among equals, and fits all rows
 * with it. Row i is held out by fold i mod 5. Each problem must extend the one before, because each fold
 * starts from its own last solutions, which have seen none of its held-out rows.
 */
export function costSearch(maxRows: number, random: Random): (problem: SvmProblem) => TunedSvm {
  const options: SvmOptions = { tolerance: TOLERANCE, maxEpochs: MAX_EPOCHS, random };
  const paths: Float64Array[][] = Array.from({ length: FOLDS }, () => []);
  return (problem) => {
    const { rows, columns } = problem.matrix;
    const accuracies = paths.map((path, fold) =>
      walkPath(problem, fold, path, maxRows, { ...options, maxEpochs: FOLD_EPOCHS }),
    );
    const totals = COSTS.map((_, step) =>
      accuracies.reduce((sum, ofFold) => sum + ofFold[Math.min(step, ofFold.length - 1)], 0),
    );
    const best = totals.indexOf(Math.max(...totals));

    const duals = new Float64Array(rows);
    paths.forEach((path, fold) => {
      const ofFold = path[Math.min(best, accuracies[fold].length - 1)];
      for (let row = 0; row < rows; row++)
        duals[row] = Math.min(duals[row] + ofFold[row] / FOLDS, COSTS[best]);
    });
    const converged = solveSvm(
      problem,
      rowsWhere(rows),
      COSTS[best],
      duals,
      new Float64Array(columns),
      options,
    );
    const signedDuals = new Float32Array(rows).map((_, row) => duals[row] * problem.signs[row]);
    return { signedDuals, cost: COSTS[best], converged };
  };
}

/** One fold's accuracy at each C, up to the C whose solution all larger ones share. */
function walkPath(
  problem: SvmProblem,
  fold: number,
  path: Float64Array[],
  maxRows: number,
  options: SvmOptions,
): number[] {
  const { matrix, signs } = problem;
  const rows = rowsWhere(matrix.rows, (row) => row % FOLDS !== fold);
  const weights = new Float64Array(matrix.columns);
  const accuracies: number[] = [];
  let lastSize = 0;
  for (const [step, cost] of COSTS.entries()) {
    path[step] ??= path[step - 1]?.slice() ?? new Float64Array(maxRows);
    solveSvm(problem, rows, cost, path[step], weights, options);
    let correct = 0;
    for (let row = fold; row < matrix.rows; row += FOLDS) {
      if (dotRow(matrix, row, weights) > 0 === signs[row] > 0) correct++;
    }
    accuracies.push(correct / (matrix.rows - rows.length));
    let size = 0;
    for (let column = 0; column < weights.length; column++) size += weights[column] * weights[column];
    const isCostBinding = path[step].subarray(0, matrix.rows).includes(cost);
    if (!isCostBinding || Math.abs(size - lastSize) < STILL * size) break;
    lastSize = size;
  }
  return accuracies;
}
