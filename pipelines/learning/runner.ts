/** Gives a learner the job's threads, reporter and signal. */

import { stopIfAborted } from "../../connectors/signals.ts";
import type { ParallelWork, Runner } from "../../models/learners/learner.ts";
import { runBatch } from "../runtime/batch.ts";
import { defaultThreads } from "../runtime/pool.ts";
import type { TrainOptions } from "./settings.ts";

export function runnerFor({
  threads = defaultThreads(),
  reporter,
  signal,
}: Pick<TrainOptions, "threads" | "reporter" | "signal">): Runner {
  return {
    async step(label, done) {
      reporter?.progress(label, done);
      await stopIfAborted(signal);
    },
    inParallel: <Shared, Input, Result>({
      label,
      module,
      run,
      shared,
      inputs,
    }: ParallelWork<Shared, Input, Result>) =>
      runBatch<Input, Result>(inputs, {
        worker: new URL("./training/runner-worker.ts", import.meta.url),
        workerData: { module: module.href, name: run.name, shared },
        threads,
        signal,
        runHere: (input) => run(shared, input),
        onProgress: (done, total) => reporter?.progress(label, done, total),
      }),
  };
}
