/** Turns features into binary columns. */
import { allocate, type SparseMatrix } from "../matrix/sparse.ts";
import { compareText } from "../text/text.ts";
import { distinct } from "../values/collections.ts";
import type { FeatureValue, FeatureValues } from "./feature.ts";

export interface CategoryColumn {
  feature: string;
  /** Null for a binary feature. */
  value: string | null;
  oneHot: boolean;
  /** For a numeric feature: the column is set from this value up. */
  from?: number;
}

/** Steps at quantiles suit any scale and outliers, and a linear learner can bend at each. */
const QUANTILES: readonly number[] = [0.1, 0.25, 0.5, 0.75, 0.9, 0.97];

/** One column for each value that the rows show, and for a number one for each of a few steps. */
export function fitCategories(rows: readonly FeatureValues[]): CategoryColumn[] {
  const columns = new Map<string, CategoryColumn>();
  const numbers = new Map<string, number[]>();
  for (const features of rows) {
    for (const feature in features) {
      const given = features[feature];
      if (typeof given === "number") numbers.get(feature)?.push(given) ?? numbers.set(feature, [given]);
      for (const value of valuesOf(given)) {
        const key = keyOf(feature, value);
        if (!columns.has(key)) columns.set(key, { feature, value, oneHot: typeof given === "string" });
      }
    }
  }
  return [
    ...[...columns].sort(([a], [b]) => compareText(a, b)).map(([, column]) => column),
    ...[...numbers].sort(([a], [b]) => compareText(a, b)).flatMap(([feature, all]) => stepsOf(feature, all)),
  ];
}

/** Values that have no column are left out. */
export function encodeCategories(
  columns: readonly CategoryColumn[],
  rows: readonly FeatureValues[],
): SparseMatrix {
  const byFeature = new Map<string, Map<string | null, number>>();
  for (const [number, { feature, value }] of columns.entries())
    byFeature.set(feature, (byFeature.get(feature) ?? new Map()).set(value, number));
  const indices: number[] = [];
  const matrix = allocate(rows.length, columns.length, 0);
  rows.forEach((features, row) => {
    for (const feature in features) {
      const given = features[feature];
      const numbers = byFeature.get(feature);
      if (!numbers) continue;
      if (typeof given === "number")
        indices.push(
          ...[...numbers.values()].filter((column) => given >= (columns[column].from ?? Infinity)),
        );
      for (const value of valuesOf(given)) {
        const column = numbers.get(value);
        if (column !== undefined) indices.push(column);
      }
    }
    matrix.starts[row + 1] = indices.length;
  });
  return { ...matrix, indices: Int32Array.from(indices), values: new Float32Array(indices.length).fill(1) };
}

/** The lowest value is no step, as every row would have it. The next one is, so that a count that is mostly nought has one. */
function stepsOf(feature: string, values: readonly number[]): CategoryColumn[] {
  const sorted = Float64Array.from(values).sort();
  const second = sorted.find((value) => value > sorted[0]);
  if (second === undefined) return [];
  const steps = QUANTILES.map((share) => Math.max(second, sorted[Math.floor(share * sorted.length)]));
  return distinct(steps).map((from) => ({ feature, value: `${from} or more`, oneHot: false, from }));
}

function valuesOf(given: FeatureValue): (string | null)[] {
  if (typeof given === "number") return [];
  if (typeof given === "boolean") return given ? [null] : [];
  return typeof given === "string" ? [given] : distinct(given);
}

function keyOf(feature: string, value: string | null): string {
  return value === null ? feature : `${feature}\0${value}`;
}
