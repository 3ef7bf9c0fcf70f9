import { describe, expect, it } from "vitest";
import { voteShareBounds } from "../../../models/learners/rocchio-svm/bootstrap.ts";
import { COSTS, costSearch } from "../../../models/learners/rocchio-svm/cost-search.ts";
import { fitMember } from "../../../models/learners/rocchio-svm/iterated-svm.ts";
import { negativesByCategory, negativesByText } from "../../../models/learners/rocchio-svm/rocchio.ts";
import { decisionValue, dualOf, primalOf, problemOf } from "../../../models/learners/rocchio-svm/text-svm.ts";
import {
  assembleTwoStep,
  prepareTwoStep,
  twoStepContributions,
  voteShares,
} from "../../../models/learners/rocchio-svm/two-step.ts";
import { seededRandom, uniform } from "../../../models/solvers/random.ts";
import { solveSvm, svmProblem } from "../../../models/solvers/svm.ts";
import { dotRow, rowsWhere, sideBySide } from "../../../transforms/matrix/sparse.ts";
import { fitIdf, tfIdf } from "../../../transforms/matrix/tf-idf.ts";
import { sparse } from "../../support/matrices.ts";

describe("reliable negatives", () => {
  it("by text lie nearer the potential negatives than the positives", () => {
    const counts = sparse([
      [3, 1, 0, 0],
      [1, 3, 0, 0],
      [0, 0, 0, 0],
      [2, 2, 0, 0],
      [0, 0, 2, 1],
      [0, 0, 1, 2],
      [0, 1, 3, 3],
      [0, 0, 0, 0],
    ]);
    expect([...negativesByText(counts, Uint8Array.of(1, 1, 1, 0, 0, 0, 0, 0))]).toEqual([4, 5, 6]);
  });

  it("by category count a one-hot difference as one, not two", () => {
    // The third positive sets ω to 1. Row 3 differs from the median only in its one-hot feature.
    const matrix = sparse([
      [1, 0, 0, 0],
      [1, 0, 0, 0],
      [1, 0, 1, 0],
      [0, 1, 0, 0],
    ]);
    const positive = Uint8Array.of(1, 1, 1, 0);
    expect([...negativesByCategory(matrix, [true, true, false, false], positive)]).toEqual([]);
    expect([...negativesByCategory(matrix, [false, false, false, false], positive)]).toEqual([3]);
  });

  it("come from a quantile where one odd positive leaves none, unless the appendix is to be replicated", () => {
    const rows = [...Array(19).fill([1, 0, 0]), [0, 0, 1], ...Array(30).fill([1, 4, 0])];
    const input = {
      design: { text: sparse(rows), categories: sparse(rows.map(() => [])) },
      oneHot: [],
      positive: Uint8Array.from(rows, (_, row) => Number(row < 20)),
      seed: 1,
    };
    expect(prepareTwoStep({ ...input, replicate: false })).toMatchObject({
      quantile: 0.99,
      counts: { both: 30 },
    });
    expect(() => prepareTwoStep({ ...input, replicate: true })).toThrow(/Too few.*--replicate/);
  });

  it("that are too few stop training with the cause", () => {
    const design = {
      text: sparse([
        [1, 0],
        [0, 1],
        [1, 1],
      ]),
      categories: sparse([[], [], []]),
    };
    expect(() =>
      prepareTwoStep({ design, oneHot: [], positive: Uint8Array.of(1, 1, 0), seed: 1, replicate: true }),
    ).toThrow(/Too few reliable negatives: 0 by text.*farthest positive/);
  });
});

