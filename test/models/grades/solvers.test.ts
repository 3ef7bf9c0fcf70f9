import { Matrix, solve } from "ml-matrix";
import { expect, it } from "vitest";
import { trainSvm, untrainedSvm } from "../../../models/learners/graded/area-svm.ts";
import { likeliestAreas } from "../../../models/learners/graded/areas.ts";
import { normal, seededRandom } from "../../../models/solvers/random.ts";
import { fitRidge } from "../../../models/solvers/ridge.ts";
import { rowsWhere } from "../../../transforms/matrix/sparse.ts";

const ROWS = 40;
const random = seededRandom("solvers");
const dense = (columns) =>
  Matrix.from1DArray(
    ROWS,
    columns,
    Float32Array.from({ length: ROWS * columns }, () => normal(random) / 2),
  );
const [left, right] = [dense(3), dense(4)];
const sparse = (matrix) => ({
  rows: ROWS,
  columns: matrix.columns,
  starts: rowsWhere(ROWS + 1).map((row) => row * matrix.columns),
  indices: rowsWhere(matrix.size).map((entry) => entry % matrix.columns),
  values: Float32Array.from(matrix.to1DArray()),
});
const blocks = [
  { matrix: sparse(left), scale: 1 },
  { matrix: sparse(right), scale: 0.5 },
];
const joined = new Matrix(
  left.to2DArray().map((row, i) => [...row, ...right.getRow(i).map((value) => value / 2)]),
);

it("ridge regression matches the normal equations, from a cold start or a warm one", () => {
  const targets = Float64Array.from({ length: ROWS }, () => 2 + normal(random));
  const mean = targets.reduce((a, b) => a + b) / ROWS;
  const exact = solve(
    joined
      .transpose()
      .mmul(joined)
      .add(Matrix.eye(7, 7, 2)),
    joined.transpose().mmul(Matrix.columnVector([...targets]).sub(mean)),
  ).to1DArray();
  const problem = { blocks, targets, rows: rowsWhere(ROWS), penalty: 2, tolerance: 1e-8 };
  const part = fitRidge({ ...problem, rows: rowsWhere(ROWS / 2) }, random);
  for (const start of [undefined, part.duals]) {
    const { weights, converged } = fitRidge(problem, random, start);
    expect(converged).toBe(true);
    expect([...weights[0], ...weights[1].map((weight) => 2 * weight)]).toEqual(
      exact.map((weight) => expect.closeTo(weight, 6)),
    );
  }
});

it("the area SVM stops where the gradient of its objective is nought", () => {
  const [COST, AREAS] = [0.3, 3];
  const areas = rowsWhere(ROWS).map((row) => (row % 5 === 0 ? 2 : Number(left.get(row, 0) > 0)));
  const problem = { blocks, areas, areaCount: AREAS, tolerance: 1e-12 };
  const svm = untrainedSvm(problem);
  expect(trainSvm(svm, problem, rowsWhere(ROWS), random)).toBe(true);
  const weights = Matrix.from1DArray(7, AREAS, [
    ...svm.weights[0],
    ...svm.weights[1].map((weight) => 2 * weight),
  ]);
  const pulls = joined
    .mmul(weights)
    .to2DArray()
    .map((margins, row) => {
      const losses = margins.map((margin, area) =>
        area === areas[row] ? 0 : Math.max(0, 1 - margins[areas[row]] + margin),
      );
      return losses.with(areas[row], -losses.reduce((a, b) => a + b));
    });
  const gradient = joined
    .transpose()
    .mmul(new Matrix(pulls))
    .mul(2 * COST)
    .add(weights);
  expect(weights.norm()).toBeGreaterThan(0.5);
  expect(gradient.norm()).toBeLessThan(0.01);
});

it.each([
  [[0.1, 0.9, 0.2], [1]],
  [
    [0.5, -0.2, 0.6],
    [2, 0],
  ],
  [[0, 0, 0], []],
  [[], []],
])("the margins %j give the areas %j", (margins, areas) =>
  expect(likeliestAreas(Float64Array.from(margins))).toEqual(areas),
);
