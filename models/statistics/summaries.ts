import { type Random, uniform } from "../solvers/random.ts";

export interface Interval {
  low: number;
  high: number;
}

/** A 95% normal interval reaches this many standard errors each way. */
export const Z_95 = 1.959964;
const RESAMPLES = 1000;
/** The mean of so many is normal, and resampling would only take long to say so. */
const MOST_RESAMPLED = 2000;

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function covariance(a: readonly number[], b: readonly number[]): number {
  const [meanA, meanB] = [mean(a), mean(b)];
  return sum(a.map((value, i) => (value - meanA) * (b[i] - meanB))) / (a.length - 1);
}

export function correlation(a: readonly number[], b: readonly number[]): number {
  return covariance(a, b) / Math.sqrt(covariance(a, a) * covariance(b, b));
}

/** The middle 95% of a statistic's bootstrap values. */
export function percentileInterval(values: readonly number[]): Interval {
  const sorted = Float64Array.from(values).sort();
  const at = (share: number): number => sorted[Math.round(share * (sorted.length - 1))];
  return { low: at(0.025), high: at(0.975) };
}

export function bootstrapMean(values: readonly number[], random: Random): Interval & { mean: number } {
  if (values.length > MOST_RESAMPLED) {
    const [centre, reach] = [mean(values), Z_95 * Math.sqrt(covariance(values, values) / values.length)];
    return { mean: centre, low: centre - reach, high: centre + reach };
  }
  const means = Array.from({ length: RESAMPLES }, (): number => {
    let total = 0;
    for (let i = 0; i < values.length; i++) total += values[(uniform(random) * values.length) | 0];
    return total / values.length;
  });
  return { mean: mean(values), ...percentileInterval(means) };
}

/** Wilson's 95% interval for a share, which unlike the bootstrap is not empty at 0% and 100%. */
export function shareInterval(hits: number, trials: number): Interval {
  const squared = Z_95 * Z_95;
  const centre = (hits + squared / 2) / (trials + squared);
  const reach = (Z_95 * Math.sqrt((hits * (trials - hits)) / trials + squared / 4)) / (trials + squared);
  return { low: Math.max(0, centre - reach), high: Math.min(1, centre + reach) };
}
