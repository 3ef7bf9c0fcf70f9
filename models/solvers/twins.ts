/** Legal texts repeat themselves, so many rows and columns are identical. Solvers gain by knowing which. */
import {
  addRow,
  dotRow,
  rowsWhere,
  type SparseMatrix,
  selectColumns,
} from "../../transforms/matrix/sparse.ts";
import { seededRandom, uniform } from "./random.ts";

/**
 * Replaces every k identical columns with one, scaled by √k. Dot products between rows and document
 * frequencies stay as they were, and a set phrase, whose bigrams always occur together, shrinks to one column.
 */
export function mergeTwinColumns(matrix: SparseMatrix): SparseMatrix {
  const marks = randomMarks(matrix.rows);
  const prints = new Float64Array(matrix.columns);
  for (let row = 0; row < matrix.rows; row++) addRow(matrix, row, marks[row], prints);
  const twins = new Int32Array(matrix.columns);
  for (const first of firstWithSamePrint(prints)) twins[first]++;
  const kept = rowsWhere(matrix.columns, (column) => twins[column] > 0);
  const merged = selectColumns(matrix, kept);
  const { indices, values } = merged;
  for (let k = 0; k < values.length; k++) values[k] *= Math.sqrt(twins[kept[indices[k]]]);
  return merged;
}

/** For each row, the first row that is identical to it. */
export function firstTwinRows(matrix: SparseMatrix): Int32Array {
  const marks = randomMarks(matrix.columns);
  return firstWithSamePrint(new Float64Array(matrix.rows).map((_, row) => dotRow(matrix, row, marks)));
}

/** A vector's dot product with these is its print: equal for twins, and in practice for no others. */
function randomMarks(count: number): Float64Array {
  const random = seededRandom("twins");
  return new Float64Array(count).map(() => 1 + uniform(random) + uniform(random) / 0x1_0000_0000);
}

function firstWithSamePrint(prints: Float64Array): Int32Array {
  const seen = new Map<number, number>();
  const firsts = new Int32Array(prints.length);
  for (let i = 0; i < prints.length; i++) {
    firsts[i] = seen.get(prints[i]) ?? i;
    if (firsts[i] === i) seen.set(prints[i], i);
  }
  return firsts;
}
