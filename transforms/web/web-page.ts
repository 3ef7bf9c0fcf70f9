/** A web page as blocks of text, with its links and its date. */
import { tidy } from "../text/text.ts";
import { type Block, isOwn, isProse, type Link } from "./blocks.ts";
import { declaredPurpose } from "./declared-purpose.ts";
import { type Scan, scanHtml } from "./html/html-scan.ts";
import { placed } from "./html/placing.ts";
import type { Attributes } from "./html/regions.ts";
import { htmlInScripts } from "./html/script-content.ts";
import { publicationDate, writtenDate } from "./page-date.ts";
import type { Purpose } from "./page-purpose.ts";

export interface WebPage {
  blocks: Block[];
  links: Link[];
  /** Those of the links that are in the site's footer. */
  footerLinks?: Link[];
  feeds: string[];
  /** What its markup says that it is. */
  declared?: Purpose;
  /** What its links are relative to, where that is not its own address. */
  base?: string;
  /** Where it sends a browser on to. */
  refresh?: string;
  /** The day that it says it was published. */
  date?: string;
}

/** A page with less prose than this may be one that its scripts fill. */
const THIN_PAGE_CHARACTERS = 1000;

export function readHtml(html: string): WebPage {
  const scan = scanHtml(html);
  const page = pageOf(scan);
  const prose = page.blocks.filter((block) => isOwn(block) && isProse(block));
  if (prose.reduce((sum, { text }) => sum + text.length, 0) >= THIN_PAGE_CHARACTERS) return page;
  const scripted = htmlInScripts(scan.scripts);
  return scripted ? withScripted(page, prose, pageOf({ ...scanHtml(scripted), title: scan.title })) : page;
}

export function readPlainText(text: string): WebPage {
  const blocks = text
    .split(/\n\s*\n/)
    .map((paragraph): Block => ({ text: tidy(paragraph), place: "body" }))
    .filter((block) => block.text);
  return { blocks, links: [], feeds: [], date: writtenDate(blocks) };
}

function pageOf(scan: Scan): WebPage {
  const blocks = placed(scan.blocks, scan.title);
  const tags = (tag: string): Attributes[] =>
    scan.tags.filter(({ name }) => name === tag).map(({ attributes }) => attributes);
  const refresh = tags("meta").find((meta) => meta["http-equiv"]?.toLowerCase() === "refresh");
  return {
    blocks: blocks.filter(({ text }) => text),
    links: scan.links,
    footerLinks: scan.footerLinks,
    declared: declaredPurpose(scan),
    feeds: tags("link").flatMap(({ href, rel = "", type = "" }) =>
      href && rel.includes("alternate") && /rss|atom/.test(type) && !href.includes("comments") ? href : [],
    ),
    base: tags("base").find(({ href }) => href)?.href,
    refresh: /^[\d.\s]*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(refresh?.content ?? "")?.[1],
    date: publicationDate(scan, blocks),
  };
}

/** Adds what the scripts hold and the page does not already show. JSON-LD may give all its paragraphs as one. */
function withScripted(page: WebPage, prose: readonly Block[], scripted: WebPage): WebPage {
  const shown = new Set(page.blocks.map(({ text }) => text));
  const hasHeading = page.blocks.some(({ heading }) => heading === "main");
  const added = scripted.blocks.flatMap((block): Block[] => {
    const text = tidy(prose.reduce((rest, paragraph) => rest.replace(paragraph.text, ""), block.text));
    if (shown.has(block.text) || !text) return [];
    return [hasHeading && block.heading ? { ...block, text, heading: "sub" } : { ...block, text }];
  });
  return {
    ...page,
    blocks: [...page.blocks, ...added],
    links: [...page.links, ...scripted.links],
    date: page.date ?? scripted.date,
  };
}
