/** What every job shares: its options, and the opening and closing of the store. */

import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import {
  collectionsIn,
  documentById,
  type StoredDocument,
} from "../../connectors/store/documents/documents.ts";
import { resolveReference } from "../../connectors/store/documents/successions.ts";
import { finishRun, startRun } from "../../connectors/store/runs.ts";
import { isDamage, Store, withStoreName } from "../../connectors/store/store.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { VERSIONS, type Versions } from "../../transforms/records/versions.ts";
import { messageOf, UsageError } from "../../transforms/values/errors.ts";
import { DEFAULT_STORE, hasOptionsToCheck } from "./defaults.ts";

export interface Reporter {
  note(message: string): void;
  progress(task: string, done: number, total?: number): void;
}

export interface JobOptions {
  /** The store's file. Default: `sigleg.db`. */
  db?: string;
  /** Hears of notices and progress. By default nothing is said. */
  reporter?: Reporter;
  /** The clock. */
  now?: () => Date;
  /** Stops a long job at its next step. What it had committed stays, and the next run carries on. */
  signal?: AbortSignal;
}

export interface CollectionOptions extends JobOptions {
  /** Which collection, when the store holds several. Instruments are in `legislation`. */
  corpus?: string;
}

interface RunDescription {
  command: string;
  /** Refuse to make a new store for it. */
  existing?: boolean;
  /** What to log if it fails. */
  countsSoFar?: () => object;
}

const DERIVED_BY = "transform versions";

export function timeOf({ now }: JobOptions): Date {
  return now?.() ?? new Date();
}

export async function reading<T>(options: JobOptions, work: (store: Store) => T | Promise<T>): Promise<T> {
  await requireValid(options);
  if (await using(options, Store.forReading, staleVersions))
    await writing(options, { command: "derive" }, () => ({}));
  return using(options, Store.forReading, work);
}

/** Runs work that writes, and logs it as a run. */
export async function writing<T extends object>(
  options: JobOptions,
  { command, existing = false, countsSoFar }: RunDescription,
  work: (store: Store, run: number) => T | Promise<T>,
): Promise<T> {
  await requireValid(options);
  const open = (path: string): Store => {
    if (existing) Store.forReading(path).close();
    return Store.forWriting(path, () => options.reporter?.note(`Made a new store at ${path}.`));
  };
  return using(options, open, async (store) => {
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
      try {
        finishRun(
          store,
          run,
          "failed",
          { ...countsIn(countsSoFar?.() ?? {}), error: messageOf(error) },
          timeOf(options),
        );
      } catch {
        // On a full disk this fails too, and the first error is the one to report.
      }
      throw error;
    }
  });
}

export function chooseCollection(store: Store, { corpus }: CollectionOptions): string {
  const collections = collectionsIn(store);
  if (collections.length === 0)
    throw new Error(`${store.path} holds nothing yet. Fill it with "sigleg refresh" or "sigleg ingest".`);
  if (corpus === undefined && collections.length === 1) return collections[0];
  if (corpus !== undefined && collections.includes(corpus)) return corpus;
  const problem = corpus === undefined ? "holds several collections" : `has no collection "${corpus}"`;
  throw new UsageError(`${store.path} ${problem}. Choose one with --corpus: ${collections.join(", ")}.`);
}

export function requireDocument(store: Store, collection: string, reference: string): StoredDocument {
  const id = resolveReference(store, collection, reference);
  const document = id === undefined ? undefined : documentById(store, collection, id);
  if (document) return document;
  const spelling = collection === LEGISLATION ? ' Write an id as uksi/2013/376 or "SI 2013/376".' : "";
  throw new Error(
    `${store.path} has no "${reference}".${spelling} Look for it with "sigleg search", or add it with "sigleg ingest".`,
  );
}

/** The rules take longer to load than a quick command takes to run, so they load only when there is something to check. */
export async function requireValid(options: object): Promise<void> {
  if (hasOptionsToCheck(options)) (await import("./check-options.ts")).checkOptions(options);
}

/** The versions of the transforms that derived the store, if they are not these. */
function staleVersions(store: Store): Versions | undefined {
  const had = getCursor<Versions>(store, DERIVED_BY);
  return had && JSON.stringify(had) !== JSON.stringify(VERSIONS) ? had : undefined;
}

function countsIn(result: object): Record<string, number> {
  return Object.fromEntries(Object.entries(result).filter(([, value]) => typeof value === "number"));
}

async function using<T>(
  { db = DEFAULT_STORE }: JobOptions,
  open: (path: string) => Store,
  work: (store: Store) => T | Promise<T>,
): Promise<T> {
  let store: Store | undefined;
  let isDamaged = false;
  try {
    store = open(db);
    return await work(store);
  } catch (error) {
    isDamaged = isDamage(error);
    throw withStoreName(error, db);
  } finally {
    store?.close({ isDamaged });
  }
}
