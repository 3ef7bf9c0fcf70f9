import { existsSync, realpathSync } from "node:fs";
import Database from "better-sqlite3";
import { codeOf } from "../../transforms/errors.ts";

/** The command line exits with 75. */
export class StoreBusyError extends Error {
  override name = "StoreBusyError";
}

/**
 * Claims the right to write a store, and returns the function that gives it up. The claim is a lock
 * that the operating system holds on an empty file, so it ends with the process, however that ends.
 */
export function lockStore(path: string): () => void {
  const lock = new Database(`${existsSync(path) ? realpathSync(path) : path}-lock`, { timeout: 0 });
  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("BEGIN IMMEDIATE");
  } catch (cause) {
    lock.close();
    if (codeOf(cause) !== "SQLITE_BUSY") throw cause;
    throw new StoreBusyError(`Another run is writing to ${path}. Nothing was done; try again when it ends.`, {
      cause,
    });
  }
  return () => void lock.close();
}
