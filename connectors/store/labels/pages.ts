/** Each rater's pages: those read, and those known of and still to read. */
import { gunzipSync, gzipSync } from "node:zlib";
import type { Change } from "../../../transforms/records/ledger.ts";
import type { PageExtract } from "../../../transforms/web/page-evidence.ts";
import type { Lead, PageKind } from "../../../transforms/web/site-indexes.ts";
import type { Block } from "../../../transforms/web/web-page.ts";
import type { Validators } from "../../http/client.ts";
import type { Store } from "../store.ts";

export interface Page extends Validators {
  url: string;
  kind: PageKind;
  /** Links from the home page. A page that a sitemap, feed or search names is at 0. */
  depth: number;
}

export interface Visit extends Partial<Validators> {
  /** Absent where nothing new was read. */
  extract?: PageExtract;
  /** All its text, so that a better citation finder never costs another visit. */
  blocks?: readonly Block[];
  date?: string;
}

/** How likely a page is to be about legislation, or to lead to one that is. A hub lists a firm's articles. */
export const PROMISE = { any: 0, likely: 1, hub: 2, searchHit: 3 } as const;

/**
 * Due are pages never read, those that the site says have changed, indexes and hubs, those that can be asked for
 * conditionally and have no date of change, and any not seen for a long time.
 */
const DUE = `checked IS NULL OR changed IS NOT changed_when_read OR checked < @stale
  OR (changed IS NULL AND is_there AND (kind <> 'page' OR url = @home OR promise = ${PROMISE.hub} OR etag IS NOT NULL OR last_modified IS NOT NULL))`;

export function addLead(
  store: Store,
  site: string,
  { href, kind, changed, published }: Lead,
  depth: number,
  promise: number,
): void {
  store.run(
    `INSERT INTO pages (site, url, kind, depth, promise, changed, date) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
       depth = min(depth, excluded.depth), promise = max(promise, excluded.promise),
       changed = coalesce(excluded.changed, changed), date = coalesce(date, excluded.date)`,
    site,
    href,
    kind,
    depth,
    promise,
    changed ?? null,
    published ?? null,
  );
}

export function countPages(store: Store, site: string): number {
  return store.get<{ count: number }>("SELECT count(*) AS count FROM pages WHERE site = ?", site)?.count ?? 0;
}

/** The most useful of those not yet tried in this run: the home page, indexes, new and changed pages, and then the rest. */
export function nextPage(
  store: Store,
  query: { site: string; home: string; run: number; stale: string; indexes: number; minPromise: number },
): Page | undefined {
  return store.get(
    `SELECT url, kind, depth, etag, last_modified AS lastModified FROM pages
     WHERE site = @site AND run IS NOT @run AND (kind = 'page' OR @indexes) AND promise >= @minPromise AND (${DUE})
     ORDER BY url = @home DESC, kind = 'page', checked IS NOT NULL AND changed IS changed_when_read,
       run, depth, promise DESC, coalesce(changed, date) DESC, url LIMIT 1`,
    query,
  );
}

/** Returns what it did to the page's extract. Without `visit` the page is not there, or not to be read. */
export function markVisited(
  store: Store,
  run: number,
  site: string,
  url: string,
  now: string,
  visit?: Visit,
): Change {
  const before = store.get<{ extract: string | null }>(
    "SELECT extract FROM pages WHERE site = ? AND url = ?",
    site,
    url,
  )?.extract;
  const extract = visit?.extract ? JSON.stringify(visit.extract) : null;
  store.run(
    `UPDATE pages SET run = ?, checked = ?, changed_when_read = changed, is_there = ?, etag = ?, last_modified = ?,
       date = coalesce(?, date), extract = coalesce(?, extract), gzipped_blocks = coalesce(?, gzipped_blocks)
     WHERE site = ? AND url = ?`,
    run,
    now,
    Number(visit !== undefined),
    visit?.etag ?? null,
    visit?.lastModified ?? null,
    visit?.date ?? null,
    extract,
    visit?.blocks ? gzipSync(JSON.stringify(visit.blocks)) : null,
    site,
    url,
  );
  if (extract === null || extract === before) return "unchanged";
  return before ? "updated" : "added";
}

/** It stays due, behind the others. */
export function markTried(store: Store, run: number, site: string, url: string): void {
  store.run("UPDATE pages SET run = ? WHERE site = ? AND url = ?", run, site, url);
}

export function extractsOf(
  store: Store,
  site: string,
): (PageExtract & { url: string; date: string | null })[] {
  return store
    .all<{ url: string; date: string | null; extract: string }>(
      "SELECT url, date, extract FROM pages WHERE site = ? AND extract IS NOT NULL ORDER BY url",
      site,
    )
    .map(({ url, date, extract }) => ({ ...JSON.parse(extract), url, date }));
}

/** Makes every page's extract again from its text, and returns the sites. */
export function remakeExtracts(store: Store, extractOf: (blocks: Block[]) => PageExtract): string[] {
  const pages = store.all<{ key: number; site: string }>(
    "SELECT rowid AS key, site FROM pages WHERE gzipped_blocks IS NOT NULL",
  );
  for (const { key } of pages) {
    const { gzipped } = store.get<{ gzipped: Buffer }>(
      "SELECT gzipped_blocks AS gzipped FROM pages WHERE rowid = ?",
      key,
    ) as { gzipped: Buffer };
    store.run(
      "UPDATE pages SET extract = ? WHERE rowid = ?",
      JSON.stringify(extractOf(JSON.parse(gunzipSync(gzipped).toString()))),
      key,
    );
  }
  return pages.map(({ site }) => site);
}
