import { availableParallelism } from "node:os";

export interface PoolOptions {
  /** A module that exports `runTask`, which does one task. */
  worker: URL;
  threads: number;
  /** Tasks to have under way for each thread. It bounds memory, and gives back-pressure. */
  ahead: number;
  /** Sent to each thread once. */
  workerData?: unknown;
  signal?: AbortSignal;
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
  { worker, threads, ahead, workerData, signal }: PoolOptions,
): AsyncGenerator<Result> {
  const { Piscina } = await import("piscina");
  const pool = new Piscina<Task, Result>({
    filename: worker.href,
    name: "runTask",
    minThreads: threads,
    maxThreads: threads,
    // A second task in hand keeps a worker busy while the main thread is in SQLite.
    concurrentTasksPerWorker: 2,
    recordTiming: false,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MEGABYTES },
    workerData,
  });
  // After an early end, results still on their way are raised as errors, and nobody wants them.
  const end = (): Promise<void> => pool.on("error", () => undefined).destroy();
  signal?.addEventListener("abort", end);
  const running: Promise<Result>[] = [];
  try {
    for await (const task of tasks) {
      signal?.throwIfAborted();
      const result = pool.run(task);
      // Its failure is thrown when its turn comes.
      result.catch(() => undefined);
      running.push(result);
      if (running.length >= threads * ahead) yield await (running.shift() as Promise<Result>);
    }
    for (const result of running) yield await result;
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener("abort", end);
    await end();
  }
}
