/** `fileSource` and `prepare` in one, so that worker threads can do both. */
import type { Chunk } from "../../connectors/files/chunks.ts";
import { type DiscoverOptions, discover } from "../../connectors/files/discover.ts";
import type { Batch, LocalIo, Source } from "../../connectors/source.ts";
import type { PreparedRecord } from "../../connectors/store/documents/document-rows.ts";
import type { SourcedReading } from "../../transforms/records/readings.ts";
import { defaultThreads, mapOnThreads } from "../runtime/pool.ts";

type Task = Chunk[];
type Readings = SourcedReading<PreparedRecord>[];

const TASK_BYTES = 1024 * 1024;
const HUGE_TASK_BYTES = 8 * TASK_BYTES;
/** A byte of rows is about this much more work than a byte of XML. */
const WEIGHT_OF_ROWS = 8;
const CHUNKS_PER_TASK = 256;
/** Fewer tasks than this are done sooner than workers could start and warm up. */
const TASKS_WORTH_THREADS = 64;
const TASKS_AHEAD = 4;
const TRANSACTION_BYTES = 1024 * 1024;
const BYTES_PER_VERDICT = 256;

export function preparedFiles(
  paths: readonly string[],
  options: DiscoverOptions & { threads?: number },
): Source<PreparedRecord, never, LocalIo> {
  const { threads = defaultThreads() } = options;
  return {
    name: "files",
    read: (_, { signal }) => inBatches(resultsOf(inTasks(discover(paths, options)), threads, signal)),
  };
}

async function* inTasks(chunks: AsyncIterable<Chunk>): AsyncGenerator<Task> {
  let task: Task = [];
  let weight = 0;
  for await (const chunk of chunks) {
    task.push(chunk);
    weight += chunk.size * (chunk.kind === "lines" || chunk.kind === "read" ? WEIGHT_OF_ROWS : 1);
    if (task.length < CHUNKS_PER_TASK && weight < TASK_BYTES) continue;
    yield task;
    // Only so many tasks are under way at once. Empty ones take up the room that a huge one needs.
    for (let extra = weight; extra > HUGE_TASK_BYTES; extra -= HUGE_TASK_BYTES) yield [];
    task = [];
    weight = 0;
  }
  if (task.length > 0) yield task;
}

async function* resultsOf(
  tasks: AsyncGenerator<Task>,
  threads: number,
  signal?: AbortSignal,
): AsyncGenerator<Readings> {
  const first = threads > 1 ? await take(tasks, TASKS_WORTH_THREADS) : [];
  const isLarge = first.length === TASKS_WORTH_THREADS;
  async function* all(): AsyncGenerator<Task> {
    try {
      yield* first.splice(0);
      yield* tasks;
    } finally {
      await tasks.return(undefined);
    }
  }
  if (isLarge) {
    const worker = new URL("./worker.ts", import.meta.url);
    yield* mapOnThreads<Task, Readings>(all(), { worker, threads, ahead: TASKS_AHEAD, signal });
  } else {
    const { runTask } = await import("./worker.ts");
    for await (const task of all()) yield runTask(task);
  }
}

/** Leaves the rest of the items to be read. */
async function take<T>(items: AsyncIterator<T>, count: number): Promise<T[]> {
  const taken: T[] = [];
  while (taken.length < count) {
    const next = await items.next();
    if (next.done) break;
    taken.push(next.value);
  }
  return taken;
}

async function* inBatches(results: AsyncIterable<Readings>): AsyncGenerator<Batch<PreparedRecord>> {
  let batch: Readings = [];
  let bytes = 0;
  for await (const readings of results) {
    for (const reading of readings) {
      batch.push(reading);
      bytes += reading.status === "read" ? reading.record.body.length : BYTES_PER_VERDICT;
    }
    if (bytes < TRANSACTION_BYTES) continue;
    yield { readings: batch };
    batch = [];
    bytes = 0;
  }
  yield { readings: batch };
}
