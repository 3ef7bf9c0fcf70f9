/** Chooses an SVM's C from the appendix's grid by five-fold cross-validation. */
import { dotRow, rowsWhere } from "../../../transforms/matrix/sparse.ts";
import type { Random } from "../../solvers/random.ts";
import { type SvmProblem, solveSvm } from "../../solvers/svm.ts";

export interface TunedSvm {
  /** Each row's dual variable times its sign. */
  signedDuals: Float32Array;
  cost: number;
  converged: boolean;
}

/** One fold's fit at one C. */
interface Trial {
  cost: number;
  duals: Float64Array;
  largestDual: number;
  squaredLength: number;
  /** A larger C would change next to nothing. */
  isStill: boolean;
  /** Held-out rows on the wrong side. */
  errors: number;
}

/** A fold's trial at a place in `COSTS`, fitted when it is first asked for. */
type Fold = (step: number) => Trial;

export const FOLDS = 5;
export const COSTS: readonly number[] = [1e-2, 1e-1, 1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10];
/** As in LIBLINEAR. */
const FINAL_FIT = { tolerance: 0.1, maxEpochs: 1000 } as const;
/** A fold is judged only by its errors, which settle long before its weights do. */
const FOLD_FIT = { tolerance: 0.1, maxEpochs: 5 } as const;
/** The weights have stopped moving when ten times the cost changes their squared length by less. */
const STILL = 0.02;

/**
 * Returns a function that picks the C of fewest held-out errors, the smallest among equals, and fits all rows
 * with it. Row i is held out by fold i mod 5. Each problem must extend the one before, because each fold
 * starts from its own last solutions, which have seen none of its held-out rows.
 */
export function costSearch(maxRows: number, random: Random): (problem: SvmProblem) => TunedSvm {
  const lastDuals: Float64Array[][] = Array.from({ length: FOLDS }, () => []);
  let best = COSTS.indexOf(1);
  return (problem) => {
    const { rows, columns } = problem.matrix;
    const weights = new Float64Array(columns);
    const folds = lastDuals.map((kept, fold) => foldOf(problem, fold, { kept, maxRows, weights, random }));
    best = bestStep(folds, best);
    const cost = COSTS[best];
    const duals = new Float64Array(rows);
    for (const fold of folds) {
      const ofFold = fold(best).duals;
      for (let row = 0; row < rows; row++) duals[row] = Math.min(duals[row] + ofFold[row] / FOLDS, cost);
    }
    const converged = solveSvm(problem, rowsWhere(rows), cost, duals, weights, { ...FINAL_FIT, random });
    const signedDuals = new Float32Array(rows);
    for (let row = 0; row < rows; row++) signedDuals[row] = duals[row] * problem.signs[row];
    return { signedDuals, cost, converged };
  };
}

/**
 * Branch and bound over the whole grid: the favourite is tried on every fold, and any other C is given up
 * once it has made too many errors to win. The hardest folds come first, so that most give up after one or two.
 */
function bestStep(folds: readonly Fold[], favourite: number): number {
  const hardestFirst = folds.toSorted((a, b) => b(favourite).errors - a(favourite).errors);
  const steps = [...COSTS.keys()];
  let best = favourite;
  let fewest = folds.reduce((sum, fold) => sum + fold(favourite).errors, 0);
  for (const step of [...steps.slice(0, favourite).reverse(), ...steps.slice(favourite + 1)]) {
    const allowed = step < best ? fewest : fewest - 1;
    let errors = 0;
    for (const fold of hardestFirst) if (errors <= allowed) errors += fold(step).errors;
    if (errors > allowed) continue;
    best = step;
    fewest = errors;
  }
  return best;
}

interface FoldMemory {
  /** The fold's last duals at each C, with room for `maxRows`. */
  kept: Float64Array[];
  maxRows: number;
  weights: Float64Array;
  random: Random;
}

function foldOf(problem: SvmProblem, fold: number, { kept, maxRows, weights, random }: FoldMemory): Fold {
  const { matrix, signs } = problem;
  const rows = rowsWhere(matrix.rows, (row) => row % FOLDS !== fold);
  const trials: Trial[] = [];

  const solveAt = (step: number): Trial => {
    const cost = COSTS[step];
    const neighbour = kept[step - 1] ?? kept[step + 1];
    kept[step] ??= neighbour?.map((dual) => Math.min(dual, cost)) ?? new Float64Array(maxRows);
    const duals = kept[step];
    solveSvm(problem, rows, cost, duals, weights, { ...FOLD_FIT, random });
    let errors = 0;
    for (let row = fold; row < matrix.rows; row += FOLDS)
      if (dotRow(matrix, row, weights) > 0 !== signs[row] > 0) errors++;
    let squaredLength = 0;
    for (let column = 0; column < weights.length; column++)
      squaredLength += weights[column] * weights[column];
    let largestDual = 0;
    for (let row = 0; row < matrix.rows; row++) if (duals[row] > largestDual) largestDual = duals[row];
    const change = Math.abs(squaredLength - (trials[step - 1]?.squaredLength ?? 0));
    return { cost, duals, largestDual, squaredLength, isStill: change < STILL * squaredLength, errors };
  };

  return (step) => {
    trials[step] ??= trials.find((trial) => trial && holdsAt(trial, COSTS[step])) ?? solveAt(step);
    return trials[step];
  };
}

/** A solution with no dual at its bound is also the solution for any other C above all its duals. */
function holdsAt({ cost, largestDual, isStill }: Trial, other: number): boolean {
  return largestDual < Math.min(cost, other) || (isStill && other > cost);
}