describe("the SVM on text", () => {
  it("gives the same decisions with twin and unshared columns folded away", () => {
    const random = seededRandom(3);
    const counts = Array.from({ length: 40 }, () =>
      Array.from({ length: 60 }, (_, column) => Number(uniform(random) < (column < 10 ? 0.4 : 0.03))),
    );
    const design = {
      text: sparse(counts.map((row) => [...row, ...row.slice(0, 5)])),
      categories: sparse(counts.map((_, i) => [i % 2, Number(i % 3 === 0)])),
    };
    const positive = Uint8Array.from(counts, (row) => row[0]);
    const rows = rowsWhere(30);
    const solve = (problem) => {
      const solution = { duals: new Float64Array(40), weights: new Float64Array(problem.matrix.columns) };
      solveSvm(problem, rows, 1, solution.duals, solution.weights, {
        tolerance: 1e-8,
        maxEpochs: 1e5,
        random,
      });
      return solution;
    };
    const plain = sideBySide([
      tfIdf(design.text, fitIdf(design.text, rows)),
      design.categories,
      sparse(counts.map(() => [1])),
    ]);
    const { weights } = solve(
      svmProblem(
        plain,
        Int8Array.from(positive, (is) => 2 * is - 1),
      ),
    );
    const folded = problemOf(design, rows, positive);
    const { duals } = solve(folded);
    const signedDuals = Float32Array.from(rows, (row) => duals[row] * folded.signs[row]);
    const svm = primalOf(design.text, dualOf(design, folded, signedDuals));

    expect(folded.matrix.columns).toBeLessThan(plain.columns - 15);
    for (let row = 0; row < 40; row++)
      expect(decisionValue(svm, design, row)).toBeCloseTo(dotRow(plain, row, weights), 4);
  });

  it("finds the C that trying every one on every fold would, wherever its search begins", () => {
    const random = seededRandom(5);
    const signs = Int8Array.from({ length: 60 }, (_, i) => (i % 3 === 0 ? 1 : -1));
    const problemAt = (gap) => svmProblem(sparse(Array.from(signs, (sign) => [sign * gap, 1])), signs);
    const search = costSearch(60, random);
    expect([0.1, 10, 0.1].map((gap) => search(problemAt(gap)).cost)).toEqual([10, 0.01, 10]);
  });

  it("takes the smallest C among those of best accuracy, from 13", () => {
    const costAt = (gap) => {
      const signs = Int8Array.from({ length: 60 }, (_, i) => (i % 3 === 0 ? 1 : -1));
      return costSearch(
        60,
        seededRandom(1),
      )(svmProblem(sparse(Array.from(signs, (sign) => [sign * gap, 1])), signs)).cost;
    };
    expect(COSTS).toHaveLength(13);
    expect([costAt(10), costAt(0.1)]).toEqual([0.01, 10]);
  });
});

describe("a member of the ensemble", () => {
  const task = (positives, unlabelled, reliable) => ({
    text: sparse([...positives, ...unlabelled]),
    categories: sparse([...positives, ...unlabelled].map(() => [])),
    positive: Uint8Array.from([...positives.map(() => 1), ...unlabelled.map(() => 0)]),
    reliableNegatives: rowsWhere(reliable).map((i) => positives.length + i),
    seed: 1,
  });
  const copies = (count, row) => Array.from({ length: count }, () => row);

  it("adds negatives until none is found, holding out a fifth of the positives", () => {
    const member = fitMember(task(copies(20, [1, 0]), [...copies(30, [0, 1]), ...copies(5, [1, 0])], 10), 0);
    expect(member).toMatchObject({ iterations: 2, metRecall: true });
    expect(member.rows).toHaveLength(16 + 30);
  });

  it("judges a row by its own columns as it would by all of them", () => {
    const whole = task(copies(20, [0, 2, 1, 0, 1]), copies(30, [3, 0, 1, 1, 0]), 10);
    const member = fitMember(whole, 0);
    const svm = primalOf(whole.text, member);
    const model = assembleTwoStep(whole, [member], 1);
    const alone = task([[0, 1, 0, 0, 3]], [], 0);
    const contributions = twoStepContributions(model, alone)(0);
    expect(contributions.map(({ column }) => column)).toEqual([1, 4]);
    expect(contributions.reduce((sum, { effect }) => sum + effect, svm.bias)).toBeCloseTo(
      decisionValue(svm, alone, 0),
      10,
    );
    expect([...voteShares(model, alone), ...voteShares(model, task([], [[1, 0, 0, 1, 0]], 0))]).toEqual([
      1, 0,
    ]);
  });

  it("keeps the first iteration, and says so, when that already misses the validation positives", () => {
    const unlike = Array.from({ length: 10 }, (_, i) =>
      Array.from({ length: 11 }, (_, column) => Number(column === i)),
    );
    const mixed = Array.from({ length: 40 }, (_, i) => unlike[i % 10]);
    expect(fitMember(task(unlike, mixed, 40), 0)).toMatchObject({ iterations: 1, metRecall: false });
  });
});

it("bounds vote shares within one vote of the binomial's 1% quantile", () => {
  const bounds = voteShareBounds(100, 1);
  for (const [votes, quantile] of [
    [7, 2],
    [11, 4],
    [41, 30],
  ])
    expect(Math.abs(Math.round(100 * bounds[votes]) - quantile)).toBeLessThanOrEqual(1);
  expect(bounds.findIndex((bound) => bound >= 0.5)).toBe(61);
});
