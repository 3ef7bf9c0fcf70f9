/** The areas of documents, from an SVM whose small weights have been dropped. */
import { addRow, allocate, type SparseMatrix } from "../../../transforms/matrix/sparse.ts";

/** One block's weights, column by column. */
export interface AreaWeights {
  /** How many areas each column has a weight for. */
  counts: Uint8Array;
  areas: Uint8Array;
  /** In steps of `WEIGHT_STEP`. */
  weights: Int8Array;
}

/** An area's number is one byte. */
export const MAX_AREAS = 255;

const WEIGHT_STEP = 1 / 40;
const SMALLEST_KEPT = 0.04;
/** How sharply margins become shares. */
const SHARPNESS = 4.5;
const SMALLEST_SHARE = 0.02;
/** A second area is given when its margin is within this of the first's. */
const CLOSE = 0.25;

export function pruned(dense: Float32Array, columns: number): AreaWeights {
  const areaCount = dense.length / columns;
  const counts = new Uint8Array(columns);
  const areas = new Uint8Array(dense.length);
  const weights = new Int8Array(dense.length);
  let next = 0;
  for (let at = 0; at < dense.length; at++) {
    if (Math.abs(dense[at]) < SMALLEST_KEPT) continue;
    counts[Math.floor(at / areaCount)]++;
    areas[next] = at % areaCount;
    weights[next++] = Math.max(-127, Math.min(127, Math.round(dense[at] / WEIGHT_STEP)));
  }
  return { counts, areas: areas.slice(0, next), weights: weights.slice(0, next) };
}

/** A row for each of the block's columns, and a column for each area. */
export function weightMatrix({ counts, areas, weights }: AreaWeights, areaCount: number): SparseMatrix {
  const matrix = allocate(counts.length, areaCount, areas.length);
  for (let row = 0; row < counts.length; row++) matrix.starts[row + 1] = matrix.starts[row] + counts[row];
  matrix.indices.set(areas);
  matrix.values.set(weights);
  return matrix;
}

/** For each row, each area's margin. */
export function areaMargins(
  blocks: readonly SparseMatrix[],
  weights: readonly SparseMatrix[],
): Float64Array[] {
  const areaCount = weights[0].columns;
  const all = new Float64Array(blocks[0].rows * areaCount);
  return Array.from({ length: blocks[0].rows }, (_, row) => {
    const margins = all.subarray(row * areaCount, (row + 1) * areaCount);
    for (let b = 0; b < blocks.length; b++) addProduct(blocks[b], row, weights[b], margins);
    return margins;
  });
}

function addProduct(block: SparseMatrix, row: number, weights: SparseMatrix, margins: Float64Array): void {
  const { starts, indices, values } = block;
  for (let k = starts[row], end = starts[row + 1]; k < end; k++)
    addRow(weights, indices[k], WEIGHT_STEP * values[k], margins);
}

/** The likeliest area, and a second where that is close. None where nothing points to any. */
export function likeliestAreas(margins: Float64Array): number[] {
  if (margins.length < 2) return [...margins.keys()];
  let first = margins[0] >= margins[1] ? 0 : 1;
  let second = 1 - first;
  for (let area = 2; area < margins.length; area++) {
    if (margins[area] > margins[second]) second = area;
    if (margins[second] > margins[first]) [first, second] = [second, first];
  }
  if (margins[first] === 0) return [];
  return margins[first] - margins[second] < CLOSE ? [first, second] : [first];
}

/**
 * The areas as a block for the grade to be learned from: each area's share of a row, once in a column of
 * its own and once in one for that area and the row's role.
 */
export function areaBlock(
  margins: readonly Float64Array[],
  roles: Uint8Array,
  roleCount: number,
): SparseMatrix {
  const areaCount = margins[0].length;
  const entries = 2 * margins.length * Math.min(areaCount, 1 / SMALLEST_SHARE);
  const block = allocate(margins.length, areaCount * (1 + roleCount), entries);
  const odds = new Float64Array(areaCount);
  let next = 0;
  for (const [row, ofRow] of margins.entries()) {
    let total = 0;
    for (let area = 0; area < areaCount; area++) total += odds[area] = Math.exp(SHARPNESS * ofRow[area]);
    for (let area = 0; area < areaCount; area++) {
      if (odds[area] < SMALLEST_SHARE * total) continue;
      block.values.fill(odds[area] / total, next, next + 2);
      block.indices[next++] = area;
      block.indices[next++] = area + areaCount * (1 + roles[row]);
    }
    block.starts[row + 1] = next;
  }
  return block;
}
