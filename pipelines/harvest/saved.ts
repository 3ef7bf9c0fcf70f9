import { pageOfDocument } from "../../connectors/files/document-text.ts";
import { causeOf } from "../../connectors/files/files.ts";
import { addLead, markVisited, PROMISE } from "../../connectors/store/labels/pages.ts";
import { type SavedPage, savedPages } from "../../connectors/web/saved-pages.ts";
import { codeOf } from "../../transforms/values/errors.ts";
import { extractOf } from "../../transforms/web/page-evidence.ts";
import { siteKeysOf } from "../../transforms/web/sites.ts";
import { count, enterUnread } from "../runtime/ledger.ts";
import type { Harvest } from "./context.ts";

/** Kept apart from a crawl of the same site, which would try to fetch their addresses. */
export const SAVED = "saved ";

export async function readSavedPages(harvest: Harvest, path: string): Promise<void> {
  const { store, run, ledger } = harvest;
  try {
    for await (const page of savedPages(path)) {
      harvest.reporter?.progress("Reading saved pages", ledger.read);
      if (page) await take(harvest, path, page);
      else enterUnread(store, run, ledger, { status: "skipped", source: path, reason: "not a page" });
    }
  } catch (error) {
    if (codeOf(error)?.startsWith("SQLITE_")) throw error;
    enterUnread(store, run, ledger, { status: "failed", source: path, reason: causeOf(error) });
  }
}

async function take(
  { store, run, ledger, find, sites, touched, now }: Harvest,
  path: string,
  { url, rater, read }: SavedPage,
): Promise<void> {
  const source = `${path}: ${url}`;
  const page = await Promise.resolve().then(read).then(pageOfDocument).catch(causeOf);
  if (typeof page === "string")
    return enterUnread(store, run, ledger, { status: "failed", source, reason: page });
  const keys = URL.canParse(url) ? siteKeysOf(new URL(url)) : [];
  // Without a directory, every site in an archive rates for itself.
  const owner = rater ?? (sites.size > 0 ? keys.find((key) => sites.has(key)) : keys.at(-1));
  if (!owner)
    return enterUnread(store, run, ledger, { status: "skipped", source, reason: "not on a rater's site" });

  const site = SAVED + owner;
  const extract = extractOf(page.blocks, find);
  touched.add(site);
  store.transaction(() => {
    addLead(store, site, { href: url, kind: "page" }, 0, PROMISE.any);
    count(
      ledger,
      markVisited(store, run, site, url, now().toISOString(), {
        extract,
        blocks: page.blocks,
        date: page.date,
      }),
    );
  });
}
