/** An SVM on tf-idf, categories and a bias, whose IDF comes from the rows that it learns from. */
import {
  addRow,
  allocate,
  columnFrequencies,
  type Design,
  dotRow,
  type SparseMatrix,
} from "../../../transforms/matrix/sparse.ts";
import { fitIdf, idfOfFrequencies, unitScale } from "../../../transforms/matrix/tf-idf.ts";
import { type SvmProblem, svmProblem } from "../../solvers/svm.ts";

export type TextDesign = Pick<Design, "text" | "categories">;

/**
 * A fitted SVM, with its text in dual form. That takes a few bytes a training row, where weights and IDF would
 * take sixteen a bigram.
 */
export interface DualSvm {
  /** Every row that it learned from. */
  rows: Int32Array;
  /** For each of `rows`, dual variable × sign × scale, so that a column's weight needs no other column. */
  coefficients: Float32Array;
  categories: Float32Array;
  bias: number;
}

export interface TextProblem extends SvmProblem {
  rows: Int32Array;
  /** For each of `rows`, what gives its tf-idf unit length. */
  scales: Float64Array;
  idf: Float64Array;
}

export interface PrimalSvm {
  idf: Float64Array;
  /** Already multiplied by the IDF, so that they apply to counts. */
  text: Float64Array;
  categories: Float64Array;
  bias: number;
}

/** The problem for the given rows, which it numbers from zero. */
export function problemOf(
  { text, categories }: TextDesign,
  rows: Int32Array,
  positive: Uint8Array,
): TextProblem {
  const frequencies = columnFrequencies(text, rows);
  const idf = idfOfFrequencies(frequencies, rows.length);
  const bias = categories.columns;
  const columnOf = new Int32Array(text.columns);
  let columns = bias + 1;
  let entries = 0;
  for (let column = 0; column < text.columns; column++) {
    if (frequencies[column] < 2) continue;
    columnOf[column] = columns++;
    entries += frequencies[column];
  }
  for (const row of rows) entries += categories.starts[row + 1] - categories.starts[row] + 1;

  const matrix = allocate(rows.length, columns, entries);
  const { starts, indices, values } = matrix;
  const signs = new Int8Array(rows.length);
  const unshared = new Float64Array(rows.length);
  const scales = new Float64Array(rows.length);
  let next = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const scale = unitScale(text, row, idf);
    scales[i] = scale;
    for (let k = text.starts[row], end = text.starts[row + 1]; k < end; k++) {
      const column = text.indices[k];
      const value = text.values[k] * idf[column] * scale;
      if (columnOf[column] === 0) {
        unshared[i] += value * value;
      } else {
        indices[next] = columnOf[column];
        values[next++] = value;
      }
    }
    for (let k = categories.starts[row], end = categories.starts[row + 1]; k < end; k++) {
      indices[next] = categories.indices[k];
      values[next++] = categories.values[k];
    }
    indices[next] = bias;
    values[next++] = 1;
    starts[i + 1] = next;
    signs[i] = positive[row] ? 1 : -1;
  }
  return { ...svmProblem(matrix, signs, unshared), rows, scales, idf };
}

export function dualOf(
  { categories }: TextDesign,
  { rows, scales }: TextProblem,
  signedDuals: Float32Array,
): DualSvm {
  const weights = new Float64Array(categories.columns);
  for (let i = 0; i < rows.length; i++) addRow(categories, rows[i], signedDuals[i], weights);
  return {
    rows,
    coefficients: signedDuals.map((dual, i) => dual * scales[i]),
    categories: new Float32Array(weights),
    bias: signedDuals.reduce((sum, dual) => sum + dual, 0),
  };
}

/** `text` is the counts that it learned from, or some of their columns. */
export function primalOf(
  text: SparseMatrix,
  svm: DualSvm,
  idf: Float64Array = fitIdf(text, svm.rows),
): PrimalSvm {
  const { rows, coefficients, categories, bias } = svm;
  const weights = new Float64Array(text.columns);
  for (let i = 0; i < rows.length; i++)
    if (coefficients[i] !== 0) addRow(text, rows[i], coefficients[i], weights);
  for (let column = 0; column < text.columns; column++) weights[column] *= idf[column] * idf[column];
  return { idf, text: weights, categories: new Float64Array(categories), bias };
}

export function decisionValue(svm: PrimalSvm, { text, categories }: TextDesign, row: number): number {
  const { starts, indices, values } = text;
  const { text: weights, idf } = svm;
  let sum = 0;
  let squares = 0;
  for (let k = starts[row], end = starts[row + 1]; k < end; k++) {
    const weighted = values[k] * idf[indices[k]];
    squares += weighted * weighted;
    sum += values[k] * weights[indices[k]];
  }
  return (squares > 0 ? sum / Math.sqrt(squares) : 0) + dotRow(categories, row, svm.categories) + svm.bias;
}
