import type { ImpactCell } from "../../../models/learners/impact.ts";
import { sigmoid } from "../../../models/solvers/logistic.ts";
import type { Effect } from "../../../transforms/digest/reasons.ts";
import {
  encodeImpact,
  type ImpactEncoder,
  impactColumnNames,
  impactMatrix,
} from "../../../transforms/features/impact-features.ts";
import { dotRow, type SparseMatrix } from "../../../transforms/matrix/sparse.ts";
import type { Document } from "../../../transforms/records/records.ts";

export interface ImpactModel {
  encoder: ImpactEncoder;
  cell: ImpactCell;
  weights: Float32Array;
}

export function idsWithImpact(hits: ReadonlyMap<string, number>, threshold: number): Set<string> {
  return new Set([...hits].flatMap(([id, count]) => (count > threshold ? id : [])));
}

export function impactScores(model: ImpactModel, documents: readonly Document[]): Float64Array {
  return scoreMatrix(model, impactMatrix(encodeImpact(model.encoder, documents), model.cell.features));
}

export function scoreMatrix({ weights }: ImpactModel, matrix: SparseMatrix): Float64Array {
  const exact = new Float64Array(weights);
  return new Float64Array(matrix.rows).map((_, row) => sigmoid(dotRow(matrix, row, exact)));
}

export function impactEffects(
  { encoder, cell, weights }: ImpactModel,
  documents: readonly Document[],
): (row: number) => Effect[] {
  const { starts, indices, values } = impactMatrix(encodeImpact(encoder, documents), cell.features);
  const names = impactColumnNames(encoder, cell.features);
  // Each row ends in the constant.
  return (row) =>
    Array.from(indices.subarray(starts[row], starts[row + 1] - 1), (column, i) => ({
      feature: names[column],
      effect: values[starts[row] + i] * weights[column],
    }));
}
