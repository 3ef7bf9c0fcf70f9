import type { SparseMatrix } from "../../transforms/matrix/sparse.ts";

/** The text of a Matrix Market file of counts, from matrices that stand one above another. */
export function* matrixMarket(parts: readonly SparseMatrix[], columns: number): Generator<string> {
  const total = (count: (part: SparseMatrix) => number): number =>
    parts.reduce((sum, part) => sum + count(part), 0);
  yield `%%MatrixMarket matrix coordinate integer general\n${total(({ rows }) => rows)} ${columns} ${total(({ values }) => values.length)}\n`;
  let rowsBefore = 0;
  for (const { rows, starts, indices, values } of parts) {
    let lines = "";
    for (let row = 0; row < rows; row++) {
      for (let k = starts[row]; k < starts[row + 1]; k++)
        lines += `${rowsBefore + row + 1} ${indices[k] + 1} ${values[k]}\n`;
    }
    yield lines;
    rowsBefore += rows;
  }
}
