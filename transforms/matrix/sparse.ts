/** Compressed sparse rows: row `i` holds the entries from `starts[i]` up to `starts[i + 1]`. */
export interface SparseMatrix {
  rows: number;
  columns: number;
  starts: Int32Array;
  indices: Int32Array;
  values: Float32Array;
}

/** A matrix with room for `entries` values, for the caller to fill. */
export function allocate(rows: number, columns: number, entries: number): SparseMatrix {
  return {
    rows,
    columns,
    starts: new Int32Array(rows + 1),
    indices: new Int32Array(entries),
    values: new Float32Array(entries),
  };
}

export function denseColumn(values: Float32Array): SparseMatrix {
  return { ...allocate(values.length, 1, values.length), starts: rowsWhere(values.length + 1), values };
}

/** Gives back the room that `allocate` reserved and the rows did not use. */
export function trimmed(matrix: SparseMatrix): SparseMatrix {
  const entries = matrix.starts[matrix.rows];
  return { ...matrix, indices: matrix.indices.slice(0, entries), values: matrix.values.slice(0, entries) };
}

/** Sets matrices with the same rows side by side. */
export function sideBySide(blocks: readonly SparseMatrix[]): SparseMatrix {
  const joined = allocate(
    blocks[0].rows,
    blocks.reduce((sum, block) => sum + block.columns, 0),
    blocks.reduce((sum, block) => sum + block.starts[block.rows], 0),
  );
  let next = 0;
  for (let row = 0; row < joined.rows; row++) {
    let offset = 0;
    for (const { starts, indices, values, columns } of blocks) {
      for (let k = starts[row], end = starts[row + 1]; k < end; k++) {
        joined.indices[next] = indices[k] + offset;
        joined.values[next++] = values[k];
      }
      offset += columns;
    }
    joined.starts[row + 1] = next;
  }
  return joined;
}

// Training spends most of its time in the next two functions. Four entries a turn makes them a third faster.

export function dotRow(matrix: SparseMatrix, row: number, weights: Float64Array): number {
  const { starts, indices, values } = matrix;
  const end = starts[row + 1];
  let sum = 0;
  let k = starts[row];
  for (; k < end - 3; k += 4) {
    const firstPair = weights[indices[k]] * values[k] + weights[indices[k + 1]] * values[k + 1];
    sum += firstPair + (weights[indices[k + 2]] * values[k + 2] + weights[indices[k + 3]] * values[k + 3]);
  }
  for (; k < end; k++) sum += weights[indices[k]] * values[k];
  return sum;
}

/** Adds `scale` times the row to `target`. */
export function addRow(matrix: SparseMatrix, row: number, scale: number, target: Float64Array): void {
  const { starts, indices, values } = matrix;
  const end = starts[row + 1];
  let k = starts[row];
  for (; k < end - 3; k += 4) {
    target[indices[k]] += scale * values[k];
    target[indices[k + 1]] += scale * values[k + 1];
    target[indices[k + 2]] += scale * values[k + 2];
    target[indices[k + 3]] += scale * values[k + 3];
  }
  for (; k < end; k++) target[indices[k]] += scale * values[k];
}

/** In how many of the given rows each column occurs. */
export function columnFrequencies(matrix: SparseMatrix, rows: Int32Array): Int32Array {
  const { starts, indices } = matrix;
  const frequencies = new Int32Array(matrix.columns);
  for (let i = 0; i < rows.length; i++) {
    for (let k = starts[rows[i]], end = starts[rows[i] + 1]; k < end; k++) frequencies[indices[k]]++;
  }
  return frequencies;
}

/** The numbers below `count` that pass the test, in order. */
export function rowsWhere(count: number, test: (row: number) => boolean = () => true): Int32Array {
  const rows = new Int32Array(count);
  let found = 0;
  for (let row = 0; row < count; row++) if (test(row)) rows[found++] = row;
  return rows.subarray(0, found);
}

/** Keeps the given columns, numbered in the order given. */
export function selectColumns(matrix: SparseMatrix, columns: Int32Array): SparseMatrix {
  const renumbered = new Int32Array(matrix.columns).fill(-1);
  for (let i = 0; i < columns.length; i++) renumbered[columns[i]] = i;
  const { starts, indices, values } = matrix;
  const selected = allocate(matrix.rows, columns.length, indices.length);
  let next = 0;
  for (let row = 0; row < matrix.rows; row++) {
    for (let k = starts[row], end = starts[row + 1]; k < end; k++) {
      if (renumbered[indices[k]] < 0) continue;
      selected.indices[next] = renumbered[indices[k]];
      selected.values[next++] = values[k];
    }
    selected.starts[row + 1] = next;
  }
  return trimmed(selected);
}

/** Keeps the given rows, in the order given. */
export function selectRows(matrix: SparseMatrix, rows: Int32Array): SparseMatrix {
  const { starts, indices, values } = matrix;
  const entries = rows.reduce((sum, row) => sum + starts[row + 1] - starts[row], 0);
  const selected = allocate(rows.length, matrix.columns, entries);
  for (const [place, row] of rows.entries()) {
    selected.indices.set(indices.subarray(starts[row], starts[row + 1]), selected.starts[place]);
    selected.values.set(values.subarray(starts[row], starts[row + 1]), selected.starts[place]);
    selected.starts[place + 1] = selected.starts[place] + starts[row + 1] - starts[row];
  }
  return selected;
}

export function squaredLength({ starts, values }: SparseMatrix, row: number): number {
  let sum = 0;
  for (let k = starts[row], end = starts[row + 1]; k < end; k++) sum += values[k] * values[k];
  return sum;
}

/**
 * `opening` is the first words of the text. `kind` pairs each word with the row's one-hot and binary
 * categories, so that a word can weigh differently in an order and in amending regulations.
 */
export const WORD_BLOCKS = ["text", "title", "opening", "kind"] as const;
export type WordBlock = (typeof WORD_BLOCKS)[number];
export type Block = WordBlock | "categories";
export const BLOCKS: readonly Block[] = [...WORD_BLOCKS, "categories"];

/** What a learner sees of some documents: term counts and binary categories, row for row. */
export type Design = Record<Block, SparseMatrix>;

export function byWordBlock<T>(make: (block: WordBlock) => T): Record<WordBlock, T> {
  return Object.fromEntries(WORD_BLOCKS.map((block) => [block, make(block)])) as Record<WordBlock, T>;
}

export function mapBlocks(design: Design, change: (matrix: SparseMatrix) => SparseMatrix): Design {
  return { ...byWordBlock((block) => change(design[block])), categories: change(design.categories) };
}

/** `appendix` is every bigram of the text. `rich` fills every block of a design. */
export type Wording = "appendix" | "rich";

export type FeatureSet = "text" | "categories" | "both";
