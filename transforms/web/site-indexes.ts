/** The lists of pages that a site offers: sitemaps, feeds and WordPress search results. */

import { DomUtils, Parser, parseDocument, parseFeed } from "htmlparser2";
import { grouped } from "../text/text.ts";
import { parseDate } from "../values/dates.ts";
import { LimitError, requireDepth, requireJsonDepth } from "../values/limits.ts";

export type PageKind = "sitemap" | "feed" | "wordpress" | "page";

export interface Lead {
  href: string;
  kind: PageKind;
  /** When the site says that it last changed. Only ever compared with what it said before. */
  changed?: string;
  published?: string;
}

/** A full sitemap has 50,000 addresses, with a few elements each. */
const MAX_ELEMENTS = 1_000_000;

export function leadsInSitemap(xml: string): Lead[] {
  requireTreeWithinLimits(xml);
  const entries = DomUtils.getElementsByTagName(
    (name) => name === "url" || name === "sitemap",
    parseDocument(xml, { xmlMode: true }),
  );
  return entries.flatMap(({ name, children }): Lead[] => {
    const field = (tag: string): string =>
      DomUtils.textContent(DomUtils.getElementsByTagName(tag, children, false, 1)).trim();
    return field("loc")
      ? [
          {
            href: field("loc"),
            kind: name === "url" ? "page" : "sitemap",
            changed: field("lastmod") || undefined,
          },
        ]
      : [];
  });
}

/** RSS or Atom. */
export function leadsInFeed(xml: string): Lead[] {
  requireTreeWithinLimits(xml);
  return (parseFeed(xml)?.items ?? []).flatMap(({ link, pubDate }): Lead[] =>
    link ? [{ href: link, kind: "page", published: parseDate(pubDate?.toJSON() ?? undefined) }] : [],
  );
}

export function wordpressSearch(home: string, page: number): string {
  return new URL(`wp-json/wp/v2/search?search=regulations&per_page=100&page=${page}`, home).href;
}

/** Nothing for a site that is not WordPress and answers with a page of its own. */
export function leadsInWordpressSearch(json: string): Lead[] {
  try {
    requireJsonDepth(json);
    return JSON.parse(json).flatMap(({ url }: { url?: unknown }): Lead[] =>
      typeof url === "string" ? [{ href: url, kind: "page" }] : [],
    );
  } catch {
    return [];
  }
}

/** A pass that builds nothing, before one that builds the whole tree. */
function requireTreeWithinLimits(xml: string): void {
  let [depth, elements] = [0, 0];
  const onopentagname = (): void => {
    requireDepth("XML", ++depth);
    if (++elements > MAX_ELEMENTS)
      throw new LimitError(`it has more than the limit of ${grouped(MAX_ELEMENTS)} elements`);
  };
  new Parser({ onopentagname, onclosetag: () => depth-- }, { xmlMode: true }).end(xml);
}
