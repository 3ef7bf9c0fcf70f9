import { basename } from "node:path";
import { checksumOf } from "../../connectors/files/checksums.ts";
import { addSource } from "../../connectors/store/input-files.ts";
import { addListing, withdrawListings } from "../../connectors/store/labels/firm-listings.ts";
import {
  fetchRegister,
  type ListingReading,
  readDirectory,
} from "../../connectors/tables/firm-directories.ts";
import { emptyLedger, type Ledger } from "../../transforms/records/ledger.ts";
import { messageOf, UsageError } from "../../transforms/values/errors.ts";
import { timeOf, writing } from "../runtime/job.ts";
import { count, enterUnread } from "../runtime/ledger.ts";
import type { FirmOptions } from "./firms.ts";
import { loadFirms } from "./raters.ts";

export interface ImportFirmsOptions extends FirmOptions {
  /** For rows that name no directory or year. Default: what the file's name says, or else an unnamed list of this year. */
  directory?: string;
  year?: number;
  /** First withdraw what files of these names gave before. */
  replace?: boolean;
  /** Also fetch the SRA's register, with the key in `SIGLEG_SRA_KEY`. */
  sra?: boolean;
  sraUrl?: string;
  contact?: string;
}

export interface ImportFirmsResult extends Ledger {
  firms: number;
  raters: number;
}

const REGISTER = "https://sra-prod-apim.azure-api.net/datashare/api/V1/organisation/GetAll";
/** The register is one answer, which takes up to two minutes to start. */
const REGISTER_TIMEOUT_SECONDS = 180;

/** Adds directory lists (CSV, TSV, XLSX, JSON) or the SRA's register. */
export async function importFirms(
  paths: readonly string[],
  options: ImportFirmsOptions = {},
): Promise<ImportFirmsResult> {
  if (paths.length === 0 && !options.sra) throw new UsageError("Name a file of firms, or give --sra.");
  const thisYear = timeOf(options).getUTCFullYear();
  const sources = paths.map((path) => ({
    source: path,
    read: () => readDirectory(path, { source: options.directory, year: options.year }, thisYear),
  }));
  if (options.sra) {
    const key = process.env.SIGLEG_SRA_KEY;
    if (!key) throw new UsageError("Set SIGLEG_SRA_KEY to your key for the SRA's data sharing service.");
    sources.push({
      source: "the SRA register",
      read: () => register(options, key, options.year ?? thisYear),
    });
  }
  return writing(options, { command: "firms import" }, async (store, run) => {
    const ledger = emptyLedger();
    for (const { source, read } of sources) {
      const readings = await read().catch(messageOf);
      if (typeof readings === "string") {
        if (sources.length === 1) throw new Error(readings);
        enterUnread(store, run, ledger, {
          status: "failed",
          source,
          reason: readings.replace(`${source}: `, ""),
        });
        continue;
      }
      store.transaction(() => {
        if (paths.includes(source)) addSource(store, run, checksumOf(source));
        if (options.replace) withdrawListings(store, run, basename(source));
        for (const reading of readings) {
          if (reading.status === "read")
            count(ledger, addListing(store, run, basename(source), reading.record) ? "added" : "unchanged");
          else enterUnread(store, run, ledger, { ...reading, source });
        }
      });
    }
    const firms = loadFirms(store, options);
    return { ...ledger, firms: firms.length, raters: firms.filter(({ rater }) => rater).length };
  });
}

async function register(
  { sraUrl = REGISTER, contact }: ImportFirmsOptions,
  key: string,
  year: number,
): Promise<ListingReading[]> {
  const { withHttp } = await import("../../connectors/http/client.ts");
  return withHttp({ contact, timeoutSeconds: REGISTER_TIMEOUT_SECONDS }, (http) =>
    fetchRegister(http, new URL(sraUrl), key, year),
  );
}
