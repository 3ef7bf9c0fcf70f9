/** Makes a method of any learner from positive and unlabelled rows. */
import type { Learner } from "../../../models/learners/learner.ts";
import type { Trainer } from "../trainer.ts";
import { modelOf, type StoredLearner } from "./model.ts";

export function fromPositives(learner: Learner): Trainer<StoredLearner> {
  return {
    name: learner.name,
    learner,
    lacksHeldOut: learner.lacksHeldOut,
    // Scoring is quick only if it does not load all that training needs.
    train: async (job) => (await import("./train.ts")).trainOnPositives(learner, job),
    load: (stored, ownFeatures) => modelOf(learner, stored, ownFeatures),
  };
}
