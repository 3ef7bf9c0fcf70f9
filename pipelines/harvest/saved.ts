import { savePage } from "../../connectors/store/labels/pages.ts";
import type { Store } from "../../connectors/store/store.ts";
import { type SavedPageSettings, savedPageSource } from "../../connectors/web/saved-pages.ts";
import type { Ledger } from "../../transforms/records/ledger.ts";
import type { JobOptions } from "../runtime/job.ts";
import { runSource } from "../runtime/run-source.ts";

export interface SavedPageOptions extends JobOptions {
  /** Folders with one folder for each rater, or WARC files. */
  savedPages?: string[];
}

/** Returns the raters whose pages it read. */
export async function readSavedPages(
  store: Store,
  run: number,
  { ledger, ...settings }: SavedPageSettings & { ledger: Ledger },
  { savedPages = [], reporter, signal }: SavedPageOptions,
): Promise<string[]> {
  const raters = new Set<string>();
  for (const path of savedPages) {
    await runSource(
      store,
      run,
      savedPageSource(path, settings),
      { signal },
      {
        ledger,
        save: (_store, _run, records) =>
          records.map(({ record }) => {
            raters.add(record.site);
            return savePage(store, record, "saved");
          }),
        onCommit: ({ read }) => reporter?.progress("Reading saved pages", read),
      },
    );
  }
  return [...raters].sort();
}
