export function sparse(rows) {
  const entries = rows.map((row) => [...row.entries()].filter(([, value]) => value !== 0));
  const starts = new Int32Array(rows.length + 1);
  for (const [row, { length }] of entries.entries()) starts[row + 1] = starts[row] + length;
  return {
    rows: rows.length,
    columns: rows[0].length,
    starts,
    indices: Int32Array.from(entries.flat(), ([column]) => column),
    values: Float32Array.from(entries.flat(), ([, value]) => value),
  };
}

export const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
