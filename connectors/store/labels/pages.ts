/** Each rater's pages: the text of those that were read, and the frontier of its crawl. */
import { gunzipSync, gzipSync } from "node:zlib";
import type { Change } from "../../../transforms/records/ledger.ts";
import type { Block } from "../../../transforms/web/blocks.ts";
import type { Candidate } from "../../../transforms/web/crawl-queue.ts";
import type { Discovery } from "../../../transforms/web/leads.ts";
import type { ReadPage } from "../../../transforms/web/page-evidence.ts";
import type { PageExtract, PageText } from "../../../transforms/web/page-extract.ts";
import type { Purpose } from "../../../transforms/web/page-purpose.ts";
import type { Frontier, FrontierChange, KnownPage } from "../../web/frontier.ts";
import type { Store } from "../store.ts";

/** Saved pages are kept apart from a crawl of the same site, which would try to fetch their addresses. */
const SAVED = "saved ";

const CANDIDATE = "url, title, sitemap, priority, coalesce(date, changed) AS date";
const KNOWN_PAGES = `SELECT ${CANDIDATE}, kind, depth, run, etag, last_modified AS lastModified,
    CASE WHEN checked IS NULL OR checked < @stale THEN 'unread' WHEN changed IS NOT changed_when_read THEN 'changed'
      WHEN changed IS NULL AND is_there THEN 'unsure' ELSE 'settled' END AS status
  FROM pages WHERE site = @site AND run IS NOT @run`;

/** A page last read before `stale` counts as unread. */
export function frontierOf(store: Store, run: number, site: string, stale: string): Frontier {
  const scope = { site, run, stale };
  return {
    size: (): number =>
      store.get<{ size: number }>("SELECT count(*) AS size FROM pages WHERE site = ?", site)?.size ?? 0,
    nextIndex: (): KnownPage | undefined =>
      store.get(
        `${KNOWN_PAGES} AND kind <> 'page' AND status <> 'settled'
         ORDER BY status = 'unsure', run, priority DESC, changed DESC, url LIMIT 1`,
        scope,
      ),
    pages: (urls?: readonly string[]): KnownPage[] =>
      urls
        ? store.all(`${KNOWN_PAGES} AND kind = 'page' AND url IN (SELECT value FROM json_each(@urls))`, {
            ...scope,
            urls: JSON.stringify(urls),
          })
        : store.all(
            `${KNOWN_PAGES} AND kind = 'page' AND status <> 'settled' ORDER BY run, depth, url`,
            scope,
          ),
    pagesRead: (): (Candidate & { extract: PageExtract })[] =>
      store
        .all<Candidate & { extract: string }>(
          `SELECT ${CANDIDATE}, extract FROM pages WHERE site = ? AND extract IS NOT NULL ORDER BY checked, url`,
          site,
        )
        .map((page) => ({ ...page, extract: JSON.parse(page.extract) })),
  };
}

export function changeFrontier(
  store: Store,
  run: number,
  site: string,
  { visited, failed, discoveries = [] }: FrontierChange,
): void {
  if (failed) store.run("UPDATE pages SET run = ? WHERE site = ? AND url = ?", run, site, failed);
  for (const found of discoveries) addDiscovery(store, site, found);
  if (!visited) return;
  const { url, at, validators } = visited;
  store.run(
    `UPDATE pages SET run = ?, checked = ?, changed_when_read = changed, is_there = ?, etag = ?, last_modified = ?
     WHERE site = ? AND url = ?`,
    run,
    at,
    Number(validators !== undefined),
    validators?.etag ?? null,
    validators?.lastModified ?? null,
    site,
    url,
  );
}

export function addDiscovery(store: Store, site: string, found: Discovery): void {
  const { url, kind, depth, priority, title, sitemap, changed = null, published = null } = found;
  store.run(
    `INSERT INTO pages (site, url, kind, depth, priority, title, sitemap, changed, date) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET depth = min(depth, excluded.depth), priority = max(priority, excluded.priority),
       title = coalesce(title, excluded.title), sitemap = coalesce(sitemap, excluded.sitemap),
       changed = coalesce(excluded.changed, changed), date = coalesce(date, excluded.date)`,
    ...[site, url, kind, depth, priority, title, sitemap, changed, published],
  );
}

export function savePage(store: Store, page: PageText, origin: "crawled" | "saved"): Change {
  const site = origin === "saved" ? SAVED + page.site : page.site;
  const extract = JSON.stringify(page.extract);
  const before = store.get<{ extract: string | null }>(
    "SELECT extract FROM pages WHERE site = ? AND url = ?",
    site,
    page.url,
  )?.extract;
  store.run(
    `INSERT INTO pages (site, url, kind, depth, priority, date, extract, gzipped_blocks) VALUES (?, ?, 'page', 0, 0, ?, ?, ?)
     ON CONFLICT DO UPDATE SET date = coalesce(excluded.date, date), extract = excluded.extract, gzipped_blocks = excluded.gzipped_blocks`,
    ...[site, page.url, page.date ?? null, extract, gzipSync(JSON.stringify(page.blocks), { level: 1 })],
  );
  if (!before) return "added";
  return extract === before ? "unchanged" : "updated";
}

/** A site's pages, whether crawled or saved. */
export function pagesReadOf(store: Store, site: string): ReadPage[] {
  return store
    .all<{ url: string; date: string | null; extract: string }>(
      "SELECT url, date, extract FROM pages WHERE site IN (?, ?) AND extract IS NOT NULL ORDER BY url, site",
      site,
      SAVED + site,
    )
    .map(({ url, date, extract }) => ({ ...JSON.parse(extract), url, date }));
}

export function countUnread(store: Store, site: string): number {
  const sql = "SELECT count(*) AS count FROM pages WHERE site = ? AND kind = 'page' AND checked IS NULL";
  return store.get<{ count: number }>(sql, site)?.count ?? 0;
}

/** The key and site of every page whose text is kept. */
export function pagesWithText(store: Store): { key: number; site: string }[] {
  return store
    .all<{ key: number; site: string }>(
      "SELECT rowid AS key, site FROM pages WHERE gzipped_blocks IS NOT NULL",
    )
    .map(({ key, site }) => ({ key, site: site.startsWith(SAVED) ? site.slice(SAVED.length) : site }));
}

export function keptText(store: Store, key: number): { url: string; blocks: Block[]; declared?: Purpose } {
  const [{ url, gzipped, declared }] = store.all<{ url: string; gzipped: Buffer; declared: Purpose | null }>(
    "SELECT url, gzipped_blocks AS gzipped, extract ->> 'declared' AS declared FROM pages WHERE rowid = ?",
    key,
  );
  return { url, declared: declared ?? undefined, blocks: JSON.parse(gunzipSync(gzipped).toString()) };
}

/** `date` serves only where the page has none. */
export function replaceExtract(store: Store, key: number, extract: PageExtract, date?: string): void {
  store.run(
    "UPDATE pages SET extract = ?, date = coalesce(date, ?) WHERE rowid = ?",
    JSON.stringify(extract),
    date ?? null,
    key,
  );
}
