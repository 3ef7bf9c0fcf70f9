/** What every job shares: its options, and the opening and closing of the store. */

import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import {
  collectionsIn,
  documentById,
  type StoredDocument,
} from "../../connectors/store/documents/documents.ts";
import { resolveReference } from "../../connectors/store/documents/successions.ts";
import { lockJob } from "../../connectors/store/lock.ts";
import { isReadOnly, withPrivateCopy } from "../../connectors/store/private-copy.ts";
import { finishRun, startRun } from "../../connectors/store/runs.ts";
import { isDamage, Store, withStoreName } from "../../connectors/store/store.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { VERSIONS, type Versions } from "../../transforms/records/versions.ts";
import { messageOf, SiglegError, UsageError } from "../../transforms/values/errors.ts";
import { checkOptions } from "./check-options.ts";
import { storePathOf } from "./defaults.ts";
import { attachParts, type Parts } from "./parts.ts";
import type { Reporter } from "./reporter.ts";

export interface JobOptions {
  /** The store's file. Default: `sigleg.db`. */
  db?: string;
  /** From `loadSettings`, when they name no store: where it is by default. */
  defaultDb?: string;
  /** Hears of notices and progress. By default nothing is said. */
  reporter?: Reporter;
  /** The clock. */
  now?: () => Date;
  /** Stops a long job at its next step. What it had committed stays, and the next run carries on. */
  signal?: AbortSignal;
  /** Sources, features and learners of your own. */
  parts?: Parts;
}

export interface CollectionOptions extends JobOptions {
  /** Which collection, when the store holds several. Instruments are in `legislation`. */
  corpus?: string;
}

export interface RunDescription {
  command: string;
  /** Refuse to make a new store for it. */
  existing?: boolean;
  /** Wait for another run of the same command to end, where others would leave. */
  waits?: boolean;
  /** What to log if it fails. */
  countsSoFar?: () => object;
}

const DERIVED_BY = "transform versions";

export function timeOf({ now }: JobOptions): Date {
  return now?.() ?? new Date();
}

/** Runs work that only reads. It sees the store as it was at one moment, and waits for no writer. */
export async function reading<T>(options: JobOptions, work: (store: Store) => T | Promise<T>): Promise<T> {
  checkOptions(options);
  const name = storePathOf(options);
  const read = async (db: string): Promise<T> => {
    const open = (): Store => attachParts(Store.forReading(db, name), options.parts);
    const done = await using(
      name,
      open,
      async (store) => !staleVersions(store) && { result: await work(store) },
    );
    if (done) return done.result;
    await writing({ ...options, db }, { command: "derive", waits: true }, () => ({}));
    return using(name, open, work);
  };
  return isReadOnly(name) ? withPrivateCopy(name, read) : read(name);
}

/** Runs work that writes, and logs it as a run. Other commands may run meanwhile, but not this one again. */
export async function writing<T extends object>(
  options: JobOptions,
  description: RunDescription,
  work: (store: Store, run: number) => T | Promise<T>,
): Promise<T> {
  checkOptions(options);
  options.signal?.throwIfAborted();
  const path = storePathOf(options);
  if (isReadOnly(path))
    throw new SiglegError(
      "STORE",
      `${description.command} must write to ${path} and its folder, and this user may not.`,
    );
  const open = (): Store => {
    if (description.existing) Store.forReading(path).close();
    const store = Store.forWriting(path, () => options.reporter?.note(`Made a new store at ${path}.`));
    return attachParts(store, options.parts);
  };
  return using(path, open, async (store) => {
    const lock = lockJob(path, description.command, description);
    try {
      return await logged(store, options, description, work);
    } finally {
      lock.release();
    }
  });
}

async function logged<T extends object>(
  store: Store,
  options: JobOptions,
  { command, countsSoFar }: RunDescription,
  work: (store: Store, run: number) => T | Promise<T>,
): Promise<T> {
  const run = startRun(store, command, timeOf(options));
  try {
    const stale = staleVersions(store);
    if (stale) await (await import("./rederive.ts")).rederive(store, run, stale, options.reporter);
    setCursor(store, DERIVED_BY, VERSIONS);
    const result = await work(store, run);
    const counts = countsIn(result);
    finishRun(store, run, counts.failed > 0 ? "partial" : "done", counts, timeOf(options));
    return result;
  } catch (error) {
    if (isDamage(error)) throw error;
    const summary = { ...countsIn(countsSoFar?.() ?? {}), error: messageOf(error) };
    try {
      finishRun(store, run, "failed", summary, timeOf(options));
    } catch {
      // On a full disk this fails too, and the first error is the one to report.
    }
    throw error;
  }
}

export function chooseCollection(store: Store, { corpus }: CollectionOptions): string {
  const collections = collectionsIn(store);
  if (collections.length === 0)
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      `${store.path} holds nothing yet. Fill it with "sigleg refresh" or "sigleg ingest".`,
    );
  if (corpus === undefined && collections.length === 1) return collections[0];
  if (corpus !== undefined && collections.includes(corpus)) return corpus;
  const problem = corpus === undefined ? "holds several collections" : `has no collection "${corpus}"`;
  throw new UsageError(`${store.path} ${problem}. Choose one with --corpus: ${collections.join(", ")}.`);
}

export function requireDocument(store: Store, collection: string, reference: string): StoredDocument {
  const id = resolveReference(store, collection, reference)?.id;
  const document = id === undefined ? undefined : documentById(store, collection, id);
  if (document) return document;
  const spelling = collection === LEGISLATION ? ' Write an id as uksi/2013/376 or "SI 2013/376".' : "";
  throw new SiglegError(
    "NOT_FOUND",
    `${store.path} has no "${reference}".${spelling} Look for it with "sigleg search", or add it with "sigleg ingest".`,
  );
}

/** The versions of the transforms that derived the store, if they are not these. */
function staleVersions(store: Store): Versions | undefined {
  const had = getCursor<Versions>(store, DERIVED_BY);
  return had && JSON.stringify(had) !== JSON.stringify(VERSIONS) ? had : undefined;
}

function countsIn(result: object): Record<string, number> {
  return Object.fromEntries(Object.entries(result).filter(([, value]) => typeof value === "number"));
}

async function using<T>(name: string, open: () => Store, work: (store: Store) => T | Promise<T>): Promise<T> {
  let store: Store | undefined;
  let isDamaged = false;
  try {
    store = open();
    return await work(store);
  } catch (error) {
    isDamaged = isDamage(error);
    throw withStoreName(error, name);
  } finally {
    store?.close({ isDamaged });
  }
}
