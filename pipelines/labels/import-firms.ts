import { Readable } from "node:stream";
import { addListing, standingListing } from "../../connectors/store/labels/firm-listings.ts";
import { storeSink } from "../../connectors/store/sink.ts";
import type { Store } from "../../connectors/store/store.ts";
import {
  type Directory,
  fetchRegister,
  listingSource,
  openDirectory,
} from "../../connectors/tables/firm-directories.ts";
import { sheetsNote } from "../../connectors/tables/read.ts";
import { describeWindow } from "../../transforms/firms/raters.ts";
import { emptyLedger, type Ledger } from "../../transforms/records/ledger.ts";
import { counted } from "../../transforms/text/text.ts";
import { messageOf, SiglegError, UsageError } from "../../transforms/values/errors.ts";
import { timeOf, writing } from "../runtime/job.ts";
import type { FirmOptions } from "./firms.ts";
import { type FileImportResult, importFile, type ReimportOptions, requireOneChoice } from "./import-file.ts";
import { loadFirms, type RatedFirm, windowInUse } from "./raters.ts";

export interface ImportFirmsOptions extends FirmOptions, ReimportOptions {
  /** For rows that name no directory or year. Default: what the sheet's or file's name says, or else an unnamed list of this year. */
  directory?: string;
  year?: number;
  /** Also fetch the SRA's register, with the key in `SIGLEG_SRA_KEY`. */
  sra?: boolean;
  sraUrl?: string;
  contact?: string;
}

export interface ImportFirmsResult extends FileImportResult {
  firms: number;
  raters: number;
}

interface List {
  path: string;
  open(): Promise<Directory>;
}

const REGISTER = "the SRA register";
const REGISTER_URL = "https://sra-prod-apim.azure-api.net/datashare/api/V1/organisation/GetAll";
/** The register is one answer, which takes up to two minutes to start. */
const REGISTER_TIMEOUT_SECONDS = 180;

/** Adds directory lists (CSV, TSV, XLSX, JSON) or the SRA's register. Of several, one that is refused fails alone. */
export async function importFirms(
  paths: readonly string[],
  options: ImportFirmsOptions = {},
): Promise<ImportFirmsResult> {
  const lists = paths.map((path): List => ({ path, open: () => openDirectory(path) }));
  if (options.sra) lists.push(register(options));
  if (lists.length === 0) throw new UsageError("Name a file of firms, or give --sra.");
  if (lists.length > 1 && options.was !== undefined) throw new UsageError("--was goes with one file.");
  requireOneChoice(options);
  return writing(options, { command: "firms import" }, async (store, run) => {
    const ratersBefore = loadFirms(store, options).flatMap(({ fid, rater }) => (rater ? fid : []));
    const ledger = emptyLedger();
    let withdrawn = 0;
    for (const list of lists) {
      try {
        withdrawn += await importList(store, run, list, ledger, options);
      } catch (error) {
        if (lists.length === 1 || !(error instanceof SiglegError)) throw error;
        const reason = messageOf(error).replace(`${list.path}: `, "");
        const batch = { readings: [{ status: "failed", source: list.path, reason } as const] };
        await storeSink(store, run, { save: () => [], ledger })(Readable.from([batch]));
      }
    }
    const firms = loadFirms(store, options);
    const note = ratersNote(store, firms, new Set(ratersBefore), options);
    if (note) options.reporter?.note(note);
    return { ...ledger, withdrawn, firms: firms.length, raters: firms.filter(({ rater }) => rater).length };
  });
}

/** Returns how many listings it withdrew. */
async function importList(
  store: Store,
  run: number,
  { path, open }: List,
  ledger: Ledger,
  options: ImportFirmsOptions,
): Promise<number> {
  const directory = await open();
  const edition = { source: options.directory, year: options.year };
  const isRemote = path === REGISTER;
  const { withdrawn } = await importFile(
    store,
    run,
    {
      path,
      source: listingSource(directory, edition, timeOf(options).getUTCFullYear()),
      isReadable: true,
      isRemote,
      scope: { table: "listings" },
      save: (listing, file) => (addListing(store, run, file, listing) ? "added" : "unchanged"),
      repeats: (listing, file) => [standingListing(store, file, listing) ?? []].flat(),
      ledger,
    },
    // The register differs from day to day, which is no sign of a correction.
    isRemote ? { ...options, add: !options.replace } : options,
  );
  const note = sheetsNote(directory);
  if (note) options.reporter?.note(note);
  return withdrawn;
}

/** Evidence from a firm that is no rater is not used, so losing raters can lose positives. */
function ratersNote(
  store: Store,
  firms: readonly RatedFirm[],
  before: ReadonlySet<string>,
  options: FirmOptions,
): string | undefined {
  const lost = firms.filter(({ fid, rater }) => !rater && before.has(fid)).length;
  const hasNone = firms.length > 0 && !firms.some(({ rater }) => rater);
  if (lost === 0 && !hasNone) return undefined;
  const news = hasNone ? "No firm is a rater" : `The raters have lost ${counted(lost, "firm")}`;
  return `${news}: a rater is listed in ${describeWindow(windowInUse(store, firms, options))}. Choose other years with --rater-years, or admit every firm with --all-firms.`;
}

function register({ sraUrl = REGISTER_URL, contact, signal }: ImportFirmsOptions): List {
  const key = process.env.SIGLEG_SRA_KEY;
  if (!key) throw new UsageError("Set SIGLEG_SRA_KEY to your key for the SRA's data sharing service.");
  return {
    path: REGISTER,
    async open(): Promise<Directory> {
      const { withHttp } = await import("../../connectors/http/client.ts");
      return withHttp({ contact, signal, timeoutSeconds: REGISTER_TIMEOUT_SECONDS }, (http) =>
        fetchRegister(http, new URL(sraUrl), key, REGISTER),
      );
    },
  };
}
