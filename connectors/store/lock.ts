import { existsSync, realpathSync, statSync, truncateSync } from "node:fs";
import { crc32 } from "node:zlib";
import Database from "better-sqlite3";
import { codeOf, SiglegError } from "../../transforms/values/errors.ts";

/** The command line exits with 75. */
export class StoreBusyError extends SiglegError {
  override name = "StoreBusyError";

  constructor(message: string, options?: ErrorOptions) {
    super("BUSY", message, options);
  }
}

export interface StoreLock {
  /** The store's file has not been copied, restored or written to since a writer last left it sound. */
  isAsLeft: boolean;
  release(isSound: boolean): void;
}

/**
 * Claims the right to write a store. The claim is a lock that the operating system holds on a small file
 * beside it, so it ends with the process, however that ends.
 */
export function lockStore(path: string): StoreLock {
  const lockPath = `${existsSync(path) ? realpathSync(path) : path}-lock`;
  const lock = new Database(lockPath, { timeout: 0 });
  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("BEGIN IMMEDIATE");
  } catch (cause) {
    lock.close();
    // A power cut can tear the stamp. Nobody holds a lock that cannot be read.
    if (/^SQLITE_(?:NOTADB|CORRUPT)/.test(codeOf(cause) ?? "")) {
      truncateSync(lockPath);
      return lockStore(path);
    }
    if (codeOf(cause) !== "SQLITE_BUSY") throw cause;
    throw new StoreBusyError(`Another run is writing to ${path}. Nothing was done; try again when it ends.`, {
      cause,
    });
  }
  return {
    isAsLeft: existsSync(path) && lock.pragma("user_version", { simple: true }) === stampOf(path),
    release(isSound: boolean): void {
      try {
        lock.exec(`PRAGMA user_version = ${isSound ? stampOf(path) : 0}; COMMIT`);
      } catch {
        // On a full disk. Without its stamp the store is only checked again.
      } finally {
        lock.close();
      }
    },
  };
}

function stampOf(path: string): number {
  const { ino, size, mtimeMs } = statSync(path);
  return crc32(`${ino} ${size} ${mtimeMs}`) | 0;
}
