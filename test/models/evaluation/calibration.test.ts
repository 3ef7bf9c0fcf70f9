import { describe, expect, it } from "vitest";
import { calibrate, cutoffAt, probabilityAt } from "../../../models/evaluation/calibration.ts";
import { evaluate } from "../../../models/evaluation/metrics.ts";
import { latentSpace } from "../../../models/learners/latent.ts";
import { sigmoid } from "../../../models/solvers/logistic.ts";
import { normal, seededRandom, uniform } from "../../../models/solvers/random.ts";
import { mean } from "../../../models/statistics/summaries.ts";
import { dot, sparse } from "../../support/matrices.ts";

describe.each([0.3, 0.8])("with %f of positives labelled, over 40 samples", (shown) => {
  const chanceAt = (logOdds) => sigmoid(6 * logOdds - 5);
  const count = (marks) => marks.reduce((sum, is) => sum + is, 0);
  const samples = Array.from({ length: 40 }, (_, seed) => {
    const random = seededRandom("calibration test", shown, seed);
    const logOdds = Float64Array.from({ length: 5000 }, () => normal(random));
    const truth = Uint8Array.from(logOdds, (each) => uniform(random) < chanceAt(each));
    const positive = truth.map((is) => is && uniform(random) < shown);
    const scores = logOdds.map(sigmoid);
    const hidden = (count(truth) - count(positive)) / (truth.length - count(positive));
    return { truth, scores, hidden, calibration: calibrate(scores, positive, seed) };
  });
  const expectClose = (estimates, truths, error) => {
    const covered = estimates.filter(
      ({ low, high }, i) => low - 0.001 <= truths[i] && truths[i] <= high + 0.001,
    );
    expect(covered.length).toBeGreaterThanOrEqual(32);
    expect(mean(estimates.map(({ estimate }, i) => Math.abs(estimate - truths[i])))).toBeLessThan(error);
  };

  it("finds the share that is hidden", () =>
    expectClose(
      samples.map(({ calibration }) => calibration.hiddenShare),
      samples.map(({ hidden }) => hidden),
      0.03,
    ));

  it.each([-1, 0.6, 1, 1.5])("gives the chance of being a positive at log-odds %f", (at) =>
    expectClose(
      samples.map(({ calibration }) => probabilityAt(calibration, sigmoid(at))),
      samples.map(() => chanceAt(at)),
      0.12,
    ),
  );

  it("cuts for a recall of all positives, and for a share to read", () => {
    const [{ scores, truth, calibration }] = samples;
    expect(evaluate(scores, truth, cutoffAt(calibration, "recall", 0.7)).recall).toBeCloseTo(0.7, 1);
    expect(evaluate(scores, truth, cutoffAt(calibration, "flagged", 0.1)).flagged).toBeCloseTo(0.1, 2);
    expect(cutoffAt(calibration, "flagged", 3)).toBe(0);
  });
});

it.each([
  ["equal", [0.5, 0.5, 0.5, 0.5]],
  ["certain", [1, 1, 0, 0]],
  ["backwards", [0.1, 0.2, 0.8, 0.9]],
])("probabilities stay within 0 and 1 when scores are %s", (_, scores) => {
  const calibration = calibrate(Float64Array.from(scores), Uint8Array.of(1, 1, 0, 0), 1);
  const estimates = [
    calibration.hiddenShare,
    ...[0, 0.5, 1].map((score) => probabilityAt(calibration, score)),
  ];
  for (const { low, estimate, high } of estimates)
    expect([0 <= low, low <= estimate, estimate <= high, high <= 1]).toEqual(Array(4).fill(true));
});

it("a latent space of rows that span two directions has two, and keeps their dot products", () => {
  const rows = [
    [1, 2, 0, 1],
    [0, 1, 3, 0],
    [1, 3, 3, 1],
    [2, 4, 0, 2],
  ];
  const { coordinates, directions } = latentSpace(sparse(rows), 3, seededRandom(1));
  expect(directions).toHaveLength(2);
  const placeOf = (row) => coordinates.values.slice(2 * row, 2 * row + 2);
  expect(dot(placeOf(0), placeOf(2))).toBeCloseTo(dot(rows[0], rows[2]), 4);
});
