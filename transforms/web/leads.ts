/** From a page's links and a site's indexes to the addresses that a crawl should know of. */
import { compareText } from "../text/text.ts";
import { distinct } from "../values/collections.ts";
import type { Link } from "./blocks.ts";
import { type Candidate, PRIORITY, pointsOf, pointsOfSitemap } from "./crawl-queue.ts";
import { wordCount } from "./page-names.ts";
import { purposeOfAddress } from "./page-purpose.ts";
import { type Lead, type PageKind, wordpressSearch } from "./site-indexes.ts";
import { isTenant, pageAddress, type Site } from "./sites.ts";
import type { WebPage } from "./web-page.ts";

/** A lead with its whole address, as the frontier keeps it. */
export interface Discovery extends Candidate {
  kind: PageKind;
  /** Links from the home page. A page that a sitemap, feed or search names is at 0. */
  depth: number;
  changed?: string;
  published?: string;
}

const MAX_DEPTH = 4;
const MAX_LINKS_ON_PAGE = 20_000;
const WORDS_IN_A_TITLE = 3;
/** Once a site's frontier is full, one page or index may still add this many that are not plainly unlikely. */
const ADMITTED_WHEN_FULL = 2000;
const NOT_A_PAGE =
  /\.(?:png|jpe?g|gif|svg|webp|avif|ico|css|js|json|xml|rss|zip|mp[34]|mov|woff2?|ics|vcf|xlsx?|pptx?|doc)$|\/(?:feed|wp-json|wp-admin|wp-login\.php|cdn-cgi)(?:\/|$)/i;
const PRIORITY_BY_INDEX: Readonly<Partial<Record<PageKind, number>>> = {
  feed: PRIORITY.listedAsArticle,
  wordpress: PRIORITY.siteSearch,
};

export function discovery(url: string, kind: PageKind, priority: number, depth = 0): Discovery {
  return { url, kind, priority, depth, title: null, sitemap: null, date: null };
}

/** Where a crawl starts. `named` are the sitemaps in robots.txt. */
export function seedsOf(site: Site, named: readonly string[]): Discovery[] {
  const { home, start } = site;
  const folders = start ? [home, start.replace(/\/(?:[^/]+\.\w+)?$|$/, "/")] : [home];
  const sitemaps = named
    .flatMap((href) => pageAddress(href, home)?.href ?? [])
    .filter((url) => !isTenant(site) || url.startsWith(home));
  // robots.txt speaks for a whole host, and may say nothing of a site on one of its paths.
  const guessed =
    sitemaps.length === 0 ? folders : folders.filter((folder) => new URL(folder).pathname !== "/");
  return [
    ...distinct([start ?? home, home]).map((url) => discovery(url, "page", PRIORITY.start)),
    ...[...sitemaps, ...guessed.map((folder) => `${folder}sitemap.xml`)].map((url) =>
      discovery(url, "sitemap", pointsOfSitemap(url)),
    ),
    discovery(`${home}feed/`, "feed", PRIORITY.any),
    discovery(wordpressSearch(home, 1), "wordpress", PRIORITY.any),
  ];
}

/** Where else to look when a site has no `sitemap.xml`. */
export function otherSitemaps(missing: string): Discovery[] {
  const names = missing.endsWith("/sitemap.xml") ? ["sitemap_index.xml", "wp-sitemap.xml"] : [];
  return names.map((name) => discovery(new URL(name, missing).href, "sitemap", PRIORITY.any));
}

/** `url` is where the index was in the end found. */
export function discoveriesInIndex(leads: readonly Lead[], index: PageKind, url: string): Discovery[] {
  return leads.flatMap(({ href, kind, title, changed, published }): Discovery[] => {
    const address = pageAddress(href, url);
    if (!address || (kind === "page" && NOT_A_PAGE.test(address.pathname))) return [];
    const priority =
      kind === "page" ? (PRIORITY_BY_INDEX[index] ?? PRIORITY.any) : pointsOfSitemap(address.href);
    const found = { url: address.href, kind, priority, depth: 0, title: title ?? null, changed, published };
    return [{ ...found, sitemap: index === "sitemap" ? url : null, date: published ?? changed ?? null }];
  });
}

/** `seen` holds the links of this run's earlier pages, most of which are every page's navigation. */
export function discoveriesOnPage(page: WebPage, url: string, depth: number, seen: Set<string>): Discovery[] {
  const base = pageAddress(page.base ?? url, url)?.href ?? url;
  const isList = ["overview", "archive"].includes(purposeOfAddress(url));
  const linked = page.links.slice(0, MAX_LINKS_ON_PAGE).flatMap((link): Discovery[] => {
    const title = wordCount(link.text) >= WORDS_IN_A_TITLE ? link.text : null;
    const key = `${/^(?:\/|https?:)/.test(link.href) ? "" : base} ${link.href} ${title !== null}`;
    const address = seen.has(key) || (link.isSlug && !isList) ? undefined : addressOf(link, base);
    if (!address || NOT_A_PAGE.test(address.pathname)) return [];
    // The next page of a list is no deeper than the first.
    const linkDepth = isList && purposeOfAddress(address.href) === "archive" ? depth : depth + 1;
    if (linkDepth > MAX_DEPTH) return [];
    seen.add(key);
    const priority = isList && title ? PRIORITY.listedAsArticle : PRIORITY.any;
    return [{ ...discovery(address.href, "page", priority, linkDepth), title }];
  });
  const next = page.refresh === undefined ? undefined : pageAddress(page.refresh, base);
  return next ? [discovery(next.href, "page", PRIORITY.start, depth), ...linked] : linked;
}

/** The best of them, where the frontier has no room for all. */
export function admitted(
  site: string,
  discoveries: readonly Discovery[],
  room: number,
): readonly Discovery[] {
  if (discoveries.length <= room) return discoveries;
  return discoveries
    .map((found) => ({ found, points: found.kind === "page" ? pointsOf(site, found) : PRIORITY.start }))
    .sort((a, b) => b.points - a.points || compareText(b.found.date ?? "", a.found.date ?? ""))
    .filter(({ points }, rank) => rank < room || (rank < ADMITTED_WHEN_FULL && points >= 0))
    .map(({ found }) => found);
}

/** A slug is taken to be of a page under the list that names it. */
function addressOf({ href, isSlug }: Link, base: string): URL | undefined {
  return pageAddress(href, isSlug ? base.replace(/\/?(?:\?.*)?$/, "/") : base);
}
