/** What a covariance or correlation matrix of raters says of their consistency. */
import { EigenvalueDecomposition } from "ml-matrix";
import { sum } from "./summaries.ts";

type Square = readonly (readonly number[])[];

/** Raw from covariances, standardised from correlations. */
export function cronbach(matrix: Square): number {
  const raters = matrix.length;
  return (raters / (raters - 1)) * (1 - sum(matrix.map((row, i) => row[i])) / sum(matrix.flat()));
}

/** The mean correlation between two different raters. */
export function averageCorrelation(correlations: Square): number {
  const raters = correlations.length;
  return (sum(correlations.flat()) - raters) / (raters * (raters - 1));
}

/** How one rater correlates with the sum of all raters' standard scores. */
export function correlationWithTotal(correlations: Square, rater: number): number {
  return sum(correlations[rater]) / Math.sqrt(sum(correlations.flat()));
}

export function withoutRater(matrix: Square, rater: number): number[][] {
  return matrix.toSpliced(rater, 1).map((row) => row.toSpliced(rater, 1));
}

/** The largest first, each turned so that its loadings add up to a positive number. */
export function principalComponents(matrix: Square): { eigenvalue: number; loadings: number[] }[] {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(
    matrix.map((row) => [...row]),
    { assumeSymmetric: true },
  );
  return realEigenvalues
    .map((eigenvalue, i) => {
      const vector = eigenvectorMatrix.getColumn(i);
      return { eigenvalue, loadings: vector.map((loading) => (sum(vector) < 0 ? -loading : loading)) };
    })
    .sort((a, b) => b.eigenvalue - a.eigenvalue);
}
