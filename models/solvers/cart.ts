/**
 * A classification tree by Gini impurity, grown until its leaves are pure (Breiman and others, 1984).
 * Entries are sorted once, and each split only partitions them, so a node costs no more than its own entries.
 */
import { columnFrequencies, type SparseMatrix } from "../../transforms/matrix/sparse.ts";

export interface TreeNode {
  /** Training rows of each class. */
  counts: number[];
  split?: { column: number; threshold: number; atMost: TreeNode; above: TreeNode };
}

/** Values above zero, by column and then from the largest down. */
export interface Entries {
  rows: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}

export function sortedEntries(matrix: SparseMatrix, rows: Int32Array): Entries {
  const { starts, indices, values } = matrix;
  const next = new Int32Array(matrix.columns + 1);
  for (const [column, count] of columnFrequencies(matrix, rows).entries())
    next[column + 1] = next[column] + count;
  // The bits of a positive float sort as it does, so a value and its row sort as one integer.
  const keys = new BigUint64Array(next[matrix.columns]);
  const halves = new Int32Array(keys.buffer);
  const asFloats = new Float32Array(keys.buffer);
  for (const row of rows) {
    for (let k = starts[row]; k < starts[row + 1]; k++) {
      const place = next[indices[k]]++;
      halves[2 * place] = row;
      asFloats[2 * place + 1] = values[k];
    }
  }
  const entries = emptyEntries(keys.length);
  let size = 0;
  for (let column = 0, from = 0; column < matrix.columns; from = next[column++]) {
    if (next[column] - from > 1) keys.subarray(from, next[column]).sort();
    for (let place = next[column] - 1; place >= from && asFloats[2 * place + 1] > 0; place--) {
      entries.rows[size] = halves[2 * place];
      entries.columns[size] = column;
      entries.values[size++] = asFloats[2 * place + 1];
    }
  }
  return { rows: entries.rows.subarray(0, size), columns: entries.columns, values: entries.values };
}

/** `sorted` are the entries of `rows`, and `classes` has a number below `classCount` for each row of the matrix. */
export function fitTree(
  sorted: Entries,
  rows: Int32Array,
  classes: Int32Array,
  classCount: number,
): TreeNode {
  const entries: Entries = {
    rows: sorted.rows.slice(),
    columns: sorted.columns.slice(),
    values: sorted.values.slice(),
  };
  const spare = emptyEntries(entries.rows.length);
  const isAbove = new Uint8Array(classes.length);
  const root: TreeNode = { counts: new Array(classCount).fill(0) };
  for (const row of rows) root.counts[classes[row]]++;
  const waiting = [{ node: root, from: 0, to: entries.rows.length }];
  for (let work = waiting.pop(); work; work = waiting.pop()) {
    const { node, from, to } = work;
    const last =
      node.counts.filter(Boolean).length > 1 ? bestSplit(entries, from, to, classes, node.counts) : -1;
    if (last < 0) continue;
    const column = entries.columns[last];
    const nextValue = last + 1 < to && entries.columns[last + 1] === column ? entries.values[last + 1] : 0;
    const above: TreeNode = { counts: node.counts.map(() => 0) };
    const chosen: number[] = [];
    for (let k = last; k >= from && entries.columns[k] === column; k--) chosen.push(entries.rows[k]);
    for (const row of chosen) {
      isAbove[row] = 1;
      above.counts[classes[row]]++;
    }
    const atMost: TreeNode = { counts: node.counts.map((count, label) => count - above.counts[label]) };
    node.split = { column, threshold: (entries.values[last] + nextValue) / 2, atMost, above };
    const middle = partition(entries, spare, from, to, isAbove);
    for (const row of chosen) isAbove[row] = 0;
    waiting.push({ node: atMost, from, to: middle }, { node: above, from: middle, to });
  }
  return root;
}

export function leafOf(root: TreeNode, { starts, indices, values }: SparseMatrix, row: number): TreeNode {
  const own = indices.subarray(starts[row], starts[row + 1]);
  let node = root;
  while (node.split) {
    const place = own.indexOf(node.split.column);
    node =
      place >= 0 && values[starts[row] + place] > node.split.threshold ? node.split.above : node.split.atMost;
  }
  return node;
}

/** The last entry that goes above the best split, or -1. Least impurity is the greatest Σ count² / size over both sides. */
function bestSplit(
  { rows, columns, values }: Entries,
  from: number,
  to: number,
  classes: Int32Array,
  counts: readonly number[],
): number {
  const size = counts.reduce((sum, count) => sum + count, 0);
  const squares = counts.reduce((sum, count) => sum + count * count, 0);
  const totals = Float64Array.from(counts);
  const moved = new Float64Array(counts.length);
  let best = -1;
  let bestPurity = 0;
  for (let k = from; k < to; ) {
    const column = columns[k];
    for (let label = 0; label < moved.length; label++) moved[label] = 0;
    let squaresAbove = 0;
    let squaresBelow = squares;
    for (let above = 1; k < to && columns[k] === column; k++, above++) {
      const label = classes[rows[k]];
      squaresAbove += 2 * moved[label] + 1;
      squaresBelow -= 2 * (totals[label] - moved[label]++) - 1;
      const below = size - above;
      const scaledPurity = squaresAbove * below + squaresBelow * above;
      if (below === 0 || scaledPurity <= bestPurity * above * below) continue;
      if (k + 1 < to && columns[k + 1] === column && values[k + 1] === values[k]) continue;
      bestPurity = scaledPurity / (above * below);
      best = k;
    }
  }
  return best;
}

/** Moves the entries of marked rows to the end, in order, and returns where they start. */
function partition(entries: Entries, spare: Entries, from: number, to: number, isAbove: Uint8Array): number {
  const { rows, columns, values } = entries;
  let kept = from;
  let moved = 0;
  for (let k = from; k < to; k++) {
    if (isAbove[rows[k]]) {
      spare.rows[moved] = rows[k];
      spare.columns[moved] = columns[k];
      spare.values[moved++] = values[k];
    } else {
      rows[kept] = rows[k];
      columns[kept] = columns[k];
      values[kept++] = values[k];
    }
  }
  for (const part of ["rows", "columns", "values"] as const)
    entries[part].set(spare[part].subarray(0, moved), kept);
  return kept;
}

function emptyEntries(size: number): Entries {
  return { rows: new Int32Array(size), columns: new Int32Array(size), values: new Float32Array(size) };
}
