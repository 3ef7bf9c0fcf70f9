import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { SiglegError } from "../../transforms/values/errors.ts";
import { causeOf } from "../files/files.ts";

/**
 * Writes sample files, by their paths within a folder, and never over a user's own. `outputs` are the files
 * that a run on the sample goes on to write: they are an earlier run's only if the sample is there too.
 */
export function writeSampleFiles(
  folder: string,
  files: ReadonlyMap<string, string>,
  outputs: readonly string[],
): void {
  const isThere = (name: string): boolean => existsSync(join(folder, name));
  const missing = [...files].filter(([name]) => !isThere(name));
  const changed = [...files.keys()].find(
    (name) => isThere(name) && readFileSync(join(folder, name), "utf8") !== files.get(name),
  );
  const theirs = changed ?? (missing.length === files.size ? outputs.find(isThere) : undefined);
  if (theirs !== undefined)
    throw new SiglegError(
      "OUTPUT",
      `${join(folder, theirs)} is not the demo's, and would be lost. Name a new folder with --out.`,
    );
  for (const [name, content] of missing) {
    const path = join(folder, name);
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content, { flag: "wx" });
    } catch (cause) {
      throw new SiglegError("OUTPUT", `${path} could not be written: ${causeOf(cause)}`, { cause });
    }
  }
}
