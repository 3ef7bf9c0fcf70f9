/** Imports a file that may have come before: as a correction (`--replace`) or as more evidence (`--add`). */
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { checksumOf } from "../../connectors/files/checksums.ts";
import type { LocalIo, Source } from "../../connectors/source.ts";
import { addSource, inputPaths } from "../../connectors/store/input-files.ts";
import {
  type ImportScope,
  importedFiles,
  moveFile,
  rowsOfFile,
  withdrawRows,
} from "../../connectors/store/labels/imported-rows.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Change, Ledger } from "../../transforms/records/ledger.ts";
import { counted, grouped } from "../../transforms/text/text.ts";
import { SiglegError, UsageError } from "../../transforms/values/errors.ts";
import type { JobOptions } from "../runtime/job.ts";
import { runSource } from "../runtime/run-source.ts";

export interface ReimportOptions {
  /** The file is a correction: withdraw the rows that it gave before and now lacks. */
  replace?: boolean;
  /** The file is more evidence: keep the rows that it gave before and now lacks. */
  add?: boolean;
  /** With `replace`, the path from which the file was imported before it was moved or renamed. */
  was?: string;
}

export interface FileImport<Item> {
  path: string;
  /** It is read twice, so that a file that is refused changes nothing. */
  source: Source<Item, never, LocalIo>;
  /** The caller has read it to its end already, which can save the first of those readings. */
  isReadable?: boolean;
  /** `path` only names a download. */
  isRemote?: boolean;
  scope: ImportScope;
  /** Writes a record, with `file` in the column of that name. */
  save(record: Item, file: string): Change;
  /** The rowids of the standing rows of `file` that a record repeats, or that saving it would update. */
  repeats(record: Item, file: string): readonly number[];
  /** An account to add to, where a job has several files. */
  ledger?: Ledger;
}

export interface FileImportResult extends Ledger {
  /** Rows that the file gave before, and that `replace` took back. */
  withdrawn: number;
}

/** What a file gave before. */
interface Earlier {
  file: string;
  rows: number;
  /** The rowids of those that the new file lacks. */
  lacking: Set<number>;
}

type Options = ReimportOptions & Pick<JobOptions, "signal" | "reporter">;

export async function importFile<Item>(
  store: Store,
  run: number,
  job: FileImport<Item>,
  options: Options,
): Promise<FileImportResult> {
  const { path, source, scope, ledger } = job;
  const { replace, add, was, signal } = options;
  requireOneChoice(options);
  const file = job.isRemote ? path : realPath(path);
  const { own, possible } = earlierFiles(store, scope, file, was);
  const earlier = [...own, ...possible].map((name): Earlier => {
    const rowids = rowsOfFile(store, scope, name);
    return { file: name, rows: rowids.length, lacking: new Set(rowids) };
  });
  const usable = job.isReadable && earlier.length === 0 ? undefined : await compare(job, earlier, signal);
  if (replace && usable === 0 && earlier.length > 0)
    throw new SiglegError("BAD_INPUT", `${path}: it has no usable row, so nothing was replaced`);
  const versions = own.length > 0 ? earlier : movedFile(store, path, earlier, options);
  const lacking = versions.flatMap(({ lacking }) => [...lacking]);
  if (lacking.length > 0 && usable !== 0 && !replace && !add) {
    throw new UsageError(
      `${path} came before, with ${counted(lacking.length, "row")} that it now lacks. Give --replace if it is a correction, or --add to keep them.`,
    );
  }

  const checksum = job.isRemote ? undefined : checksumOf(path);
  const others = versions.filter((version) => version.file !== file);
  const moved = own.includes(file)
    ? undefined
    : others.find((other) => basename(other.file) === basename(file));
  store.transaction(() => {
    if (checksum) addSource(store, run, checksum);
    if (moved) moveFile(store, scope, moved.file, file);
  });
  const save = (_: Store, __: number, records: readonly { record: Item }[]): Change[] =>
    records.map(({ record }) => job.save(record, file));
  const counts = await runSource(store, run, source, { signal }, { save, ledger });
  // Last, so that a run that is killed has lost nothing.
  if (replace) {
    const superseded = others.flatMap((other) => rowsOfFile(store, scope, other.file));
    store.transaction(() => withdrawRows(store, run, scope, [...lacking, ...superseded]));
  }
  return { ...counts, withdrawn: replace ? lacking.length : 0 };
}

