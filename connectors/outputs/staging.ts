import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { sweep, withTemporary } from "../files/temporary.ts";

/** Puts back an earlier folder that a kill caught in the instant of being replaced, and clears what dead runs left. */
export function recoverFolder(path: string): void {
  const { folder, aside } = namesFor(path);
  if (existsSync(aside) && !existsSync(folder)) renameSync(aside, folder);
  rmSync(aside, { recursive: true, force: true });
  sweep(dirname(folder));
}

/** Fills a hidden folder beside `path`, and only then puts it in place of whatever is there. */
export function replaceFolder<T>(path: string, fill: (staging: string) => Promise<T>): Promise<T> {
  const { folder, aside } = namesFor(path);
  return withTemporary(folder, async (staging) => {
    mkdirSync(staging, { recursive: true });
    const result = await fill(staging);
    if (existsSync(folder)) renameSync(folder, aside);
    renameSync(staging, folder);
    rmSync(aside, { recursive: true, force: true });
    return result;
  });
}

function namesFor(path: string): { folder: string; aside: string } {
  const folder = resolve(path);
  return { folder, aside: join(dirname(folder), `.${basename(folder)}.replaced`) };
}
