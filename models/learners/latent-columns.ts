import {
  columnFrequencies,
  type Design,
  rowsWhere,
  type SparseMatrix,
  selectColumns,
  sideBySide,
} from "../../transforms/matrix/sparse.ts";
import type { Random } from "../solvers/random.ts";
import { latentSpace } from "./latent.ts";

/** Chosen on rolling-origin splits of the benchmarks' training years. */
const LATENT = { dimensions: 40, shareOfRows: 0.004, textScale: 1.4, categoryScale: 0.8 } as const;

/**
 * Adds the main directions of the common terms and the categories, so that what is learned of one carries over to
 * those that keep it company. They are linear in the other columns, so their weights fold back into those.
 * `plain` starts with the text's columns, and ends with the categories' and a bias.
 */
export function withLatentColumns(
  plain: SparseMatrix,
  { text, categories }: Design,
  random: Random,
): { matrix: SparseMatrix; toPlainWeights(weights: Float64Array): Float32Array } {
  const frequencies = columnFrequencies(text, rowsWhere(text.rows));
  const bias = plain.columns - 1;
  const used = rowsWhere(bias, (column) =>
    column < text.columns
      ? frequencies[column] >= LATENT.shareOfRows * text.rows
      : column >= bias - categories.columns,
  );
  const scales = Float64Array.from(used, (column) =>
    column < text.columns ? LATENT.textScale : LATENT.categoryScale,
  );
  const common = selectColumns(plain, used);
  for (let k = 0; k < common.values.length; k++) common.values[k] *= scales[common.indices[k]];
  const { coordinates, directions } = latentSpace(common, LATENT.dimensions, random);
  return {
    matrix: sideBySide([plain, coordinates]),
    toPlainWeights(weights: Float64Array): Float32Array {
      const folded = weights.slice(0, plain.columns);
      for (const [d, direction] of directions.entries())
        for (let i = 0; i < used.length; i++)
          folded[used[i]] += scales[i] * direction[i] * weights[plain.columns + d];
      return new Float32Array(folded);
    },
  };
}
