/** Runs the trials of coders, on several threads where that pays. */
import { type CodingTask, runTrial, type Scores, type Trial } from "../../models/coders/coding-trial.ts";
import { runBatch } from "../runtime/batch.ts";
import type { JobOptions } from "../runtime/job.ts";
import { defaultThreads } from "../runtime/pool.ts";

/** With fewer rows in all trials than this, workers would take longer to start. */
const ROWS_WORTH_THREADS = 20_000;

/** By trial. */
export function runTrials(
  task: CodingTask,
  trials: readonly Trial[],
  { threads = defaultThreads(), reporter, signal }: JobOptions & { threads?: number },
): Promise<Scores[][][]> {
  const rows = trials.reduce((sum, { train }) => sum + train.length, 0);
  return runBatch(trials, {
    worker: new URL("./trial-worker.ts", import.meta.url),
    workerData: task,
    threads: rows < ROWS_WORTH_THREADS ? 1 : threads,
    signal,
    runHere: (trial) => runTrial(task, trial),
    onProgress: (done, total) => reporter?.progress("Running trials", done, total),
  });
}
