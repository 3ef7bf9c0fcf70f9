import { expect, it } from "vitest";
import { fitTree, leafOf, sortedEntries } from "../../../models/solvers/cart.ts";
import { seededRandom, uniform } from "../../../models/solvers/random.ts";
import { denseColumn, rowsWhere, sideBySide } from "../../../transforms/matrix/sparse.ts";

it("takes the split that trying every one finds, and grows until it knows its rows", () => {
  const random = seededRandom("cart");
  const rows = rowsWhere(120);
  const columns = Array.from({ length: 12 }, () =>
    Float32Array.from(rows, () => Math.max(0, Math.floor(8 * uniform(random)) - 3)),
  );
  const classes = rows.map((row) =>
    columns[4][row] + columns[7][row] > 3 ? 2 : Number(uniform(random) < 0.3),
  );
  const impurity = (own) =>
    own.length -
    [0, 1, 2].reduce((sum, label) => sum + own.filter((row) => classes[row] === label).length ** 2, 0) /
      own.length;
  const after = (column, threshold) =>
    impurity(rows.filter((row) => columns[column][row] > threshold)) +
    impurity(rows.filter((row) => columns[column][row] <= threshold));
  const matrix = sideBySide(columns.map(denseColumn));
  const tree = fitTree(sortedEntries(matrix, rows), rows, classes, 3);
  const least = Math.min(
    ...columns.flatMap((_, column) => [0.5, 1.5, 2.5, 3.5].map((threshold) => after(column, threshold))),
  );
  expect(after(tree.split.column, tree.split.threshold)).toBeCloseTo(least, 9);
  expect(rows.map((row) => leafOf(tree, matrix, row).counts.findIndex(Boolean))).toEqual(classes);
});
