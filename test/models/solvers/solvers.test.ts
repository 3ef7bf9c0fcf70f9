import { describe, expect, it } from "vitest";
import { cutoffForRecall, evaluate } from "../../../models/evaluation/metrics.ts";
import { fitLogistic } from "../../../models/solvers/logistic.ts";
import { seededRandom } from "../../../models/solvers/random.ts";
import { solveSvm, svmProblem } from "../../../models/solvers/svm.ts";
import { rowsWhere } from "../../../transforms/matrix/sparse.ts";
import reference from "../../fixtures/small-problem.json" with { type: "json" };
import { dot, sparse } from "../../support/matrices.ts";

const matrix = sparse(reference.rows);
const positive = Uint8Array.from(reference.positive);
const signs = Int8Array.from(positive, (is) => 2 * is - 1);
const all = rowsWhere(matrix.rows);
const objective = (weights, lossOf) =>
  dot(weights, weights) / 2 +
  reference.rows.reduce((sum, row, i) => sum + lossOf(signs[i] * dot(row, weights), i), 0);

describe("against scikit-learn", () => {
  it.each(reference.svm)("the SVM reaches its objective at C = $cost", ({ cost, objective: expected }) => {
    const weights = new Float64Array(matrix.columns);
    const options = { tolerance: 1e-7, maxEpochs: 1e6, random: seededRandom(1) };
    expect(
      solveSvm(svmProblem(matrix, signs), all, cost, new Float64Array(matrix.rows), weights, options),
    ).toBe(true);
    expect(objective(weights, (margin) => cost * Math.max(0, 1 - margin)) / expected).toBeCloseTo(1, 5);
  });

  it.each(reference.logistic)(
    "the logistic regression reaches its objective at C = $cost",
    ({ cost, objective: expected }) => {
      const problem = { matrix, positive, rows: all, positiveCost: 3 * cost, negativeCost: cost };
      const { weights, converged } = fitLogistic(problem, {
        tolerance: 1e-5,
        maxEpochs: 1e6,
        random: seededRandom(1),
      });
      expect(converged).toBe(true);
      expect(
        objective(weights, (margin, i) => cost * (positive[i] ? 3 : 1) * Math.log1p(Math.exp(-margin))) /
          expected,
      ).toBeCloseTo(1, 5);
    },
  );

  it("the metrics agree, ties included", () => {
    const { auc, averagePrecision } = evaluate(
      Float64Array.from(reference.rows, (row) => row[0] + row[1]),
      positive,
      1,
    );
    expect(auc).toBeCloseTo(reference.auc, 12);
    expect(averagePrecision).toBeCloseTo(reference.averagePrecision, 12);
  });
});

describe("metrics", () => {
  const scores = Float64Array.from({ length: 20 }, (_, i) => i);
  const odd = Uint8Array.from(scores, (score) => score % 2);

  it("put recall beside the share flagged", () => {
    expect(cutoffForRecall(scores, odd)).toBe(3);
    expect(evaluate(scores, odd, 15)).toMatchObject({ recall: 0.3, flagged: 0.25, readFor85Recall: 0.85 });
  });

  it("are unknown, not zero, without positives", () => {
    expect(evaluate(scores, new Uint8Array(20), 10)).toMatchObject({ recall: null, auc: null, flagged: 0.5 });
  });
});
