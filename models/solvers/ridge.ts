/**
 * Ridge regression, min ‖y − ȳ − Xw‖² + penalty · ‖w‖², by dual coordinate descent
 * (Saunders, Gammerman and Vovk, 1998; Shalev-Shwartz and Zhang, 2013).
 */
import { addRow, dotRow, type SparseMatrix, squaredLength } from "../../transforms/matrix/sparse.ts";
import { type Random, shuffle } from "./random.ts";

/** Some columns of X: a matrix, times a scale. Blocks are never joined, so that models can share them. */
export interface ScaledBlock {
  matrix: SparseMatrix;
  scale: number;
}

export interface Ridge {
  intercept: number;
  /** For each block. They include its scale, so they apply to its matrix as it is. */
  weights: Float64Array[];
  /** One for each row of the matrices. A fit on more rows can start from them. */
  duals: Float64Array;
  converged: boolean;
}

export interface RidgeProblem {
  blocks: readonly ScaledBlock[];
  /** One for each row of the matrices. */
  targets: Float64Array;
  /** The rows to learn from. */
  rows: Int32Array;
  penalty: number;
  /** It stops once the gradient is this share of what it is at zero. */
  tolerance: number;
}

const MAX_PASSES = 200;

export function fitRidge(problem: RidgeProblem, random: Random, start?: Float64Array): Ridge {
  const { blocks, targets, penalty, tolerance } = problem;
  const rows = problem.rows.slice();
  const intercept = rows.reduce((sum, row) => sum + targets[row], 0) / rows.length;
  const spread = rows.reduce((sum, row) => sum + (targets[row] - intercept) * (targets[row] - intercept), 0);
  const ridge: Ridge = {
    intercept,
    weights: blocks.map(({ matrix }) => new Float64Array(matrix.columns)),
    duals: new Float64Array(targets.length),
    converged: false,
  };
  const curvatures = targets.map((_, row) => penalty + lengthOfRow(blocks, row));
  start?.forEach((dual, row) => {
    if (dual !== 0) move(ridge, blocks, row, dual);
  });

  for (let pass = 0; pass < MAX_PASSES && !ridge.converged; pass++) {
    const squares = shuffle(rows, random).reduce((sum, row) => {
      const residual = residualOf(ridge, problem, row);
      move(ridge, blocks, row, residual / curvatures[row]);
      return sum + residual * residual;
    }, 0);
    ridge.converged = squares <= tolerance * tolerance * spread;
  }
  return ridge;
}

/** Its squared length, over all the blocks. */
export function lengthOfRow(blocks: readonly ScaledBlock[], row: number): number {
  let sum = 0;
  for (const { matrix, scale } of blocks) sum += scale * scale * squaredLength(matrix, row);
  return sum;
}

function residualOf({ intercept, weights, duals }: Ridge, problem: RidgeProblem, row: number): number {
  const { blocks, targets, penalty } = problem;
  let residual = targets[row] - intercept - penalty * duals[row];
  for (let b = 0; b < blocks.length; b++) residual -= dotRow(blocks[b].matrix, row, weights[b]);
  return residual;
}

function move({ weights, duals }: Ridge, blocks: readonly ScaledBlock[], row: number, step: number): void {
  duals[row] += step;
  for (let b = 0; b < blocks.length; b++)
    addRow(blocks[b].matrix, row, step * blocks[b].scale * blocks[b].scale, weights[b]);
}
