/** The two-step method of Zubek, Dasgupta and Doyle (2020) as a learner. */
import { rowsWhere } from "../../../transforms/matrix/sparse.ts";
import type { Fit, Fitting, Learner, TrainingSet } from "../learner.ts";
import { fitMember, type Member } from "./iterated-svm.ts";
import { primalOf } from "./text-svm.ts";
import {
  assembleTwoStep,
  MIN_TWO_STEP_POSITIVES,
  prepareTwoStep,
  type TwoStep,
  twoStepContributions,
  voteShares,
} from "./two-step.ts";

export const rocchioSvm: Learner<TwoStep> = {
  name: "rocchio-svm",
  wording: "appendix",
  minPositives: MIN_TWO_STEP_POSITIVES,
  ensembleSize: 100,
  lacksHeldOut: true,
  fit,
  scores: voteShares,
  contributions: twoStepContributions,
  lowerBound: ({ bounds, members }, score) => bounds[Math.round(score * members.length)],
  weights,
};

async function fit(input: TrainingSet): Promise<Fitting<TwoStep>> {
  const { design, seed, runner } = input;
  const { task, counts, quantile } = prepareTwoStep(input);
  const members = await runner.inParallel({
    label: "Training models",
    module: new URL("./iterated-svm.ts", import.meta.url),
    run: fitMember,
    shared: task,
    inputs: [...rowsWhere(input.members)],
  });
  const model = assembleTwoStep(design, members, seed);
  const short = members.filter(({ metRecall }) => !metRecall).length;
  const notes = [];
  if (quantile < 1)
    notes.push(
      `The appendix's rule, that potential negatives lie beyond the farthest positive, left too few reliable negatives. ω was set instead at the ${quantile} quantile of the positives' distances.`,
    );
  if (short > 0)
    notes.push(
      `${short} of ${members.length} models kept their first iteration, though it found under 85% of their validation positives.`,
    );
  return { model, cutoff: model.cutoff, fit: { ...fitOf(members), reliableNegatives: counts }, notes };
}

function fitOf(members: readonly Member[]): Fit {
  const costs: Fit["costs"] = {};
  for (const { cost } of members) costs[cost] = (costs[cost] ?? 0) + 1;
  return {
    converged: members.every(({ converged }) => converged),
    costs,
    meanIterations: members.reduce((sum, { iterations }) => sum + iterations, 0) / members.length,
  };
}

function* weights({ training, members }: TwoStep): Generator<Float64Array> {
  for (const member of members) {
    const { text, idf, categories } = primalOf(training, member);
    const all = new Float64Array(text.length + categories.length);
    all.set(text.map((weight, column) => weight / idf[column]));
    all.set(categories, text.length);
    yield all;
  }
}
