/**
 * A linear support vector machine with hinge loss:
 *
 *     minimise ½‖w‖² + C Σ max(0, 1 − yᵢ w·xᵢ)
 *
 * by dual coordinate descent with shrinking (Hsieh, Chang, Lin, Keerthi and Sundararajan, 2008).
 * For a bias, give every row a constant column.
 */
import {
  addRow,
  dotRow,
  rowsWhere,
  type SparseMatrix,
  squaredLength,
} from "../../transforms/matrix/sparse.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import { type Random, shuffle } from "./random.ts";
import { firstTwinRows } from "./twins.ts";

/** Stepping past each coordinate's minimum reaches the same solution in fewer epochs. */
const OVER_RELAXATION = 1.5;
/** A row at its bound whose gradient is beyond this is set aside until the others have been solved. */
const FAR_FROM_MARGIN = 0.2;

/** A few near-copies with opposite labels can crawl on for hundreds of epochs, long after the weights have settled. */
const TYPICAL_SHARE = 0.15;

export interface SvmProblem {
  matrix: SparseMatrix;
  /** +1 or −1 for each row. */
  signs: Int8Array;
  /**
   * The squared length of each row in columns that no other row has. Such columns can be left out of
   * the matrix, because their weights follow from that row's dual variable alone.
   */
  unshared: Float64Array;
  /** The squared length of each whole row. */
  diagonal: Float64Array;
  /** Identical rows of opposite sign, each row in one pair at most. */
  contradictions: [number, number][];
}

export interface SvmOptions {
  /** Stop when the spread of projected gradients is within this, or their root mean square is within 15% of it. */
  tolerance: number;
  maxEpochs: number;
  random: Random;
}

export function svmProblem(
  matrix: SparseMatrix,
  signs: Int8Array,
  unshared: Float64Array = new Float64Array(matrix.rows),
): SvmProblem {
  const diagonal = unshared.map((own, row) => own + squaredLength(matrix, row));
  const twinOf = firstTwinRows(matrix);
  const canHaveTwin = rowsWhere(matrix.rows, (row) => unshared[row] === 0);
  const positives = groupedBy(
    [...canHaveTwin].filter((row) => signs[row] > 0),
    (row) => twinOf[row],
  );
  const contradictions: [number, number][] = [];
  for (const row of canHaveTwin) {
    const opposite = signs[row] < 0 ? positives.get(twinOf[row])?.pop() : undefined;
    if (opposite !== undefined) contradictions.push([row, opposite]);
  }
  return { matrix, signs, unshared, diagonal, contradictions };
}

/**
 * The margin that each row should reach. The losses of a contradicting pair add up to a constant plus
 * the same losses at a margin of −1. Written so, the pair's dual variables need not crawl all the way to C.
 */
function marginsOf({ contradictions, signs }: SvmProblem, rows: Int32Array): Int8Array {
  const margins = new Int8Array(signs.length);
  for (let i = 0; i < rows.length; i++) margins[rows[i]] = 1;
  for (const pair of contradictions) {
    if (pair.every((row) => margins[row] === 1)) for (const row of pair) margins[row] = -1;
  }
  return margins;
}

/**
 * Solves for the given rows. It starts from `duals`, which must lie in [0, C], and leaves the solution
 * there and in `weights`. Returns whether it converged.
 */
export function solveSvm(
  problem: SvmProblem,
  rows: Int32Array,
  cost: number,
  duals: Float64Array,
  weights: Float64Array,
  { tolerance, maxEpochs, random }: SvmOptions,
): boolean {
  const { matrix, signs, unshared, diagonal } = problem;
  const margins = marginsOf(problem, rows);
  weights.fill(0);
  for (let i = 0; i < rows.length; i++) {
    if (duals[rows[i]] > 0) addRow(matrix, rows[i], duals[rows[i]] * signs[rows[i]], weights);
  }
  const order = rows.slice();
  let active = order.length;
  let shrinkAbove = FAR_FROM_MARGIN;
  let shrinkBelow = -FAR_FROM_MARGIN;
  for (let epoch = 0; epoch < maxEpochs; epoch++) {
    shuffle(order, random, active);
    const sawAll = active === order.length;
    let highest = 0;
    let lowest = 0;
    let squares = 0;
    for (let i = 0; i < active; i++) {
      const row = order[i];
      const dual = duals[row];
      const gradient = signs[row] * dotRow(matrix, row, weights) + dual * unshared[row] - margins[row];
      if ((dual === 0 && gradient >= 0) || (dual === cost && gradient <= 0)) {
        if (gradient > shrinkAbove || gradient < shrinkBelow) {
          order[i--] = order[--active];
          order[active] = row;
        }
        continue;
      }
      squares += gradient * gradient;
      if (gradient > highest) highest = gradient;
      if (gradient < lowest) lowest = gradient;
      duals[row] = Math.min(Math.max(dual - (OVER_RELAXATION * gradient) / diagonal[row], 0), cost);
      addRow(matrix, row, (duals[row] - dual) * signs[row], weights);
    }
    const isSolved =
      highest - lowest <= tolerance || Math.sqrt(squares / order.length) <= TYPICAL_SHARE * tolerance;
    if (isSolved && sawAll) return true;
    if (isSolved) active = order.length;
    shrinkAbove = Math.min(highest, FAR_FROM_MARGIN);
    shrinkBelow = Math.max(lowest, -FAR_FROM_MARGIN);
  }
  return false;
}
