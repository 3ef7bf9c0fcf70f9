/** Step two of the two-step method: one member of the ensemble (Zubek, Dasgupta and Doyle 2020, appendix A.3). */
import { rowsWhere } from "../../../transforms/matrix/sparse.ts";
import { TARGET_RECALL } from "../../evaluation/metrics.ts";
import { seededRandom, shuffle } from "../../solvers/random.ts";
import { costSearch } from "./cost-search.ts";
import { type DualSvm, decisionValue, dualOf, primalOf, problemOf, type TextDesign } from "./text-svm.ts";

export interface IterationTask extends TextDesign {
  positive: Uint8Array;
  reliableNegatives: Int32Array;
  seed: number;
}

export interface Member extends DualSvm {
  cost: number;
  iterations: number;
  /** False when even the first iteration kept under 85% of the validation positives. */
  metRecall: boolean;
  converged: boolean;
}

const VALIDATION_SHARE = 0.2;

export function fitMember(task: IterationTask, member: number): Member {
  const { positive } = task;
  const random = seededRandom(task.seed, "member", member);
  const positives = shuffle(
    rowsWhere(positive.length, (row) => positive[row] === 1),
    random,
  );
  const validation = positives.subarray(0, Math.floor(VALIDATION_SHARE * positives.length));
  const isDecided = positive.slice();
  let found: Int32Array = task.reliableNegatives.slice();
  // Rows are only ever appended, so dealing them in turn keeps the folds stratified and each row in its fold.
  const learned = new Int32Array(positive.length);
  learned.set(positives.subarray(validation.length));
  let size = positives.length - validation.length;
  const search = costSearch(positive.length, random);

  let kept: Member | undefined;
  for (let iterations = 1; ; iterations++) {
    learned.set(shuffle(found, random), size);
    size += found.length;
    for (const row of found) isDecided[row] = 1;
    const problem = problemOf(task, learned.slice(0, size), positive);
    const { signedDuals, ...choice } = search(problem);
    const fitted: Member = { ...dualOf(task, problem, signedDuals), ...choice, iterations, metRecall: true };
    const svm = primalOf(task.text, fitted, problem.idf);
    const isPositive = (row: number): boolean => decisionValue(svm, task, row) > 0;
    if (validation.filter(isPositive).length / validation.length < TARGET_RECALL) {
      return kept ? { ...kept, iterations } : { ...fitted, metRecall: false };
    }
    kept = fitted;
    found = rowsWhere(positive.length, (row) => !isDecided[row] && !isPositive(row));
    if (found.length === 0) return kept;
  }
}
