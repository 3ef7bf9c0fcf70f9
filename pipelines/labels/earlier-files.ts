/** Tells which of the files that were imported before is the one in hand. Files move, and have namesakes. */
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import {
  type ImportScope,
  importedFiles,
  pathsReadUntil,
} from "../../connectors/store/labels/imported-rows.ts";
import type { Store } from "../../connectors/store/store.ts";
import { counted, grouped } from "../../transforms/text/text.ts";
import { UsageError } from "../../transforms/values/errors.ts";

/** A file that gave rows which still stand. */
interface HeldFile {
  /** As its rows name it. */
  file: string;
  /** Where it was. A store of format 1 kept only names with its rows, so there may be none or several. */
  paths: string[];
}

export interface Earlier extends HeldFile {
  rows: number;
  /** The rowids of those that the new file lacks. */
  lacking: Set<number>;
}

export interface EarlierFiles {
  /** Certainly this file. */
  own: HeldFile[];
  /** Failing that, namesakes that it may be. */
  possible: HeldFile[];
  /** Namesakes that are still where they were. */
  separate: HeldFile[];
}

export function earlierFiles(store: Store, scope: ImportScope, file: string, was?: string): EarlierFiles {
  const held = importedFiles(store, scope).map((name): HeldFile => {
    const paths = isAbsolute(name)
      ? [name]
      : pathsReadUntil(store, scope, name).filter((path) => basename(path) === name);
    return { file: name, paths: paths.map(realPath) };
  });
  const isAt = (one: HeldFile, path: string): boolean =>
    one.file === path || (one.paths.length === 1 && one.paths[0] === path);
  const isFormer = (one: HeldFile): boolean =>
    was !== undefined && (one.file === was || isAt(one, realPath(was)));
  if (was !== undefined && !held.some(isFormer))
    throw new UsageError(`No rows came from ${was}. See "sigleg status".`);
  const own = held.filter((one) => isAt(one, file) || isFormer(one));
  const namesakes = own.length > 0 ? [] : held.filter((one) => basename(one.file) === basename(file));
  const isSeparate = (one: HeldFile): boolean => isAbsolute(one.file) && existsSync(one.file);
  return {
    own,
    possible: namesakes.filter((one) => !isSeparate(one)),
    separate: namesakes.filter(isSeparate),
  };
}

/** Which namesake this file is, if any. Where that is unclear and rows are at stake, the user is asked. */
export function movedFile(
  path: string,
  namesakes: readonly Earlier[],
  { replace, add }: { replace?: boolean; add?: boolean },
): Earlier[] {
  const isGone = ({ paths }: HeldFile): boolean => !paths.some(existsSync);
  const whole = namesakes.find(({ lacking }) => lacking.size === 0);
  if (whole) return isGone(whole) || whole.paths.includes(realPath(path)) ? [whole] : [];
  if (namesakes.length === 0 || add) return [];
  const [first] = namesakes;
  const isPlainlyMoved =
    namesakes.length === 1 && first.paths.length < 2 && isGone(first) && 2 * first.lacking.size <= first.rows;
  if (replace && isPlainlyMoved) return [first];
  const described = namesakes.map(
    ({ file, paths, lacking, rows }) =>
      `${paths.join(" and ") || file} (it lacks ${grouped(lacking.size)} of ${counted(rows, "row")})`,
  );
  const was = first.paths.length === 1 ? first.paths[0] : first.file;
  throw new UsageError(
    `${path} may be a new version of ${described.join(" or ")}. If so, give --replace --was "${was}". If it is another file, give --add.`,
  );
}

/** One spelling for a folder that links lead to. The file keeps the name that it was given by. */
export function realPath(path: string): string {
  const folder = dirname(resolve(path));
  return join(existsSync(folder) ? realpathSync(folder) : folder, basename(path));
}
