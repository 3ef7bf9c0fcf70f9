/**
 * Locks that the operating system holds on small files beside the store, so that they end with the process,
 * however that ends. SQLite is the one portable way that Node has to take them.
 */
import { existsSync, mkdirSync, realpathSync, statSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import Database from "better-sqlite3";
import { codeOf, SiglegError } from "../../transforms/values/errors.ts";

/** The same job is already running on the store. The command line exits with 75. */
export class StoreBusyError extends SiglegError {
  override name = "StoreBusyError";

  constructor(message: string, options?: ErrorOptions) {
    super("BUSY", message, options);
  }
}

export interface Lock {
  release(): void;
}

/** How long a writer waits for its turn. The longest turn is the upgrade of a large store. */
export const TURN_MILLISECONDS: number = 15 * 60_000;
/** Enough to outlast another run's `isJobRunning`. */
const GLANCE_MILLISECONDS = 250;

/** Claims a job, such as `refresh`, for this run. Different jobs run side by side. */
export function lockJob(store: string, job: string, { waits = false }: { waits?: boolean } = {}): Lock {
  const held = take(jobLockOf(store, job), waits ? TURN_MILLISECONDS : GLANCE_MILLISECONDS);
  if (held) return { release: () => held.close() };
  throw new StoreBusyError(
    `Another run of ${job} is writing to ${store}. Nothing was done; try again when it ends.`,
  );
}

export function isJobRunning(store: string, job: string): boolean {
  const held = take(jobLockOf(store, job), 0);
  held?.close();
  return held === undefined;
}

/**
 * Lets one writer at a time make, check or upgrade the store. `isAsLeft` says that its file has not been
 * copied, restored or written to since a writer last left it sound.
 */
export function whileOpening<T>(store: string, open: (isAsLeft: boolean) => T): T {
  const held = take(besideStore(store, "-lock"), TURN_MILLISECONDS);
  if (!held) throw new SiglegError("STORE", `Another program has kept ${store} locked for too long.`);
  try {
    return open(existsSync(store) && held.pragma("user_version", { simple: true }) === stampOf(store));
  } finally {
    held.close();
  }
}

/** Records the state in which a writer left the store, for `isAsLeft`. */
export function stampAsLeft(store: string, isSound: boolean): void {
  let held: Database.Database | undefined;
  try {
    held = take(besideStore(store, "-lock"), GLANCE_MILLISECONDS);
    held?.exec(`PRAGMA user_version = ${isSound ? stampOf(store) : 0}; COMMIT`);
  } catch {
    // On a full disk. Without its stamp the store is only checked again.
  } finally {
    held?.close();
  }
}

export function stampOf(path: string): number {
  const { ino, size, mtimeMs } = statSync(path);
  return crc32(`${ino} ${size} ${mtimeMs}`) | 0;
}

/** Undefined if another still holds it after the wait. */
function take(path: string, timeout: number): Database.Database | undefined {
  mkdirSync(dirname(path), { recursive: true });
  const lock = new Database(path, { timeout });
  try {
    lock.pragma("journal_mode = MEMORY");
    return lock.exec("BEGIN IMMEDIATE");
  } catch (cause) {
    lock.close();
    if (codeOf(cause) === "SQLITE_BUSY") return undefined;
    if (!/^SQLITE_(?:NOTADB|CORRUPT)/.test(codeOf(cause) ?? "")) throw cause;
    // A power cut can tear the stamp. Nobody holds a lock that cannot be read.
    truncateSync(path);
    return take(path, timeout);
  }
}

function jobLockOf(store: string, job: string): string {
  return join(besideStore(store, "-jobs"), job.replace(/[^\p{L}\p{N}]+/gu, "-"));
}

function besideStore(store: string, ending: string): string {
  return `${existsSync(store) ? realpathSync(store) : store}${ending}`;
}
