/** The long jobs that follow a refresh. Each takes its own lock, so the next morning's refresh can start beside it. */
import { codeOf } from "../../transforms/values/errors.ts";
import type { HarvestOptions, HarvestResult } from "../harvest/harvest.ts";
import type { Retraining } from "../learning/retrain.ts";
import type { CutOptions } from "../learning/with-cut.ts";

export interface AfterwardsOptions extends HarvestOptions, CutOptions {
  /** Try a new model for the digest every so many days. Default: never. */
  retrainDays?: number;
  actTopics?: string;
}

export interface Afterwards {
  /** Present if a harvester is set up, and no other harvest was running. */
  harvest?: HarvestResult;
  retraining?: Retraining;
}

export async function harvestAndRetrain(options: AfterwardsOptions): Promise<Afterwards> {
  const { crawl = false, search, savedPages, retrainDays, reporter } = options;
  const unlessRunning = async <T>(job: string, work: () => Promise<T>): Promise<T | undefined> => {
    try {
      return await work();
    } catch (error) {
      if (codeOf(error) !== "BUSY") throw error;
      reporter?.note(`Another ${job} is still running, so none was started.`);
      return undefined;
    }
  };
  const harvest = async (): Promise<HarvestResult> =>
    (await import("../harvest/harvest.ts")).harvest({ ...options, crawl });
  const retrain = async (days: number): Promise<Retraining | undefined> =>
    (await import("../learning/retrain.ts")).retrain({ ...options, retrainDays: days });
  return {
    harvest: crawl || search || savedPages?.length ? await unlessRunning("harvest", harvest) : undefined,
    retraining: retrainDays ? await unlessRunning("training", () => retrain(retrainDays)) : undefined,
  };
}
