/** The method `graded`, which learns grade and area from the grades. */
import type { Trainer } from "../learning/trainer.ts";
import { gradedModel, type StoredGraded } from "./model.ts";

export const graded: Trainer<StoredGraded> = {
  name: "graded",
  // Scoring is quick only if it does not load all that training needs.
  train: async (job) => (await import("./train.ts")).trainOnGrades(job),
  load: gradedModel,
};
