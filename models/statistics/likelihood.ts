/** Maximum likelihood for a few dense parameters. */
import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { sum } from "./summaries.ts";

/** NaN for `value` marks parameters that are out of bounds. */
export type LogLikelihood = (parameters: readonly number[]) => { value: number; gradient: number[] };

export interface Maximum {
  parameters: number[];
  logLikelihood: number;
  converged: boolean;
}

const MAX_STEPS = 500;
const FLAT_GRADIENT = 1e-4;
const SMALLEST_STEP = 1e-12;
const SUFFICIENT_RISE = 1e-4;
const NUDGE = 1e-5;

/** BFGS with backtracking. */
export function maximise(logLikelihood: LogLikelihood, start: readonly number[]): Maximum {
  let parameters = [...start];
  let here = logLikelihood(parameters);
  let inverse = Matrix.eye(start.length);
  const isFlat = (): boolean => here.gradient.every((slope) => Math.abs(slope) < FLAT_GRADIENT);
  for (let steps = 0; steps < MAX_STEPS && !isFlat(); steps++) {
    const direction = inverse.mmul(Matrix.columnVector(here.gradient)).getColumn(0);
    const promised = sum(direction.map((move, i) => move * here.gradient[i]));
    let length = Math.min(1, 1 / Math.max(...direction.map(Math.abs)));
    const moved = (): number[] => parameters.map((value, i) => value + length * direction[i]);
    let there = logLikelihood(moved());
    while (!(there.value >= here.value + SUFFICIENT_RISE * length * promised) && length > SMALLEST_STEP) {
      length /= 2;
      there = logLikelihood(moved());
    }
    if (length <= SMALLEST_STEP) break;
    const step = Matrix.columnVector(direction).mul(length);
    const change = Matrix.columnVector(here.gradient).sub(Matrix.columnVector(there.gradient));
    const curvature = step.dot(change);
    if (curvature > 0) {
      const turn = Matrix.eye(start.length).sub(step.mmul(change.transpose()).div(curvature));
      inverse = turn.mmul(inverse).mmul(turn.transpose()).add(step.mmul(step.transpose()).div(curvature));
    }
    parameters = moved();
    here = there;
  }
  return { parameters, logLikelihood: here.value, converged: isFlat() };
}

/** Minus the Hessian, by differences of the gradient. */
export function observedInformation(logLikelihood: LogLikelihood, parameters: readonly number[]): Matrix {
  const rows = parameters.map((value, i): number[] => {
    const [below, above] = [-NUDGE, NUDGE].map(
      (by) => logLikelihood(parameters.with(i, value + by)).gradient,
    );
    return below.map((slope, j) => (slope - above[j]) / (2 * NUDGE));
  });
  return new Matrix(rows);
}

/** The covariance of the estimates, or undefined where the data do not pin them down. */
export function covarianceFrom(information: Matrix): Matrix | undefined {
  const cholesky = new CholeskyDecomposition(Matrix.add(information, information.transpose()).div(2));
  return cholesky.isPositiveDefinite() ? cholesky.solve(Matrix.eye(information.rows)) : undefined;
}
