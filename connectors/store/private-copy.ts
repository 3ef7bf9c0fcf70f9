/**
 * A way to read a store that the user may not write. SQLite reads through a log beside the file, which it
 * could not make there, and an older store must be upgraded first. A private copy allows both.
 */
import { accessSync, constants, existsSync, realpathSync } from "node:fs";
import { chmod, copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { aboutFile } from "../files/files.ts";
import { stampOf } from "./lock.ts";

export function isReadOnly(store: string): boolean {
  if (!existsSync(store)) return false;
  try {
    for (const path of [store, dirname(realpathSync(store))]) accessSync(path, constants.W_OK);
    return false;
  } catch {
    return true;
  }
}

export async function withPrivateCopy<T>(store: string, work: (copy: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "sigleg-"));
  try {
    const copy = join(folder, "copy.db");
    await aboutFile(store, () => copyWhole(realpathSync(store), copy));
    return await work(copy);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function copyWhole(store: string, copy: string): Promise<void> {
  // While the owner's log is there it may hold the latest commits, and SQLite can read through it.
  while (!existsSync(`${store}-wal`)) {
    const before = stampOf(store);
    await copyFile(store, copy, constants.COPYFILE_FICLONE);
    await chmod(copy, 0o600);
    if (stampOf(store) === before) return;
  }
  await rm(copy, { force: true });
  const database = new Database(store, { readonly: true });
  try {
    // In one step, since a commit between two steps would start the copy again.
    await database.backup(copy, { progress: ({ totalPages }) => totalPages });
  } finally {
    database.close();
  }
}
