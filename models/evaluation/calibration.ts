/**
 * What a score means, from held-out scores and the known positives alone. If positives are labelled
 * at random (Elkan and Noto, 2008), then
 *
 *     P(labelled | score) = plateau · sigmoid(slope · logit(score) + intercept)
 *
 * where the plateau is the share of positives that are labelled, times the share of the very best rows that
 * are positives. The data can give only that product. The second factor is surely near 1 when known positives
 * sit on the plateau, so its prior runs from their mean height on the curve up to 1.
 */
import { sigmoid } from "../solvers/logistic.ts";
import { normal, type Random, seededRandom, uniform } from "../solvers/random.ts";
import { type Interval, mean, percentileInterval } from "../statistics/summaries.ts";

/** With its 95% interval. */
export interface Estimate extends Interval {
  estimate: number;
}

export interface Calibration {
  /** The share of unlabelled training rows that are positives. */
  hiddenShare: Estimate;
  /** Evenly spaced, the lowest first. */
  steps: Step[];
}

/** At one score: the shares of held-out rows and positives from there up, and the chance of being a positive. */
export interface Step extends Estimate {
  logOdds: number;
  flagged: number;
  recall: number;
}

interface Bin {
  logOdds: number;
  rows: number;
  positives: number;
}

interface Curve {
  plateau: number;
  slope: number;
  intercept: number;
}

/** `ceiling` is the share of the very best rows that are positives. */
interface Draw extends Curve {
  ceiling: number;
}

/** The best curve under one plateau, with the Fisher information of its slope and intercept. */
interface Fit extends Curve {
  logPosterior: number;
  information: [slope: number, both: number, intercept: number];
}

const BINS = 40;
const PLATEAUS = 80;
const DRAWS = 1000;
/** A normal prior with a deviation of 10, which only keeps separable data from infinite slopes. */
const PRIOR_PRECISION = 0.01;
/** That the very best rows are all positives. */
const CHANCE_OF_PURE = 0.25;
const MAX_SCORING_STEPS = 100;
const SETTLED = 1e-4;
const WIDEST_LOG_ODDS = 30;

/** Where every row is labelled, no positives are hidden, so the plateau is 1. */
export function calibrate(
  heldOutScores: Float64Array,
  positive: Uint8Array,
  seed: number,
  isFullyLabelled = false,
): Calibration {
  const { edges, bins } = binned(heldOutScores, positive);
  const positives = bins.reduce((sum, bin) => sum + bin.positives, 0);
  const random = seededRandom(seed, "calibration");
  const fits = isFullyLabelled
    ? [fitCurve(bins, { plateau: 1, slope: 0, intercept: 0 })]
    : fitsByPlateau(bins, positives / positive.length);
  const draws = drawCurves(fits, random).map((curve): Draw => {
    const meanHeight =
      bins.reduce((sum, bin) => sum + bin.positives * heightAt(curve, bin.logOdds), 0) / positives;
    const least = Math.max(meanHeight, curve.plateau);
    return { ...curve, ceiling: Math.min(1, least + ((1 - least) * uniform(random)) / (1 - CHANCE_OF_PURE)) };
  });
  const shareFrom = (step: number, count: "rows" | "positives", total: number): number =>
    rounded(bins.slice(step).reduce((sum, bin) => sum + bin[count], 0) / total);
  return {
    hiddenShare: summary(draws, ({ plateau }, ceiling) =>
      Math.min(1, (positives * (ceiling / plateau - 1)) / (positive.length - positives)),
    ),
    steps: edges.map((logOdds, step) => ({
      logOdds: rounded(logOdds),
      flagged: shareFrom(step, "rows", positive.length),
      recall: shareFrom(step, "positives", positives),
      ...summary(draws, (curve, ceiling) => ceiling * heightAt(curve, logOdds)),
    })),
  };
}

/** The chance that a row with this score is a positive, labelled or not. */
export function probabilityAt({ steps }: Calibration, score: number): Estimate {
  const logOdds = logit(score);
  const read = between(steps, (step) => step.logOdds - logOdds);
  return { estimate: rounded(read("estimate")), low: rounded(read("low")), high: rounded(read("high")) };
}

/** The score from which that share of held-out rows, or of held-out positives, is kept. */
export function cutoffAt({ steps }: Calibration, measure: "flagged" | "recall", share: number): number {
  return share >= 1 ? 0 : sigmoid(between(steps, (step) => share - step[measure])("logOdds"));
}

/** Interpolates where a rising `excess` passes zero. Beyond either end, the end holds. */
function between(steps: readonly Step[], excess: (step: Step) => number): (field: keyof Step) => number {
  const place = steps.findIndex((step) => excess(step) > 0);
  const [below, above] = place > 0 ? [steps[place - 1], steps[place]] : Array(2).fill(steps.at(place));
  const along = place > 0 ? excess(below) / (excess(below) - excess(above)) : 0;
  return (field) => below[field] + along * (above[field] - below[field]);
}

