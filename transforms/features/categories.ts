import { allocate, type SparseMatrix } from "../matrix/sparse.ts";
import type { Features } from "../records/records.ts";
import { compareText } from "../text/text.ts";
import { distinct } from "../values/collections.ts";

export interface CategoryColumn {
  feature: string;
  /** Null for a binary feature. */
  value: string | null;
  oneHot: boolean;
}

/** One column for each value that the rows show. */
export function fitCategories(rows: readonly Features[]): CategoryColumn[] {
  const columns = new Map<string, CategoryColumn>();
  for (const features of rows) {
    for (const [feature, given] of Object.entries(features)) {
      for (const value of valuesOf(given)) {
        const key = keyOf(feature, value);
        if (!columns.has(key)) columns.set(key, { feature, value, oneHot: typeof given === "string" });
      }
    }
  }
  return [...columns].sort(([a], [b]) => compareText(a, b)).map(([, column]) => column);
}

/** Values that have no column are left out. */
export function encodeCategories(
  columns: readonly CategoryColumn[],
  rows: readonly Features[],
): SparseMatrix {
  const numbers = new Map(columns.map(({ feature, value }, number) => [keyOf(feature, value), number]));
  const indices: number[] = [];
  const matrix = allocate(rows.length, columns.length, 0);
  rows.forEach((features, row) => {
    for (const [feature, given] of Object.entries(features)) {
      for (const value of valuesOf(given)) {
        const column = numbers.get(keyOf(feature, value));
        if (column !== undefined) indices.push(column);
      }
    }
    matrix.starts[row + 1] = indices.length;
  });
  return { ...matrix, indices: Int32Array.from(indices), values: new Float32Array(indices.length).fill(1) };
}

function valuesOf(given: Features[string]): (string | null)[] {
  if (typeof given === "boolean") return given ? [null] : [];
  return typeof given === "string" ? [given] : distinct(given);
}

function keyOf(feature: string, value: string | null): string {
  return value === null ? feature : `${feature}\0${value}`;
}
