import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { codeOf } from "../../transforms/values/errors.ts";

/** Puts back an earlier folder that a kill caught in the instant of being replaced, and clears what dead runs left. */
export function recoverFolder(path: string): void {
  const { folder, aside, stagingPrefix } = namesFor(path);
  if (existsSync(aside) && !existsSync(folder)) renameSync(aside, folder);
  rmSync(aside, { recursive: true, force: true });
  for (const name of existsSync(dirname(folder)) ? readdirSync(dirname(folder)) : []) {
    const sibling = join(dirname(folder), name);
    if (sibling.startsWith(stagingPrefix) && !isRunning(Number(sibling.slice(stagingPrefix.length))))
      rmSync(sibling, { recursive: true });
  }
}

/** Fills a hidden folder beside `path`, and only then puts it in place of whatever is there. */
export async function replaceFolder<T>(path: string, fill: (staging: string) => Promise<T>): Promise<T> {
  const { folder, aside, stagingPrefix } = namesFor(path);
  const staging = stagingPrefix + process.pid;
  mkdirSync(staging, { recursive: true });
  try {
    const result = await fill(staging);
    if (existsSync(folder)) renameSync(folder, aside);
    renameSync(staging, folder);
    rmSync(aside, { recursive: true, force: true });
    return result;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

function namesFor(path: string): { folder: string; aside: string; stagingPrefix: string } {
  const folder = resolve(path);
  const hidden = join(dirname(folder), `.${basename(folder)}`);
  return { folder, aside: `${hidden}.replaced`, stagingPrefix: `${hidden}.unfinished-` };
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) !== "ESRCH";
  }
}
