/** Mixes a prior's log-odds with a new model's, in the proportion that held-out positives support. */

import { logit } from "../evaluation/calibration.ts";
import { placements } from "../evaluation/metrics.ts";
import { sigmoid } from "../solvers/logistic.ts";
import { mean } from "../statistics/summaries.ts";

/** The blend's log-odds are `prior` times the prior's, plus `own` times the new model's, plus `offset`. */
export interface Blend {
  prior: number;
  own: number;
  offset: number;
}

const STEPS = 20;
/**
 * A few positives can make any weight look best by luck. So a step away from the prior must gain more AUC than the
 * gain's standard error, and also this much times the step's square, over the number of positives.
 * Chosen on six label sets of 2012–2014, judged on 2015–2018.
 */
const CAUTION = 3;

/** `weight` is the prior's share, from 0 to 1, once both are on one scale. That scale is the prior's. */
export function chooseBlend(
  priorScores: Float64Array,
  heldOutScores: Float64Array,
  positive: Uint8Array,
): { blend: Blend; weight: number } {
  const [prior, own] = [priorScores.map(logit), heldOutScores.map(logit)];
  const [ofPrior, ofOwn] = [momentsOf(prior), momentsOf(own)];
  if (ofPrior.deviation === 0) return { blend: { prior: 0, own: 1, offset: 0 }, weight: 0 };
  const stretch = ofOwn.deviation > 0 ? ofPrior.deviation / ofOwn.deviation : 0;
  const blendAt = (weight: number): Blend => ({
    prior: weight,
    own: (1 - weight) * stretch,
    offset: (1 - weight) * (ofPrior.mean - stretch * ofOwn.mean),
  });
  const before = placements(prior, positive);
  const trials = Array.from({ length: STEPS + 1 }, (_, step) => {
    const ownShare = step / STEPS;
    const weight = (STEPS - step) / STEPS;
    const blend = blendAt(weight);
    const mixed = prior.map((logOdds, row) => blend.prior * logOdds + blend.own * own[row]);
    const gain = momentsOf(placements(mixed, positive).map((placement, i) => placement - before[i]));
    const doubt = gain.deviation / Math.sqrt(before.length) + (CAUTION * ownShare * ownShare) / before.length;
    return { blend, weight, merit: gain.mean - doubt };
  });
  const { blend, weight } = trials.reduce((best, trial) => (trial.merit > best.merit ? trial : best));
  return { blend, weight };
}

export function blended(blend: Blend, priorScores: Float64Array, ownScores: Float64Array): Float64Array {
  return priorScores.map((score, row) =>
    sigmoid(blend.prior * logit(score) + blend.own * logit(ownScores[row]) + blend.offset),
  );
}

function momentsOf(values: Float64Array): { mean: number; deviation: number } {
  const centre = mean([...values]);
  const squares = values.reduce((sum, value) => sum + (value - centre) * (value - centre), 0);
  const isConstant = values.every((value) => value === values[0]);
  return { mean: centre, deviation: isConstant ? 0 : Math.sqrt(squares / values.length) };
}
