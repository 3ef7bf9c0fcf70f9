import { availableParallelism } from "node:os";

export interface PoolOptions {
  /** A module whose default export does one task. */
  worker: URL;
  threads: number;
  /** Tasks to have under way for each thread. It bounds memory, and gives back-pressure. */
  ahead: number;
  /** Sent to each thread once. */
  workerData?: unknown;
}

/** Beyond this the thread that writes the store is the limit, and more workers only take memory. */
const MAX_DEFAULT_THREADS = 8;

/** Far more than a task needs. The point is that V8 collects sooner under a lower limit. */
const WORKER_HEAP_MEGABYTES = 512;

export function defaultThreads(): number {
  return Math.min(availableParallelism(), MAX_DEFAULT_THREADS);
}

/** Runs tasks on worker threads, and yields the results in the order of the tasks. */
export async function* mapOnThreads<Task, Result>(
  tasks: AsyncIterable<Task> | Iterable<Task>,
  { worker, threads, ahead, workerData }: PoolOptions,
): AsyncGenerator<Result> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina<Task, Result>({
    filename: worker.href,
    minThreads: threads,
    maxThreads: threads,
    // A second task in hand keeps a worker busy while the main thread is in SQLite.
    concurrentTasksPerWorker: 2,
    recordTiming: false,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MEGABYTES },
    workerData,
  });
  const running: Promise<Result>[] = [];
  try {
    for await (const task of tasks) {
      const result = pool.run(task);
      // Its failure is thrown when its turn comes.
      result.catch(() => undefined);
      if (running.push(result) >= threads * ahead) yield await (running.shift() as Promise<Result>);
    }
    for (const result of running) yield await result;
  } finally {
    // After an early end, results still on their way are raised as errors, and nobody wants them.
    pool.on("error", () => undefined);
    await pool.destroy();
  }
}

export interface Batch<Task, Result> extends Omit<PoolOptions, "ahead"> {
  /** What the worker does, for when there is only one thread. */
  runHere(task: Task): Result;
  onProgress(done: number, total: number): void;
}

/** The results of a fixed list of tasks, in order. */
export async function runBatch<Task, Result>(
  tasks: readonly Task[],
  { runHere, onProgress, ...pool }: Batch<Task, Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const take = (result: Result): void => onProgress(results.push(result), tasks.length);
  if (pool.threads === 1) for (const task of tasks) take(runHere(task));
  else
    for await (const result of mapOnThreads<Task, Result>(tasks, { ...pool, ahead: tasks.length }))
      take(result);
  return results;
}
