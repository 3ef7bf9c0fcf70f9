/** Shares a fixed list of tasks between this thread and workers. */
import { setImmediate } from "node:timers/promises";
import { mapOnThreads, type PoolOptions } from "./pool.ts";

export interface Batch<Task, Result> extends Omit<PoolOptions, "ahead"> {
  /** What the worker does. */
  runHere(task: Task): Result;
  onProgress(done: number, total: number): void;
}

/** The results, in order. This thread is one of the `threads`: it has the data already, and works while the others start. */
export async function runBatch<Task, Result>(
  tasks: readonly Task[],
  { runHere, onProgress, threads, ...pool }: Batch<Task, Result>,
): Promise<Result[]> {
  const results = new Array<Result>(tasks.length);
  let next = 0;
  let done = 0;
  const keep = (place: number, result: Result): void => {
    results[place] = result;
    onProgress(++done, tasks.length);
  };
  const workHere = async (): Promise<void> => {
    while (next < tasks.length) {
      const place = next++;
      // Workers hand in their results, and Ctrl-C is heard, only when the event loop gets a turn.
      await setImmediate();
      pool.signal?.throwIfAborted();
      keep(place, runHere(tasks[place]));
    }
  };
  const workElsewhere = async (): Promise<void> => {
    const places: number[] = [];
    function* taken(): Generator<Task> {
      while (next < tasks.length) {
        places.push(next);
        yield tasks[next++];
      }
    }
    for await (const result of mapOnThreads<Task, Result>(taken(), {
      ...pool,
      threads: threads - 1,
      ahead: 2,
    }))
      keep(places.shift() as number, result);
  };

  // Loading takes many turns of the event loop, and once work has begun each turn waits for a task.
  if (threads > 1) await import("piscina");
  try {
    await Promise.all([threads > 1 && workElsewhere(), workHere()]);
  } finally {
    next = tasks.length;
  }
  return results;
}
