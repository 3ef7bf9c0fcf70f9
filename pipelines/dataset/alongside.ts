/** Shares the writing of a large table: other threads compute on its documents while this one reads and writes. */
import type { StoredDocument } from "../../connectors/store/documents/documents.ts";
import { defaultThreads, mapOnThreads, type PoolOptions } from "../runtime/pool.ts";

/** A batch of documents without their prose, and how many came before it. */
export interface DocumentsTask {
  documents: StoredDocument[];
  rowsBefore: number;
}

export interface SideWork<Result> extends Partial<Pick<PoolOptions, "threads" | "signal">> {
  /** How many documents there will be. */
  rows: number;
  runHere(task: DocumentsTask): Result;
  /** A worker that does what `runHere` does, if any can. */
  elsewhere?: Pick<PoolOptions, "worker" | "workerData">;
}

/** Fewer are done before a worker could start. */
const ROWS_WORTH_THREADS = 10_000;
/** The thread that writes cannot keep more than these busy. */
const MAX_WORKERS = 2;
const TASKS_AHEAD = 4;

/** Each batch with its result, in order. */
export async function* alongside<Result>(
  batches: Iterable<StoredDocument[]>,
  { rows, runHere, elsewhere, threads = defaultThreads(), signal }: SideWork<Result>,
): AsyncGenerator<[StoredDocument[], Result]> {
  let rowsBefore = 0;
  if (!elsewhere || threads === 1 || rows < ROWS_WORTH_THREADS) {
    for (const documents of batches) {
      yield [documents, runHere({ documents, rowsBefore })];
      rowsBefore += documents.length;
    }
    return;
  }
  const waiting: StoredDocument[][] = [];
  function* tasks(): Generator<string> {
    for (const documents of batches) {
      waiting.push(documents);
      // JSON crosses between threads several times faster than many small objects do.
      yield JSON.stringify({ documents: documents.map(withoutProse), rowsBefore });
      rowsBefore += documents.length;
    }
  }
  const pool = { ...elsewhere, threads: Math.min(threads - 1, MAX_WORKERS), ahead: TASKS_AHEAD, signal };
  for await (const result of mapOnThreads<string, Result>(tasks(), pool))
    yield [waiting.shift() as StoredDocument[], result];
}

function withoutProse(document: StoredDocument): StoredDocument {
  return { ...document, facts: { ...document.facts, summary: undefined, note: undefined } };
}
