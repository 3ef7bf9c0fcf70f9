import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { checksumOf, type FileChecksum } from "../../connectors/files/checksums.ts";
import type { Parcel } from "../../connectors/files/chunks.ts";
import { discover } from "../../connectors/files/discover.ts";
import type { PreparedRecord } from "../../connectors/store/documents/document-rows.ts";
import { addSource } from "../../connectors/store/input-files.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { RowKind } from "../../transforms/records/json-rows.ts";
import { emptyLedger, type Ledger } from "../../transforms/records/ledger.ts";
import type { SourcedReading } from "../../transforms/records/readings.ts";
import { MANIFEST } from "../dataset/manifest.ts";
import { type JobOptions, writing } from "../runtime/job.ts";
import { enter } from "../runtime/ledger.ts";
import { defaultThreads, mapOnThreads } from "../runtime/pool.ts";

export interface IngestOptions extends JobOptions {
  /** The collection for corpus rows. Default: the name of their file. */
  corpus?: string;
  threads?: number;
}

type Readings = SourcedReading<PreparedRecord>[];

const TASK_BYTES = 1024 * 1024;
/** A byte of JSON Lines is about this much more work than a byte of XML. */
const WEIGHT_OF_LINES = 8;
const PARCELS_PER_TASK = 256;
/** Fewer tasks than this are done sooner than workers could start and warm up. */
const TASKS_WORTH_THREADS = 64;
const BYTES_PER_VERDICT = 256;
const TRANSACTION_BYTES = 1024 * 1024;

/** Streams files, folders, archives and builds into the store. A bad file or record is counted and kept aside. */
export function ingest(paths: readonly string[], options: IngestOptions = {}): Promise<Ledger> {
  const ledger = emptyLedger();
  const builds = paths.filter((path) => basename(path) === MANIFEST || existsSync(join(path, MANIFEST)));
  return writing(options, { command: "ingest", countsSoFar: () => ledger }, async (store, run) => {
    for (const build of builds)
      await (await import("./load-build.ts")).loadBuild(store, run, ledger, build, options);
    await ingestInto(
      store,
      run,
      ledger,
      paths.filter((path) => !builds.includes(path)),
      options,
    );
    return ledger;
  });
}

/** `only` keeps to the records of one collection. */
export async function ingestInto(
  store: Store,
  run: number,
  ledger: Ledger,
  paths: readonly string[],
  {
    corpus,
    rows,
    only,
    threads = defaultThreads(),
    reporter,
  }: IngestOptions & { rows?: RowKind; only?: string },
): Promise<void> {
  const files: FileChecksum[] = [];
  await pipeline(
    discover(paths, { corpus, rows, onFile: (path) => files.push(checksumOf(path)) }),
    inTasks,
    (tasks: AsyncIterable<Parcel[]>) => prepared(tasks, threads),
    inBatches,
    async (batches: AsyncIterable<Readings>): Promise<void> => {
      for await (const batch of batches) {
        store.transaction(() => {
          for (const file of files.splice(0)) addSource(store, run, file);
          enter(
            store,
            run,
            ledger,
            only
              ? batch.filter((reading) => reading.status === "read" && reading.record.collection === only)
              : batch,
          );
        });
        reporter?.progress("Reading records", ledger.read);
      }
    },
  );
}

async function* inTasks(parcels: AsyncIterable<Parcel>): AsyncGenerator<Parcel[]> {
  let task: Parcel[] = [];
  let weight = 0;
  for await (const parcel of parcels) {
    weight += parcel.size * (parcel.kind === "lines" ? WEIGHT_OF_LINES : 1);
    if (task.push(parcel) < PARCELS_PER_TASK && weight < TASK_BYTES) continue;
    yield task;
    task = [];
    weight = 0;
  }
  if (task.length > 0) yield task;
}

async function* prepared(tasks: AsyncIterable<Parcel[]>, threads: number): AsyncGenerator<Readings> {
  const iterator = tasks[Symbol.asyncIterator]();
  const first: Parcel[][] = [];
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    if (first.push(next.value) === TASKS_WORTH_THREADS) break;
  }
  const isSmall = first.length < TASKS_WORTH_THREADS;
  const all = (async function* (): AsyncGenerator<Parcel[]> {
    yield* first.splice(0);
    yield* { [Symbol.asyncIterator]: () => iterator };
  })();
  if (threads > 1 && !isSmall) {
    yield* mapOnThreads<Parcel[], Readings>(all, {
      worker: new URL("./worker.js", import.meta.url),
      threads,
      ahead: 4,
    });
    return;
  }
  const { default: prepareParcels } = await import("./worker.ts");
  for await (const task of all) yield prepareParcels(task);
}

async function* inBatches(results: AsyncIterable<Readings>): AsyncGenerator<Readings> {
  const batch: Readings = [];
  let bytes = 0;
  for await (const readings of results) {
    for (const reading of readings) {
      batch.push(reading);
      bytes += reading.status === "read" ? reading.record.body.length : BYTES_PER_VERDICT;
    }
    if (bytes < TRANSACTION_BYTES) continue;
    yield batch.splice(0);
    bytes = 0;
  }
  yield batch;
}
