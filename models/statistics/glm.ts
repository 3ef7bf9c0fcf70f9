import jStat from "jstat";
import { Matrix } from "ml-matrix";
import { sigmoid } from "../solvers/logistic.ts";
import { covarianceFrom } from "./likelihood.ts";
import { sum } from "./summaries.ts";

export type Coefficient = Record<"estimate" | "standardError" | "z" | "p", number>;

const MAX_STEPS = 25;
const SETTLED = 1e-9;

/** Unpenalised logistic regression by Newton's method. Undefined if the outcomes are separable or a column is redundant. */
export function fitGlm(rows: readonly number[][], outcomes: readonly boolean[]): Coefficient[] | undefined {
  const design = new Matrix([...rows]);
  const transposed = design.transpose();
  const estimates = Matrix.zeros(design.columns, 1);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const chances = design.mmul(estimates).getColumn(0).map(sigmoid);
    const weighted = transposed.clone().mulRowVector(chances.map((chance) => chance * (1 - chance)));
    const covariance = covarianceFrom(weighted.mmul(design));
    if (!covariance) return undefined;
    const residuals = Matrix.columnVector(chances.map((chance, row) => Number(outcomes[row]) - chance));
    const step = covariance.mmul(transposed.mmul(residuals));
    estimates.add(step);
    if (!(sum(step.getColumn(0).map(Math.abs)) < SETTLED)) continue;
    return estimates.getColumn(0).map((estimate, i) => {
      const standardError = Math.sqrt(covariance.get(i, i));
      return {
        estimate,
        standardError,
        z: estimate / standardError,
        p: 2 * jStat.normal.cdf(-Math.abs(estimate / standardError), 0, 1),
      };
    });
  }
  return undefined;
}
