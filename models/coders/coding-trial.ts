/** Trains coders on some rows, and measures them on others. */

import { confusionOf, outcomeOf } from "../evaluation/confusion.ts";
import { mean } from "../statistics/summaries.ts";
import { type CoderName, chosenLabels, prepareCoder } from "./coders.ts";
import type { CodingDesign, Target } from "./design.ts";

export interface CodingTask {
  design: CodingDesign;
  targets: Target[];
}

export interface Trial {
  coder: CoderName;
  train: Int32Array;
  tests: Int32Array[];
}

/** The first three are means over the labels that the test rows have, and NaN if they have none. */
export type Scores = Record<"precision" | "recall" | "f1" | "accuracy", number>;

/** By test, and then by dimension. */
export function runTrial({ design, targets }: CodingTask, { coder, train, tests }: Trial): Scores[][] {
  const code = prepareCoder(coder, design, train, "choices");
  const byTarget = targets.map((target) => {
    const coded = tests.map((test) => Array.from(test).filter((row) => target.isCoded[row]));
    const confidences = code(target, Int32Array.from(coded.flat()));
    let place = 0;
    return coded.map((rows) =>
      scoresOf(
        target,
        rows,
        rows.map(() => chosenLabels(confidences, place++, target.isExclusive)),
      ),
    );
  });
  return tests.map((_, test) => byTarget.map((scores) => scores[test]));
}

function scoresOf({ truth }: Target, rows: readonly number[], chosen: readonly number[][]): Scores {
  const present = truth
    .map((has, label) =>
      confusionOf(rows.map((row, i) => outcomeOf(has[row] === 1, chosen[i].includes(label)))),
    )
    .filter(({ tp, fn }) => tp + fn > 0);
  return {
    precision: mean(present.map(({ tp, fp }) => tp / (tp + fp || 1))),
    recall: mean(present.map(({ tp, fn }) => tp / (tp + fn))),
    f1: mean(present.map(({ tp, fp, fn }) => (2 * tp) / (2 * tp + fp + fn))),
    accuracy: mean(
      rows.map((row, i) =>
        Number(truth.every((has, label) => (has[row] === 1) === chosen[i].includes(label))),
      ),
    ),
  };
}
