import { isBuild } from "../../connectors/files/builds.ts";
import { type CorpusColumns, columnsToFind } from "../../transforms/records/corpus-columns.ts";
import { emptyLedger, type Ledger } from "../../transforms/records/ledger.ts";
import { type JobOptions, timeOf, writing } from "../runtime/job.ts";
import { ingestFiles } from "./ingest-files.ts";
import { type CreditOptions, creditIn } from "./save-documents.ts";

export interface IngestOptions extends JobOptions, CorpusColumns, CreditOptions {
  /** The collection for corpus rows. Default: the name of their file. */
  corpus?: string;
  threads?: number;
}

/** Streams files, folders, archives and builds into the store. A bad file or record is counted and kept aside. */
export async function ingest(paths: readonly string[], options: IngestOptions = {}): Promise<Ledger> {
  const ledger = emptyLedger();
  const builds = new Set(paths.filter(isBuild));
  const files = paths.filter((path) => !builds.has(path));
  return writing(options, { command: "ingest", countsSoFar: () => ledger }, async (store, run) => {
    // Columns that contradict each other are the user's mistake, and not each file's.
    columnsToFind(options);
    for (const build of builds) {
      const { loadBuild } = await import("./load-build.ts");
      await loadBuild(store, run, ledger, build, timeOf(options), options);
    }
    await ingestFiles(store, run, ledger, files, { ...options, credit: creditIn(options) });
    return ledger;
  });
}
