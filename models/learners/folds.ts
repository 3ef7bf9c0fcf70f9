/** Cross-validation in runs of time, so that near-copies seldom straddle two folds. */
import { type Design, mapBlocks, rowsWhere, selectRows } from "../../transforms/matrix/sparse.ts";
import type { HeldOut, Learner, TrainingSet } from "./learner.ts";

const FOLDS = 5;

/** Each row's fold. Every fold has its share of each class, so there are fewer than five where a class is that small. */
export function foldsInOrder(positive: Uint8Array): { folds: number; foldOf: Uint8Array } {
  const positives = positive.reduce((sum, is) => sum + is, 0);
  const totals = [positive.length - positives, positives];
  const folds = Math.min(FOLDS, ...totals);
  const seen = [0, 0];
  return { folds, foldOf: positive.map((is) => Math.floor((seen[is]++ * folds) / totals[is])) };
}

/** Scores every row by a fit of the other folds. */
export async function crossValidate(learner: Learner, input: TrainingSet): Promise<HeldOut> {
  const { design, positive, runner } = input;
  const { folds, foldOf } = foldsInOrder(positive);
  const only = (rows: Int32Array): Design => mapBlocks(design, (matrix) => selectRows(matrix, rows));
  const scores = new Float64Array(positive.length);
  for (let fold = 0; fold < folds; fold++) {
    await runner.step("Fitting folds", fold);
    const learned = rowsWhere(positive.length, (row) => foldOf[row] !== fold);
    const held = rowsWhere(positive.length, (row) => foldOf[row] === fold);
    const { model } = await learner.fit({
      ...input,
      design: only(learned),
      positive: Uint8Array.from(learned, (row) => positive[row]),
    });
    const ofFold = learner.scores(model, only(held));
    for (const [place, row] of held.entries()) scores[row] = ofFold[place];
  }
  return { rows: rowsWhere(positive.length), scores };
}
