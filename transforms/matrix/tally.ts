import type { SparseMatrix } from "./sparse.ts";

/** In place of a column: a term that has none. */
export const ABSENT = -1;

/**
 * For each column, one more than the place of its latest entry, so that a row finds its own without a search.
 * It is all zeros between calls. Making it afresh would cost more than a small batch does.
 */
let entriesAfter = new Int32Array(0);

/** In place: from rows that list a column once for each occurrence, and have no values yet, to rows of counts. */
export function tallied(listed: SparseMatrix): SparseMatrix {
  if (entriesAfter.length < listed.columns) entriesAfter = new Int32Array(listed.columns);
  const entryAfter = entriesAfter;
  const { starts, indices, values } = listed;
  let next = 0;
  for (let row = 0, k = 0; row < listed.rows; row++) {
    const start = next;
    for (const end = starts[row + 1]; k < end; k++) {
      const column = indices[k];
      if (column === ABSENT) continue;
      if (entryAfter[column] <= start) {
        indices[next] = column;
        entryAfter[column] = ++next;
      }
      values[entryAfter[column] - 1]++;
    }
    starts[row + 1] = next;
  }
  for (let k = 0; k < next; k++) entryAfter[indices[k]] = 0;
  return listed;
}
