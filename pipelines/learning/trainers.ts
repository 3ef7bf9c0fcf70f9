/** The one list of methods. */
import type { Learner } from "../../models/learners/learner.ts";
import { ranker } from "../../models/learners/ranker.ts";
import { rocchioSvm } from "../../models/learners/rocchio-svm/learner.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { graded } from "../grades/trainer.ts";
import { impact } from "./impact/trainer.ts";
import { fromPositives } from "./positives/trainer.ts";
import type { Trainer } from "./trainer.ts";

const TRAINERS: readonly Trainer[] = [fromPositives(ranker), fromPositives(rocchioSvm), impact, graded];

/** Those that ship, and then the user's own. */
export function trainersWith(ownLearners: readonly Learner[] = []): Trainer[] {
  const taken = ownLearners.find(({ name }) => TRAINERS.some((trainer) => trainer.name === name));
  if (taken)
    throw new UsageError(`sigleg has a method "${taken.name}" already. Give your learner another name.`);
  return [...TRAINERS, ...ownLearners.map(fromPositives)];
}

export function trainerFor(method: string, ownLearners?: readonly Learner[]): Trainer {
  const trainers = trainersWith(ownLearners);
  const trainer = trainers.find(({ name }) => name === method);
  if (trainer) return trainer;
  throw new UsageError(`There is no method "${method}". Use ${trainers.map(({ name }) => name).join(", ")}.`);
}
