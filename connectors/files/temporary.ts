/** Unfinished files and folders. They carry their process's number, so that those of dead runs can be told and removed. */
import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { codeOf } from "../../transforms/values/errors.ts";

const TEMPORARY = /^\..+\.sigleg-unfinished-(\d+)$/;
const unfinished = new Set<string>();

/** Gives `work` a hidden name beside `path`, and removes whatever is still there afterwards. */
export async function withTemporary<T>(path: string, work: (temporary: string) => Promise<T>): Promise<T> {
  sweep(dirname(path));
  const temporary = join(dirname(path), `.${basename(path)}.sigleg-unfinished-${process.pid}`);
  if (unfinished.size === 0) process.on("exit", removeUnfinished);
  unfinished.add(temporary);
  try {
    return await work(temporary);
  } finally {
    removeQuietly(temporary);
    unfinished.delete(temporary);
    if (unfinished.size === 0) process.off("exit", removeUnfinished);
  }
}

function removeUnfinished(): void {
  for (const path of unfinished) removeQuietly(path);
}

/** Removes what killed runs left in a folder. */
export function sweep(folder: string): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const pid = TEMPORARY.exec(name)?.[1];
    if (pid !== undefined && !isRunning(Number(pid))) removeQuietly(join(folder, name));
  }
}

function removeQuietly(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // Another user's, perhaps. It must not fail this run, or hide why this run failed.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}
