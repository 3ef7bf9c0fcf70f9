import { columnFrequencies, type SparseMatrix } from "./sparse.ts";

/** Smoothed inverse document frequency, ln((1 + n) / (1 + df)) + 1, over the given rows. */
export function fitIdf(counts: SparseMatrix, rows: Int32Array): Float64Array {
  return idfOfFrequencies(columnFrequencies(counts, rows), rows.length);
}

export function idfOfFrequencies(frequencies: Int32Array, rowCount: number): Float64Array {
  // Few frequencies are distinct, and a logarithm is dear.
  const known = new Float64Array(rowCount + 1);
  const idf = new Float64Array(frequencies.length);
  for (let column = 0; column < idf.length; column++) {
    const frequency = frequencies[column];
    if (known[frequency] === 0) known[frequency] = Math.log((1 + rowCount) / (1 + frequency)) + 1;
    idf[column] = known[frequency];
  }
  return idf;
}

/** The factor that gives a row of counts unit length once it is weighted; zero for an empty row. */
export function unitScale({ starts, indices, values }: SparseMatrix, row: number, idf: Float64Array): number {
  let squares = 0;
  for (let k = starts[row], end = starts[row + 1]; k < end; k++) {
    const weighted = values[k] * idf[indices[k]];
    squares += weighted * weighted;
  }
  return squares > 0 ? 1 / Math.sqrt(squares) : 0;
}

/** Weights the counts and gives every row the same length. */
export function tfIdf(counts: SparseMatrix, idf: Float64Array, length = 1): SparseMatrix {
  const { starts, indices } = counts;
  const values = new Float32Array(counts.values.length);
  for (let row = 0; row < counts.rows; row++) {
    const scale = length * unitScale(counts, row, idf);
    for (let k = starts[row], end = starts[row + 1]; k < end; k++)
      values[k] = counts.values[k] * idf[indices[k]] * scale;
  }
  return { ...counts, values };
}

/** A logarithm is dear, and nearly all counts are small. */
const DAMPED_COUNTS = new Float32Array(64).map((_, count) => (count > 1 ? 1 + Math.log(count) : count));

/** 1 + ln(count), so that a repeated term does not drown the others. */
export function dampedCount(count: number): number {
  return count < DAMPED_COUNTS.length ? DAMPED_COUNTS[count | 0] : Math.fround(1 + Math.log(count));
}

export function damped(counts: SparseMatrix): SparseMatrix {
  const values = counts.values.slice();
  for (let k = 0; k < values.length; k++) values[k] = dampedCount(values[k]);
  return { ...counts, values };
}
