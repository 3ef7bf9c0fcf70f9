/** The lists of pages that a site offers: sitemaps, feeds and WordPress search results. */
import { Parser } from "htmlparser2";
import { tidy } from "../text/text.ts";
import { parseDate } from "../values/dates.ts";
import { requireDepth, requireJsonDepth } from "../values/limits.ts";

export type PageKind = "sitemap" | "feed" | "wordpress" | "page";

/** An address that a site points to. */
export interface Lead {
  href: string;
  kind: PageKind;
  title?: string;
  /** When the site says that it last changed. */
  changed?: string;
  published?: string;
}

/** Twice what the sitemap protocol allows in one file. */
const MAX_LEADS = 100_000;
const ENTRIES: ReadonlySet<string> = new Set(["url", "sitemap", "item", "entry"]);
const PUBLISHED: readonly string[] = ["pubdate", "published", "publication_date", "date"];

/** A sitemap in any form that the protocol allows: XML, an index of sitemaps, RSS, Atom, or one address a line. */
export function leadsInSitemap(text: string): Lead[] {
  // Some sites answer every address with a page.
  if (/^\s*<(?:!doctype )?html/i.test(text)) return [];
  if (/^\s*</.test(text)) return leadsInXml(text);
  const leads: Lead[] = [];
  for (const [, href] of text.matchAll(/^[ \t]*(https?:\/\/\S+)/gm)) {
    leads.push({ href, kind: "page" });
    if (leads.length === MAX_LEADS) break;
  }
  return leads;
}

export function wordpressSearch(home: string, page: number): string {
  return new URL(`wp-json/wp/v2/search?search=regulations&per_page=100&page=${page}`, home).href;
}

/** Nothing for a site that is not WordPress and answers with a page of its own. */
export function leadsInWordpressSearch(json: string): Lead[] {
  try {
    requireJsonDepth(json);
    return JSON.parse(json).flatMap(({ url, title }: { url?: unknown; title?: unknown }): Lead[] =>
      typeof url === "string"
        ? [{ href: url, kind: "page", title: typeof title === "string" ? title : undefined }]
        : [],
    );
  } catch {
    return [];
  }
}

/** Streams, so that a full sitemap builds no tree. Prefixes are ignored, since a site may choose its own. */
function leadsInXml(xml: string): Lead[] {
  const leads: Lead[] = [];
  let entry: { name: string; depth: number; fields: Map<string, string> } | undefined;
  let depth = 0;
  let text = "";
  const localName = (name: string): string => name.slice(name.indexOf(":") + 1).toLowerCase();
  const keep = (name: string, value: string): void => {
    if (entry && value && !entry.fields.has(name)) entry.fields.set(name, value);
  };
  const handler = {
    onopentag(tag: string, { href, rel = "alternate" }: Record<string, string | undefined>): void {
      requireDepth("XML", ++depth);
      const name = localName(tag);
      if (!entry && ENTRIES.has(name)) entry = { name, depth, fields: new Map() };
      else if (entry?.name === "entry" && name === "link" && href && rel === "alternate") keep(name, href);
      text = "";
    },
    ontext(words: string): void {
      if (entry) text += words;
    },
    onclosetag(tag: string): void {
      if (entry?.depth === depth) {
        const lead = leadOf(entry.name, entry.fields);
        if (lead && leads.length < MAX_LEADS) leads.push(lead);
        entry = undefined;
      } else if (entry && (depth === entry.depth + 1 || tag.startsWith("news:")))
        keep(localName(tag), text.trim());
      depth--;
      text = "";
    },
  };
  new Parser(handler, { xmlMode: true }).end(xml);
  return leads;
}

function leadOf(name: string, fields: ReadonlyMap<string, string>): Lead | undefined {
  const href = fields.get("loc") ?? fields.get("link");
  if (!href) return undefined;
  const title = fields.get("title");
  return {
    href,
    kind: name === "sitemap" ? "sitemap" : "page",
    title: title && tidy(title),
    changed: fields.get("lastmod"),
    published: parseDate(PUBLISHED.map((field) => fields.get(field)).find(Boolean)),
  };
}
