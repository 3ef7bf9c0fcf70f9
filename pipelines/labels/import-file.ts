/** Imports a file that may have come before: as a correction (`--replace`) or as more evidence (`--add`). */
import { basename } from "node:path";
import { checksumOf } from "../../connectors/files/checksums.ts";
import type { LocalIo, Source } from "../../connectors/source.ts";
import { addSource } from "../../connectors/store/input-files.ts";
import {
  type ImportScope,
  moveFile,
  rowsOfFile,
  withdrawRows,
} from "../../connectors/store/labels/imported-rows.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Change, Ledger } from "../../transforms/records/ledger.ts";
import { counted } from "../../transforms/text/text.ts";
import { SiglegError, UsageError } from "../../transforms/values/errors.ts";
import type { JobOptions } from "../runtime/job.ts";
import { runSource } from "../runtime/run-source.ts";
import { type Earlier, earlierFiles, movedFile, realPath } from "./earlier-files.ts";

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
  /** Some of its rows say no. Unlike rows that cannot be read, those can correct earlier ones. */
  hasDenials?: boolean;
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
  const { own, possible, separate } = earlierFiles(store, scope, file, was);
  const earlier = [...own, ...possible].map((held): Earlier => {
    const rowids = rowsOfFile(store, scope, held.file);
    return { ...held, rows: rowids.length, lacking: new Set(rowids) };
  });
  const usable = job.isReadable && earlier.length === 0 ? undefined : await compare(job, earlier, signal);
  const isUseless = usable === 0 && !job.hasDenials;
  if (replace && isUseless && earlier.length > 0)
    throw new SiglegError("BAD_INPUT", `${path}: it has no usable row, so nothing was replaced`);
  const versions = own.length > 0 ? earlier : movedFile(path, earlier, options);
  const lacking = versions.flatMap(({ lacking }) => [...lacking]);
  if (lacking.length > 0 && !isUseless && !replace && !add) {
    throw new UsageError(
      `${path} came before, with ${counted(lacking.length, "row")} that it now lacks. Give --replace if it is a correction, or --add to keep them.`,
    );
  }

  const checksum = job.isRemote ? undefined : checksumOf(path);
  const others = versions.filter((version) => version.file !== file);
  const moved = own.some((held) => held.file === file)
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
  if (replace && versions.length === 0 && separate.length > 0)
    options.reporter?.note(
      `${path} is new, so nothing was replaced. If it corrects its namesake, add --was "${separate[0].file}".`,
    );
  return { ...counts, withdrawn: replace ? lacking.length : 0 };
}

export function requireOneChoice({ replace, add, was }: ReimportOptions): void {
  if (replace && add) throw new UsageError("Give --replace or --add, not both.");
  if (was !== undefined && !replace) throw new UsageError("--was goes with --replace.");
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
