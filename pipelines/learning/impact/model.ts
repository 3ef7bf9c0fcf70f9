import type { ImpactCell } from "../../../models/learners/impact.ts";
import { sigmoid } from "../../../models/solvers/logistic.ts";
import type { Effect } from "../../../transforms/features/effects.ts";
import {
  encodeImpact,
  type ImpactEncoder,
  impactCauses,
  impactMatrix,
} from "../../../transforms/features/impact-features.ts";
import { dotRow, type SparseMatrix } from "../../../transforms/matrix/sparse.ts";
import type { LemmatisedDocument } from "../../../transforms/records/records.ts";
import type { Model } from "../model.ts";

export interface StoredImpact {
  encoder: ImpactEncoder;
  cell: ImpactCell;
  weights: Float32Array;
}

export function idsWithImpact(hits: ReadonlyMap<string, number>, threshold: number): Set<string> {
  return new Set([...hits].flatMap(([id, count]) => (count > threshold ? id : [])));
}

export function impactModel(stored: StoredImpact): Model {
  const matrixOf = (documents: readonly LemmatisedDocument[]): SparseMatrix =>
    impactMatrix(encodeImpact(stored.encoder, documents), stored.cell.features);
  return {
    scores: (documents) => scoreMatrix(stored, matrixOf(documents)),
    effects: (documents) => effectsIn(stored, matrixOf(documents)),
  };
}

export function scoreMatrix({ weights }: StoredImpact, matrix: SparseMatrix): Float64Array {
  const exact = new Float64Array(weights);
  return new Float64Array(matrix.rows).map((_, row) => sigmoid(dotRow(matrix, row, exact)));
}

function effectsIn(
  { encoder, cell, weights }: StoredImpact,
  { starts, indices, values }: SparseMatrix,
): (row: number) => Effect[] {
  const causes = impactCauses(encoder, cell.features);
  // Each row ends in the constant.
  return (row) =>
    Array.from(indices.subarray(starts[row], starts[row + 1] - 1), (column, i) => ({
      ...causes[column],
      effect: values[starts[row] + i] * weights[column],
    }));
}
