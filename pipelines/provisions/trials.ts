/** Shares out the trials of coders between this thread and workers. */
import { setImmediate } from "node:timers/promises";
import { type CodingTask, runTrial, type Scores, type Trial } from "../../models/coders/coding-trial.ts";
import type { JobOptions } from "../runtime/job.ts";
import { defaultThreads, mapOnThreads } from "../runtime/pool.ts";

/** With fewer rows in all trials than this, workers would take longer to start. */
const ROWS_WORTH_THREADS = 20_000;

/** By trial. This thread is one of the `threads`: it has the task already, and works while the others start. */
export async function runTrials(
  task: CodingTask,
  trials: readonly Trial[],
  { threads = defaultThreads(), reporter, signal }: JobOptions & { threads?: number },
): Promise<Scores[][][]> {
  const scores = new Map<Trial, Scores[][]>();
  const waiting = trials.toReversed();
  const keep = (trial: Trial, result: Scores[][]): void => {
    scores.set(trial, result);
    reporter?.progress("Running trials", scores.size, trials.length);
  };
  function* take(taken: Trial[] = []): Generator<Trial> {
    for (let trial = waiting.pop(); trial; trial = waiting.pop()) {
      taken.push(trial);
      yield trial;
    }
  }
  const runHere = async (): Promise<void> => {
    for (const trial of take()) {
      // Workers hand in their results, and Ctrl-C is heard, only when the event loop gets a turn.
      await setImmediate();
      signal?.throwIfAborted();
      keep(trial, runTrial(task, trial));
    }
  };
  const runOnWorkers = async (): Promise<void> => {
    const taken: Trial[] = [];
    const worker = new URL("./trial-worker.ts", import.meta.url);
    const pool = { worker, workerData: task, threads: threads - 1, ahead: 2, signal };
    let done = 0;
    for await (const result of mapOnThreads<Trial, Scores[][]>(take(taken), pool))
      keep(taken[done++], result);
  };

  const rows = trials.reduce((sum, { train }) => sum + train.length, 0);
  const needsWorkers = threads > 1 && rows >= ROWS_WORTH_THREADS;
  // Loading takes many turns of the event loop, and once trials have begun each turn waits for one.
  if (needsWorkers) await import("piscina");
  try {
    await Promise.all([needsWorkers && runOnWorkers(), runHere()]);
  } finally {
    waiting.length = 0;
  }
  return trials.map((trial) => scores.get(trial) ?? []);
}