function binned(scores: Float64Array, positive: Uint8Array): { edges: number[]; bins: Bin[] } {
  const logOdds = scores.map(logit);
  const lowest = logOdds.reduce((a, b) => Math.min(a, b));
  const width = (logOdds.reduce((a, b) => Math.max(a, b)) - lowest + SETTLED) / BINS;
  const bins = Array.from(
    { length: BINS },
    (_, i): Bin => ({ logOdds: lowest + (i + 0.5) * width, rows: 0, positives: 0 }),
  );
  for (let row = 0; row < scores.length; row++) {
    const bin = bins[Math.floor((logOdds[row] - lowest) / width)];
    bin.rows++;
    bin.positives += positive[row];
  }
  return { edges: Array.from({ length: BINS + 1 }, (_, i) => lowest + i * width), bins };
}

/** From a plateau of 1 down to the share of all rows that are labelled, each fit starting from the last. */
function fitsByPlateau(bins: readonly Bin[], labelledShare: number): Fit[] {
  const fits: Fit[] = [];
  for (let i = 0.5; i < PLATEAUS; i++) {
    const plateau = Math.exp((Math.log(labelledShare) * i) / PLATEAUS);
    fits.push(fitCurve(bins, { slope: 0, intercept: 0, ...fits.at(-1), plateau }));
  }
  return fits;
}

/** By Fisher scoring. */
function fitCurve(bins: readonly Bin[], { plateau, slope, intercept }: Curve): Fit {
  for (let step = 1; ; step++) {
    let [bySlope, byIntercept] = [-PRIOR_PRECISION * slope, -PRIOR_PRECISION * intercept];
    let [a, b, c] = [PRIOR_PRECISION, 0, PRIOR_PRECISION];
    // Plateaus are spaced by ratio, so an even prior weighs each by its size.
    let logPosterior = Math.log(plateau) + (bySlope * slope + byIntercept * intercept) / 2;
    for (const { logOdds, rows, positives } of bins) {
      const height = sigmoid(slope * logOdds + intercept);
      const chance = Math.min(plateau * height, 1 - Number.EPSILON);
      const leverage = (1 - height) / (1 - chance);
      const weight = rows * chance * (1 - height) * leverage;
      bySlope += (positives - rows * chance) * leverage * logOdds;
      byIntercept += (positives - rows * chance) * leverage;
      [a, b, c] = [a + weight * logOdds * logOdds, b + weight * logOdds, c + weight];
      logPosterior += (positives && positives * Math.log(chance)) + (rows - positives) * Math.log(1 - chance);
    }
    const moves = [c * bySlope - b * byIntercept, a * byIntercept - b * bySlope].map(
      (move) => move / (a * c - b * b),
    );
    const length = Math.max(...moves.map(Math.abs));
    if (length < SETTLED || step === MAX_SCORING_STEPS)
      return { plateau, slope, intercept, logPosterior, information: [a, b, c] };
    slope += moves[0] / Math.max(1, length);
    intercept += moves[1] / Math.max(1, length);
  }
}

/** Each plateau as often as its posterior says, with a slope and intercept from the normal around its fit. */
function drawCurves(fits: readonly Fit[], random: Random): Curve[] {
  const best = Math.max(...fits.map(({ logPosterior }) => logPosterior));
  const weights = fits.map(({ logPosterior }) => Math.exp(logPosterior - best));
  const total = weights.reduce((a, b) => a + b);
  const draws: Curve[] = [];
  let due = 0;
  for (const [
    i,
    {
      plateau,
      slope,
      intercept,
      information: [a, b, c],
    },
  ] of fits.entries()) {
    for (due += (DRAWS * weights[i]) / total; draws.length < Math.round(due); ) {
      const tilt = normal(random) / Math.sqrt(a - (b * b) / c);
      draws.push({
        plateau,
        slope: slope + tilt,
        intercept: intercept - (tilt * b) / c + normal(random) / Math.sqrt(c),
      });
    }
  }
  return draws;
}

function heightAt({ slope, intercept }: Curve, logOdds: number): number {
  return sigmoid(slope * logOdds + intercept);
}

/** The upper end holds even if the ceiling is 1, which the data can never rule out. */
function summary(draws: readonly Draw[], quantity: (curve: Curve, ceiling: number) => number): Estimate {
  const values = draws.map((draw) => quantity(draw, draw.ceiling));
  const { low } = percentileInterval(values);
  const { high } = percentileInterval(draws.map((draw) => quantity(draw, 1)));
  return { estimate: rounded(mean(values)), low: rounded(low), high: rounded(high) };
}

/** Kept finite, as a score may be exactly 0 or 1. */
export function logit(score: number): number {
  return Math.min(Math.max(Math.log(score / (1 - score)), -WIDEST_LOG_ODDS), WIDEST_LOG_ODDS);
}

function rounded(value: number): number {
  return Math.round(value * 10_000) / 10_000;
}
