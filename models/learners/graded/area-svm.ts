/**
 * A linear SVM for many classes (Weston and Watkins, 1999), with the squared hinge loss and no bias:
 *
 *     min ½ Σ ‖w_a‖² + C Σ_rows Σ_{a ≠ own} max(0, 1 − (w_own − w_a) · x)²
 *
 * It is solved by dual coordinate descent, a row at a time, so that one reading of a row serves every area.
 */
import type { SparseMatrix } from "../../../transforms/matrix/sparse.ts";
import { type Random, shuffle } from "../../solvers/random.ts";
import { lengthOfRow, type ScaledBlock } from "../../solvers/ridge.ts";

export interface AreaProblem {
  blocks: readonly ScaledBlock[];
  /** For each row of the matrices, the number of its area. */
  areas: Int32Array;
  areaCount: number;
  /** It stops once a pass moves the duals by this mean square. */
  tolerance: number;
}

export interface AreaSvm {
  /** For each block, at `column * areaCount + area`. They include the block's scale. */
  weights: Float32Array[];
  /** At `row * areaCount + area`. */
  duals: Float32Array;
}

const COST = 0.3;
const DIAGONAL = 1 / (2 * COST);
const MAX_PASSES = 50;

export function untrainedSvm({ blocks, areas, areaCount }: AreaProblem): AreaSvm {
  return {
    weights: blocks.map(({ matrix }) => new Float32Array(matrix.columns * areaCount)),
    duals: new Float32Array(areas.length * areaCount),
  };
}

/** Carries on from what the SVM has learned, which must be from some of these rows. False if it did not converge. */
export function trainSvm(svm: AreaSvm, problem: AreaProblem, rows: Int32Array, random: Random): boolean {
  const { blocks, areas, areaCount } = problem;
  const margins = new Float64Array(areaCount);
  const steps = new Float64Array(areaCount);
  let inPlay = rows.slice();
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    let squares = 0;
    // A row that is beyond every margin, once the weights have had a pass to settle, is not visited again.
    inPlay = shuffle(inPlay, random).filter((row) => {
      margins.fill(0);
      for (let b = 0; b < blocks.length; b++) addMargins(blocks[b].matrix, row, svm.weights[b], margins);
      const duals = svm.duals.subarray(row * areaCount, (row + 1) * areaCount);
      const moved = solveRow(margins, duals, areas[row], lengthOfRow(blocks, row), steps);
      squares += moved;
      if (moved === 0) return pass === 0;
      for (let b = 0; b < blocks.length; b++) addSteps(blocks[b], row, steps, svm.weights[b]);
      return true;
    });
    if (squares <= problem.tolerance * rows.length) return true;
  }
  return false;
}

/** Moves a row's duals, and fills `steps` with how much of the row each area's weights gain. Returns the sum of their squared moves. */
function solveRow(
  margins: Float64Array,
  duals: Float32Array,
  own: number,
  length: number,
  steps: Float64Array,
): number {
  steps.fill(0);
  let squares = 0;
  // The worst rival first: raising the row's own area above that one often settles the others.
  for (let turn = 0; turn < margins.length; turn++) {
    let rival = own;
    let steepest = 0;
    for (let area = 0; area < margins.length; area++) {
      const slope = 1 - margins[own] + margins[area] - DIAGONAL * duals[area];
      const canMove = area !== own && steps[area] === 0 && (slope > 0 || duals[area] > 0);
      if (!canMove || Math.abs(slope) <= Math.abs(steepest)) continue;
      rival = area;
      steepest = slope;
    }
    if (rival === own) break;
    const step = Math.max(-duals[rival], steepest / (2 * length + DIAGONAL));
    duals[rival] += step;
    steps[rival] = -step;
    steps[own] += step;
    margins[own] += step * length;
    squares += step * step;
  }
  return squares;
}

function addMargins(matrix: SparseMatrix, row: number, weights: Float32Array, margins: Float64Array): void {
  const { starts, indices, values } = matrix;
  const count = margins.length;
  const end = starts[row + 1];
  let k = starts[row];
  // Four entries a turn, as each turn reads and writes every margin.
  for (; k < end - 3; k += 4) {
    const a = indices[k] * count;
    const b = indices[k + 1] * count;
    const c = indices[k + 2] * count;
    const d = indices[k + 3] * count;
    const va = values[k];
    const vb = values[k + 1];
    const vc = values[k + 2];
    const vd = values[k + 3];
    for (let area = 0; area < count; area++)
      margins[area] +=
        weights[a + area] * va + weights[b + area] * vb + weights[c + area] * vc + weights[d + area] * vd;
  }
  for (; k < end; k++)
    for (let area = 0; area < count; area++) margins[area] += weights[indices[k] * count + area] * values[k];
}

function addSteps(
  { matrix: { starts, indices, values }, scale }: ScaledBlock,
  row: number,
  steps: Float64Array,
  weights: Float32Array,
): void {
  const count = steps.length;
  for (let area = 0; area < count; area++) {
    const step = scale * scale * steps[area];
    if (step === 0) continue;
    for (let k = starts[row], end = starts[row + 1]; k < end; k++)
      weights[indices[k] * count + area] += step * values[k];
  }
}
