/**
 * Rough logistic fits of one matrix on many similar samples of its rows, in under half the usual passes.
 *
 * Dual coordinate descent is slow where rows are long, and the common columns make them so. Those columns'
 * weights hardly differ between samples, so each fit also pays κⱼ/2 · (wⱼ − vⱼ)² to leave the last fit's weights v,
 * with κⱼ a small share of the curvature that the data gives column j. That is a proximal step (Shalev-Shwartz
 * and Zhang, 2014). It equals a plain fit about another centre, with column j shrunk by √(1 + κⱼ).
 */
import type { SparseMatrix } from "../../transforms/matrix/sparse.ts";
import { fitLogistic, type LogisticFit, type LogisticOptions } from "./logistic.ts";

export interface Refits {
  matrix: SparseMatrix;
  positive: Uint8Array;
  cost: number;
  /** About how many rows each sample has. */
  sampleSize: number;
}

/** Of a column's curvature, which is at most a quarter of the cost times the sum of its squares. */
const SHARE_OF_CURVATURE = 0.1;

/** Returns a function that fits the given rows. */
export function refitter(
  { matrix, positive, cost, sampleSize }: Refits,
  options: Omit<LogisticOptions, "start">,
): (rows: Int32Array) => LogisticFit {
  const { indices, values } = matrix;
  const perSquare = (SHARE_OF_CURVATURE * cost * sampleSize) / (4 * matrix.rows);
  const kappas = new Float64Array(matrix.columns);
  for (let k = 0; k < values.length; k++) kappas[indices[k]] += perSquare * values[k] * values[k];
  const scales = kappas.map((kappa) => 1 / Math.sqrt(1 + kappa));
  const shrunk = { ...matrix, values: new Float32Array(values.length) };
  for (let k = 0; k < values.length; k++) shrunk.values[k] = values[k] * scales[indices[k]];

  let last: LogisticFit | undefined;
  const step = (rows: Int32Array): LogisticFit => {
    const centre = new Float64Array(matrix.columns);
    if (last)
      for (let j = 0; j < centre.length; j++) centre[j] = (last.weights[j] * kappas[j]) / (1 + kappas[j]);
    last = fitLogistic(
      { matrix: shrunk, positive, rows, positiveCost: cost, negativeCost: cost, centre },
      { ...options, start: last },
    );
    return last;
  };
  return (rows) => {
    // The first step is held back towards nought, so it only finds where to start.
    if (!last) step(rows);
    const fit = step(rows);
    const weights = new Float64Array(matrix.columns);
    for (let j = 0; j < weights.length; j++) weights[j] = fit.weights[j] * scales[j];
    return { ...fit, weights };
  };
}