export function requireOneChoice({ replace, add, was }: ReimportOptions): void {
  if (replace && add) throw new UsageError("Give --replace or --add, not both.");
  if (was !== undefined && !replace) throw new UsageError("--was goes with --replace.");
}

/** The names under which the store holds this file's rows or, failing those, namesakes that may be it. */
function earlierFiles(
  store: Store,
  scope: ImportScope,
  file: string,
  was: string | undefined,
): { own: string[]; possible: string[] } {
  const files = importedFiles(store, scope);
  const at = (path: string): string[] =>
    files.filter((held) => held === path || pathsOf(store, held).join() === path);
  if (was !== undefined) {
    const former = files.includes(was) ? [was] : at(realPath(was));
    if (former.length === 0) throw new UsageError(`No rows came from ${was}. See "sigleg status".`);
    return { own: [...new Set([...at(file), ...former])], possible: [] };
  }
  const own = at(file);
  const mayHaveMoved = (held: string): boolean =>
    basename(held) === basename(file) && !(isAbsolute(held) && existsSync(held));
  return { own, possible: own.length > 0 ? [] : files.filter(mayHaveMoved) };
}

/** Crosses off the earlier rows that the file still has, and counts its usable rows. */
async function compare<Item>(
  { source, repeats }: FileImport<Item>,
  earlier: readonly Earlier[],
  signal: AbortSignal | undefined,
): Promise<number> {
  let usable = 0;
  for await (const { readings } of source.read(undefined, { signal })) {
    for (const reading of readings) {
      if (reading.status !== "read") continue;
      usable++;
      for (const { file, lacking } of earlier)
        for (const rowid of repeats(reading.record, file)) lacking.delete(rowid);
    }
  }
  return usable;
}

/** Which namesake this file is, if any. Where that is unclear and rows are at stake, the user is asked. */
function movedFile(
  store: Store,
  path: string,
  namesakes: readonly Earlier[],
  { replace, add }: Options,
): Earlier[] {
  const whole = namesakes.find(({ lacking }) => lacking.size === 0);
  if (whole && !pathsOf(store, whole.file).some(existsSync)) return [whole];
  if (whole) return [];
  if (namesakes.length === 0 || add) return [];
  const [{ file, rows, lacking }] = namesakes;
  const paths = pathsOf(store, file);
  const isPlainlyMoved =
    namesakes.length === 1 && 2 * lacking.size <= rows && paths.length < 2 && !paths.some(existsSync);
  if (replace && isPlainlyMoved) return [namesakes[0]];
  const held = namesakes.map(
    (namesake) =>
      `${pathsOf(store, namesake.file).join(" and ") || namesake.file} (it lacks ${grouped(namesake.lacking.size)} of ${counted(namesake.rows, "row")})`,
  );
  throw new UsageError(
    `${path} may be a new version of ${held.join(" or ")}. If so, give --replace --was "${paths.length === 1 ? paths[0] : file}". If it is another file, give --add.`,
  );
}

/** A store of format 1 kept only a file's name with its rows, but its list of inputs may give the path. */
function pathsOf(store: Store, file: string): string[] {
  return (isAbsolute(file) ? [file] : inputPaths(store).filter((path) => basename(path) === file)).map(
    realPath,
  );
}

/** One spelling for a folder that links lead to. The file keeps the name that it was given by. */
function realPath(path: string): string {
  const folder = dirname(resolve(path));
  return join(existsSync(folder) ? realpathSync(folder) : folder, basename(path));
}
