/**
 * L2-regularised logistic regression with a cost for each row:
 *
 *     minimise ½‖w‖² + Σ Cᵢ ln(1 + exp(−yᵢ w·xᵢ))
 *
 * by dual coordinate descent (Yu, Huang and Lin, 2011). For a bias, give every row a constant column.
 */
import { addRow, dotRow, type SparseMatrix, squaredLength } from "../../transforms/matrix/sparse.ts";
import { type Random, shuffle } from "./random.ts";

export interface LogisticProblem {
  matrix: SparseMatrix;
  positive: Uint8Array;
  /** The rows to learn from. */
  rows: Int32Array;
  positiveCost: number;
  negativeCost: number;
  /** The weights are penalised for their distance from this. Default: nought. */
  centre?: Float64Array;
}

export interface LogisticOptions {
  /** The root mean square of the dual gradient at which to stop. */
  tolerance: number;
  maxEpochs: number;
  random: Random;
  /** An earlier solution for the same matrix, to start from. */
  start?: LogisticFit;
}

export interface LogisticFit {
  weights: Float64Array;
  /** Each row's dual variable, which unlike its log-odds stays of one size as the costs change. */
  duals: Float64Array;
  converged: boolean;
}

const MAX_NEWTON_STEPS = 50;
/** A coordinate will be met again, so it is enough to cut its gradient to this share. */
const CLOSE_ENOUGH = 0.25;
const MAX_VISITS = 5;
const SMALLEST_SHARE = 1e-6;

export function sigmoid(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

function logOddsOf(share: number): number {
  return Math.log(share / (1 - share));
}

export function fitLogistic(
  { matrix, positive, rows, positiveCost, negativeCost, centre }: LogisticProblem,
  { tolerance, maxEpochs, random, start }: LogisticOptions,
): LogisticFit {
  const weights = centre?.slice() ?? new Float64Array(matrix.columns);
  const duals = new Float64Array(matrix.rows);
  // A dual variable is its cost times the sigmoid of this, which keeps it strictly inside its bounds.
  const logOdds = new Float64Array(matrix.rows).fill(logOddsOf(SMALLEST_SHARE));
  // Each row's squared length, worked out when it is first needed, as the row is then in the cache.
  const diagonal = new Float64Array(matrix.rows);
  if (start) {
    for (const row of rows) {
      const cost = positive[row] ? positiveCost : negativeCost;
      // A row that the earlier fit never saw starts where that fit's weights would put it.
      const known =
        start.duals[row] / cost || sigmoid((positive[row] ? -1 : 1) * dotRow(matrix, row, start.weights));
      const share = Math.min(Math.max(known, SMALLEST_SHARE), 1 - SMALLEST_SHARE);
      logOdds[row] = logOddsOf(share);
      duals[row] = share * cost;
      addRow(matrix, row, positive[row] ? duals[row] : -duals[row], weights);
    }
  }

  const order = visitsOfEpoch(rows, positive, positiveCost / negativeCost);
  for (let epoch = 0; epoch < maxEpochs; epoch++) {
    shuffle(order, random);
    let squaredGradients = 0;
    for (let i = 0; i < order.length; i++) {
      const row = order[i];
      const sign = positive[row] ? 1 : -1;
      const margin = sign * dotRow(matrix, row, weights);
      const gradient = logOdds[row] + margin;
      squaredGradients += gradient * gradient;
      if (Math.abs(gradient) < tolerance / 2) continue;
      const cost = positive[row] ? positiveCost : negativeCost;
      diagonal[row] ||= squaredLength(matrix, row);
      // The root of t + offset + slope·sigmoid(t): Newton's method, which bisects where it would overshoot.
      const offset = margin - diagonal[row] * duals[row];
      const slope = diagonal[row] * cost;
      let low = -offset - slope;
      let high = -offset;
      let t = logOdds[row];
      let share = duals[row] / cost;
      let value = gradient;
      const enough = CLOSE_ENOUGH * Math.abs(gradient);
      for (let step = 0; step < MAX_NEWTON_STEPS && Math.abs(value) > enough; step++) {
        if (value > 0) high = Math.min(high, t);
        else low = Math.max(low, t);
        const next = t - value / (1 + slope * share * (1 - share));
        t = next > low && next < high ? next : (low + high) / 2;
        share = sigmoid(t);
        value = t + offset + slope * share;
      }
      logOdds[row] = t;
      const dual = cost * share;
      addRow(matrix, row, sign * (dual - duals[row]), weights);
      duals[row] = dual;
    }
    if (squaredGradients <= tolerance * tolerance * order.length) return { weights, duals, converged: true };
  }
  return { weights, duals, converged: false };
}

/** A dearer row takes more steps to settle, and where positives are far dearer they are few, so they get more visits. */
function visitsOfEpoch(rows: Int32Array, positive: Uint8Array, costRatio: number): Int32Array {
  const visits = Math.min(MAX_VISITS, Math.max(1, Math.floor(Math.sqrt(costRatio))));
  if (visits === 1) return rows.slice();
  const positives = rows.filter((row) => positive[row]);
  const order = new Int32Array(rows.length + (visits - 1) * positives.length);
  order.set(rows);
  for (let at = rows.length; at < order.length; at += positives.length) order.set(positives, at);
  return order;
}
