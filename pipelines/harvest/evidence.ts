import { sha256 } from "../../connectors/files/checksums.ts";
import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { keyOf } from "../../connectors/store/documents/documents.ts";
import { addLabel, WEB_SOURCE, webLabelsOf, withdrawLabel } from "../../connectors/store/labels/labels.ts";
import { extractsOf, remakeExtracts } from "../../connectors/store/labels/pages.ts";
import { loadAliases } from "../../connectors/tables/reference.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { VERSIONS } from "../../transforms/records/versions.ts";
import { extractOf, judgeSite } from "../../transforms/web/page-evidence.ts";
import type { FinderOptions } from "../citations/finder.ts";
import type { Harvest } from "./context.ts";
import { SAVED } from "./saved.ts";

const EXTRACTED_BY = "extracted by";

/** Other aliases, or another version of the finder, may find citations in text that had none. */
export async function renewExtracts(
  { store, find, touched }: Harvest,
  { aliases }: FinderOptions,
): Promise<void> {
  const finder = sha256(JSON.stringify([VERSIONS.citations, await loadAliases(aliases)]));
  if (getCursor(store, EXTRACTED_BY) === finder) return;
  store.transaction(() => {
    for (const site of remakeExtracts(store, (blocks) => extractOf(blocks, find))) touched.add(site);
    setCursor(store, EXTRACTED_BY, finder);
  });
}

/**
 * Judges all that has been read of a site, and returns how many citations are new. Evidence stands when a
 * page changes or goes; it is withdrawn only when more pages show it to have been a sidebar or a list.
 */
export function recordEvidence({ store, run, find }: Harvest, site: string, set: string): number {
  const rater = site.startsWith(SAVED) ? site.slice(SAVED.length) : site;
  const pages = extractsOf(store, site);
  const dates = new Map(pages.map(({ url, date }) => [url, date]));
  return store.transaction(() => {
    const standing = new Map(
      webLabelsOf(store, set, rater).map(({ label, document, url }) => [`${document} ${url}`, label]),
    );
    let added = 0;
    for (const { url, id, context } of judgeSite(pages, find)) {
      const document = keyOf(store, LEGISLATION, id) as number;
      const label = standing.get(`${document} ${url}`);
      if (label !== undefined && context === null) withdrawLabel(store, run, label);
      if (label !== undefined || context === null) continue;
      addLabel(store, run, document, set, {
        rater,
        source: WEB_SOURCE,
        date: dates.get(url) ?? null,
        signal: null,
        url,
        context,
      });
      added++;
    }
    return added;
  });
}
