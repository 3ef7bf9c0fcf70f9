/** Step one of the two-step method: reliable negatives (Zubek, Dasgupta and Doyle 2020, appendix A.3). */
import {
  addRow,
  columnFrequencies,
  dotRow,
  rowsWhere,
  type SparseMatrix,
} from "../../../transforms/matrix/sparse.ts";
import { fitIdf, tfIdf } from "../../../transforms/matrix/tf-idf.ts";

/** The distance of any row from some centre. */
type Distance = (row: number) => number;

const ALPHA = 16;
const BETA = 4;

/** Cosine-Rocchio on tf-idf. */
export function negativesByText(counts: SparseMatrix, positive: Uint8Array, quantile = 1): Int32Array {
  const matrix = tfIdf(counts, fitIdf(counts, rowsWhere(counts.rows)));
  const centroid = (rows: Int32Array): Float64Array => {
    const mean = new Float64Array(matrix.columns);
    for (const row of rows) addRow(matrix, row, 1 / rows.length, mean);
    return mean;
  };
  const cosineFrom = (centre: Float64Array): Distance => {
    const length = Math.sqrt(centre.reduce((sum, x) => sum + x * x, 0));
    return (row) => 1 - dotRow(matrix, row, centre) / length;
  };
  const pushedFrom = (own: Float64Array, other: Float64Array): Float64Array =>
    own.map((x, column) => ALPHA * x - BETA * other[column]);

  const ofPositives = centroid(rowsWhere(matrix.rows, (row) => positive[row] === 1));
  const fromPositives = cosineFrom(ofPositives);
  // A positive without text would be the farthest of all, and leave no row beyond it.
  const hasText = (row: number): boolean => matrix.starts[row + 1] > matrix.starts[row];
  const potential = beyondPositives(
    (row) => (positive[row] && !hasText(row) ? 0 : fromPositives(row)),
    positive,
    quantile,
  );
  if (potential.length === 0) return potential;
  const ofPotential = centroid(potential);
  return nearer(
    cosineFrom(pushedFrom(ofPotential, ofPositives)),
    cosineFrom(pushedFrom(ofPositives, ofPotential)),
    positive,
  );
}

/** Manhattan distance from medians. One-hot columns count half, so that any one difference counts one. */
export function negativesByCategory(
  matrix: SparseMatrix,
  oneHot: readonly boolean[],
  positive: Uint8Array,
  quantile = 1,
): Int32Array {
  const manhattanFromMedian = (rows: Int32Array): Distance => {
    const frequencies = columnFrequencies(matrix, rows);
    const changes = new Float64Array(matrix.columns);
    let ofEmptyRow = 0;
    for (let column = 0; column < matrix.columns; column++) {
      const weight = oneHot[column] ? 0.5 : 1;
      const median = (Math.sign(2 * frequencies[column] - rows.length) + 1) / 2;
      ofEmptyRow += weight * median;
      changes[column] = weight * (1 - 2 * median);
    }
    return (row) => ofEmptyRow + dotRow(matrix, row, changes);
  };
  const fromPositives = manhattanFromMedian(rowsWhere(matrix.rows, (row) => positive[row] === 1));
  const potential = beyondPositives(fromPositives, positive, quantile);
  return potential.length === 0 ? potential : nearer(manhattanFromMedian(potential), fromPositives, positive);
}

/** The unlabelled rows beyond ω. In the appendix that is the farthest positive's distance: the quantile 1. */
function beyondPositives(distance: Distance, positive: Uint8Array, quantile: number): Int32Array {
  const positives = rowsWhere(positive.length, (row) => positive[row] === 1);
  const distances = Float64Array.from(positives, distance).sort();
  const omega = distances[Math.floor(quantile * (distances.length - 1))];
  return rowsWhere(positive.length, (row) => !positive[row] && distance(row) > omega);
}

function nearer(toNegatives: Distance, toPositives: Distance, positive: Uint8Array): Int32Array {
  return rowsWhere(positive.length, (row) => !positive[row] && toNegatives(row) < toPositives(row));
}
