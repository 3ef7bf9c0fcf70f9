/** The model of Zubek, Dasgupta and Doyle, Predicting the Impact of Legislative Texts, which learns from hit counts. */
import type { Trainer } from "../trainer.ts";
import { impactModel, type StoredImpact } from "./model.ts";

export const impact: Trainer<StoredImpact> = {
  name: "impact",
  lacksHeldOut: true,
  train: async (job) => (await import("./train.ts")).trainImpact(job),
  load: impactModel,
};
