/** A web page as blocks of text, each marked with where on the page it stands. */

import { Parser } from "htmlparser2";
import { tidy } from "../text/text.ts";
import { parseDate } from "../values/dates.ts";
import { requireDepth } from "../values/limits.ts";

export interface Block {
  text: string;
  /** `furniture`: navigation, sidebars, headers and footers. `article`: the main heading, or within an article. */
  place: "furniture" | "article" | "body";
}

export interface WebPage {
  blocks: Block[];
  links: string[];
  feeds: string[];
  /** The day that it says it was published. */
  date?: string;
}

const INLINE: ReadonlySet<string> = new Set(
  "a abbr b bdi cite code em font i mark q s small span strong sub sup time u wbr".split(" "),
);
const UNSEEN: ReadonlySet<string> = new Set([
  "script",
  "style",
  "noscript",
  "template",
  "svg",
  "select",
  "title",
]);
const FURNITURE_TAGS: ReadonlySet<string> = new Set(["nav", "aside"]);
const FURNITURE_ROLES = /^(?:navigation|complementary|banner|contentinfo|menu)$/;
const FURNITURE_NAMES =
  /(?:^|\s)(?:sidebar|side-bar|menu|nav|navbar|breadcrumbs?|footer|related(?:-\w+)?|widget-area)(?:\s|$)/i;
const DATE_NAMES =
  /^(?:article:published_time|datepublished|date|dc\.date(?:\.issued)?|dcterms\.(?:issued|created))$/i;
const LINK_TO_LEGISLATION = /^https?:\/\/[\w.]*(?:legislation|opsi|hmso)\.gov\.uk\//i;

interface Open {
  place: Block["place"];
  isUnseen: boolean;
  href?: string;
}

/** The address of a link to legislation is written out after its words, since it is a citation too. */
export function readHtml(html: string): WebPage {
  const page: WebPage = { blocks: [], links: [], feeds: [] };
  const open: Open[] = [{ place: "body", isUnseen: false }];
  let text = "";
  let timeDate: string | undefined;
  const endBlock = (): void => {
    const block = tidy(text);
    if (block) page.blocks.push({ text: block, place: open[open.length - 1].place });
    text = "";
  };
  const parser = new Parser({
    onopentag(name: string, attributes: Record<string, string | undefined>): void {
      requireDepth("HTML", open.length);
      const parent = open[open.length - 1];
      const { href, rel = "", type = "", content, datetime } = attributes;
      if (name === "br") text += " ";
      else if (!INLINE.has(name)) endBlock();
      open.push({
        place: placeOf(name, attributes, parent.place),
        isUnseen: parent.isUnseen || UNSEEN.has(name),
        href: name === "a" ? href : undefined,
      });
      if (name === "a" && href) page.links.push(href);
      if (
        name === "link" &&
        href &&
        rel.includes("alternate") &&
        /rss|atom/.test(type) &&
        !href.includes("comments")
      )
        page.feeds.push(href);
      if (
        name === "meta" &&
        DATE_NAMES.test(attributes.property ?? attributes.name ?? attributes.itemprop ?? "")
      )
        page.date ??= parseDate(content);
      if (name === "time" && parent.place !== "furniture") timeDate ??= parseDate(datetime);
    },
    ontext(words: string): void {
      if (!open[open.length - 1].isUnseen) text += words;
    },
    onclosetag(name: string): void {
      const { href } = open[open.length - 1];
      if (href && LINK_TO_LEGISLATION.test(href) && !text.trimEnd().endsWith(href)) text += ` <${href}>`;
      if (!INLINE.has(name) && name !== "br") endBlock();
      if (open.length > 1) open.pop();
    },
  });
  parser.end(html);
  endBlock();
  page.date ??= parseDate(/"datePublished"\s*:\s*"([^"]+)"/.exec(html)?.[1]) ?? timeDate;
  return page;
}

export function readPlainText(text: string): WebPage {
  const blocks = text
    .split(/\n\s*\n/)
    .map(tidy)
    .filter(Boolean);
  return { blocks: blocks.map((block) => ({ text: block, place: "body" })), links: [], feeds: [] };
}

function placeOf(
  name: string,
  { role = "", id = "", class: classes = "" }: Record<string, string | undefined>,
  within: Block["place"],
): Block["place"] {
  // Themes put such names on the elements that wrap everything, to say what layout the page has.
  if (name === "html" || name === "body" || name === "main") return "body";
  if (
    within === "furniture" ||
    FURNITURE_TAGS.has(name) ||
    FURNITURE_ROLES.test(role) ||
    FURNITURE_NAMES.test(`${id} ${classes}`)
  )
    return "furniture";
  if (name === "footer" && within !== "article") return "furniture";
  return name === "article" || name === "h1" ? "article" : within;
}
