/** The directions in which rows vary most, found without labels by subspace iteration (Halko and others, 2011). */
import { addRow, allocate, dotRow, type SparseMatrix } from "../../transforms/matrix/sparse.ts";
import { normal, type Random } from "../solvers/random.ts";

export interface LatentSpace {
  /** Each row's place along each direction. */
  coordinates: SparseMatrix;
  /** Orthonormal, each with a value for every column. */
  directions: Float64Array[];
}

const ITERATIONS = 2;
/** The main directions show in so many rows, evenly spread, as well as in more. */
const ENOUGH_ROWS = 4000;
/** Less than this of a direction's length is rounding error: the rows have no more directions to give. */
const EXHAUSTED = 1e-9;

export function latentSpace(matrix: SparseMatrix, dimensions: number, random: Random): LatentSpace {
  const { rows, columns } = matrix;
  const stride = Math.ceil(rows / ENOUGH_ROWS);
  let directions: Float64Array[] = Array.from({ length: dimensions }, () =>
    new Float64Array(columns).map(() => normal(random)),
  );
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    directions = orthonormal(
      directions.map((direction) => {
        const stretched = new Float64Array(columns);
        for (let row = 0; row < rows; row += stride)
          addRow(matrix, row, dotRow(matrix, row, direction), stretched);
        return stretched;
      }),
    );
  }
  const width = directions.length;
  const coordinates = allocate(rows, width, rows * width);
  for (let row = 0; row < rows; row++) coordinates.starts[row + 1] = (row + 1) * width;
  for (const [d, direction] of directions.entries()) {
    for (let row = 0; row < rows; row++) {
      coordinates.indices[row * width + d] = d;
      coordinates.values[row * width + d] = dotRow(matrix, row, direction);
    }
  }
  return { coordinates, directions };
}

/** By modified Gram–Schmidt, in place. */
function orthonormal(vectors: readonly Float64Array[]): Float64Array[] {
  const basis: Float64Array[] = [];
  for (const vector of vectors) {
    const before = Math.sqrt(dot(vector, vector));
    for (const unit of basis) {
      const along = dot(vector, unit);
      for (let i = 0; i < vector.length; i++) vector[i] -= along * unit[i];
    }
    const length = Math.sqrt(dot(vector, vector));
    if (length > EXHAUSTED * before) basis.push(vector.map((value) => value / length));
  }
  return basis;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}
