/** Counts in the Matrix Market format. */
import type { SparseMatrix } from "../../transforms/matrix/sparse.ts";

/** The text for some rows. Its bytes lie outside the heap, as the header must wait for the count of them all. */
export interface MatrixLines {
  rows: number;
  entries: number;
  bytes: Uint8Array;
}

export function matrixLines(
  { rows, starts, indices, values }: SparseMatrix,
  rowsBefore: number,
): MatrixLines {
  let lines = "";
  for (let row = 0; row < rows; row++) {
    const start = `${rowsBefore + row + 1} `;
    for (let k = starts[row]; k < starts[row + 1]; k++) lines += `${start}${indices[k] + 1} ${values[k]}\n`;
  }
  return { rows, entries: values.length, bytes: Buffer.from(lines, "latin1") };
}

/** The whole file, from parts that stand one above another. */
export function* matrixMarket(
  parts: readonly MatrixLines[],
  columns: number,
): Generator<string | Uint8Array> {
  const total = (count: "rows" | "entries"): number => parts.reduce((sum, part) => sum + part[count], 0);
  yield `%%MatrixMarket matrix coordinate integer general\n${total("rows")} ${columns} ${total("entries")}\n`;
  for (const { bytes } of parts) yield bytes;
}
