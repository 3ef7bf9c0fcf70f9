/** One pass over HTML, which builds no tree: its blocks of text, its links, and what it says about itself. */
import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { raised } from "../../citations/superscripts.ts";
import { tidy } from "../../text/text.ts";
import { requireDepth } from "../../values/limits.ts";
import type { Link } from "../blocks.ts";
import { type HtmlHandler, parseHtml } from "./html-events.ts";
import { type Attributes, type Region, regionOf } from "./regions.ts";

export interface ScannedBlock {
  text: string;
  region?: Region;
  /** 1 to 6 within a heading. */
  level?: number;
  /** Where it leads, if all its words are one link. */
  href?: string;
  times?: Time[];
}

/** A `<time>`, or any element marked with a date of publication. */
interface Time {
  value: string;
  /** The element's names and the words before it, which say what happened then. */
  label: string;
}

export interface Scan {
  blocks: ScannedBlock[];
  links: Link[];
  /** Those of the links that are in the site's footer. */
  footerLinks: Link[];
  title: string;
  /** Those of the elements that hold no text. */
  tags: { name: "html" | "body" | "base" | "link" | "meta"; attributes: Attributes }[];
  scripts: { type: string; code: string }[];
}

interface OpenElement {
  region?: Region;
  level?: number;
  isUnseen: boolean;
  isInFooter: boolean;
  /** The link that it is, or is in. */
  link?: Link;
  /** Where its words start in the block. */
  start: number;
}

const INLINE: ReadonlySet<string> = new Set(
  "a abbr acronym b bdi big br cite code data dfn em font i ins mark nobr q s small span strong sub sup time tt u wbr".split(
    " ",
  ),
);
const HEADING_LEVELS: ReadonlyMap<string, number> = new Map(
  [1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, level]),
);
const UNSEEN: ReadonlySet<string> = new Set("script style noscript template svg select title".split(" "));
const LINK_TO_LEGISLATION = /^https?:\/\/[\w.]*(?:legislation|opsi|hmso)\.gov\.uk\//i;
const READ_MORE =
  /^\W*(?:(?:read|find out|learn|see|view)(?: the)?(?: more| on| full| article| post)|continue reading|more\W*$)/i;
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g;
const FOOTNOTE_MARK = /^\d{1,3}(?:, ?\d{1,3})*$/;
const MAX_LINK_CHARACTERS = 200;
const MAX_TITLE_CHARACTERS = 500;
const MAX_LABEL_CHARACTERS = 30;

export function isReadMore(text: string): boolean {
  return READ_MORE.test(text);
}

export function scanHtml(html: string): Scan {
  const scanner = new Scanner();
  parseHtml(html, scanner);
  scanner.end();
  return scanner.scan;
}

function withAddressesDecoded(attributes: Attributes): Attributes {
  const { href, content } = attributes;
  if (!href?.includes("&") && !content?.includes("&")) return attributes;
  return {
    ...attributes,
    href: href && decodeHTMLAttribute(href),
    content: content && decodeHTMLAttribute(content),
  };
}

class Scanner implements HtmlHandler {
  readonly scan: Scan = { blocks: [], links: [], footerLinks: [], title: "", tags: [], scripts: [] };
  readonly #open: OpenElement[] = [{ isUnseen: false, isInFooter: false, start: 0 }];
  /** The pieces of the block being read. */
  #words: string[] = [];
  #times: Time[] | undefined;
  /** The one link that holds all of the block so far. Null once some words are outside it. */
  #soleLink: Link | null | undefined;
  #lastHeading = "";
  #unseen = "";

  open(name: string, attributes: Attributes): void {
    requireDepth("HTML", this.#open.length);
    const isInline = INLINE.has(name);
    if (!isInline) this.#endBlock();
    if (name === "br") this.#words.push(" ");
    const parent = this.#current();
    const level = HEADING_LEVELS.get(name);
    const region = isInline || level ? parent.region : regionOf(name, attributes, parent.region);
    this.#open.push({
      region,
      isInFooter: parent.isInFooter || region?.isSiteFooter === true,
      level: level ?? parent.level,
      isUnseen: parent.isUnseen || UNSEEN.has(name),
      link: this.#linkOf(name, attributes) ?? parent.link,
      start: this.#words.length,
    });
    if (name === "html" || name === "body" || name === "base" || name === "link" || name === "meta")
      this.scan.tags.push({ name, attributes: withAddressesDecoded(attributes) });
    else if (name === "time" || attributes.itemprop === "datePublished") this.#noteTime(attributes);
    if (name === "script") this.scan.scripts.push({ type: attributes.type ?? "", code: "" });
    this.#unseen = "";
  }

  text(written: string): void {
    const { isUnseen, link } = this.#current();
    if (isUnseen) {
      this.#unseen += written;
      return;
    }
    const words = written.includes("&") ? decodeHTML(written) : written;
    // Most of a page's text is the indentation between its tags.
    if (this.#words.length === 0 && words.trim() === "") return;
    this.#words.push(words);
    if (link && link.text.length < MAX_LINK_CHARACTERS) link.text += words;
    if (this.#soleLink === null || words.trim() === "") return;
    this.#soleLink = link && (this.#soleLink ?? link) === link ? link : null;
  }

  close(name: string): void {
    const { link, start } = this.#current();
    if (name === "script") this.scan.scripts[this.scan.scripts.length - 1].code = this.#unseen;
    if (name === "title") this.scan.title ||= tidy(decodeHTML(this.#unseen.slice(0, MAX_TITLE_CHARACTERS)));
    if (name === "sup" || (name === "a" && link?.href.startsWith("#"))) this.#raiseMark(start, name);
    if (name === "a" && link) this.#endLink(link);
    if (!INLINE.has(name)) this.#endBlock();
    if (this.#open.length > 1) this.#open.pop();
  }

  end(): void {
    this.#endBlock();
  }

  #current(): OpenElement {
    return this.#open[this.#open.length - 1];
  }

  #linkOf(name: string, { href, src, "data-slug": slug }: Attributes): Link | undefined {
    const target = name === "a" ? href : name === "frame" || name === "iframe" ? src : undefined;
    if (!target) return undefined;
    const link: Link = { href: target.includes("&") ? decodeHTMLAttribute(target) : target, text: "" };
    if (slug !== undefined) link.isSlug = true;
    this.scan.links.push(link);
    return name === "a" ? link : undefined;
  }

  /** The address of a link to legislation is written out after its words, since it is a citation too. */
  #endLink(link: Link): void {
    const words = tidy(link.text);
    if (this.#current().isInFooter) this.scan.footerLinks.push(link);
    if (LINK_TO_LEGISLATION.test(link.href)) {
      if (!words.endsWith(link.href)) this.#words.push(` <${link.href}>`);
      this.#soleLink = null;
    }
    link.text = (isReadMore(words) ? this.#lastHeading : words).slice(0, MAX_LINK_CHARACTERS);
  }

  /** Writes a footnote's number in superscript digits, so that it cannot run into a number before it. */
  #raiseMark(start: number, name: string): void {
    const mark = this.#words.length - start <= 5 ? this.#words.slice(start).join("").trim() : "";
    if (!FOOTNOTE_MARK.test(mark)) return;
    const before = this.#words.slice(Math.max(0, start - 3), start).join("");
    // One that opens a block numbers it, and a link after a space may be a cross-reference.
    const opensBlock = start <= 3 && before.trim() === "";
    if (name === "a" && (opensBlock || /[\s/(]$/.test(before))) return;
    this.#words.length = start;
    this.#words.push(opensBlock ? `${mark} ` : raised(mark));
  }

  #noteTime({ datetime, content, itemprop = "", class: classes = "" }: Attributes): void {
    const value = datetime ?? content;
    if (!value) return;
    const recent = this.#words.slice(-3).join("").slice(-MAX_LABEL_CHARACTERS);
    const before = recent.split(/[\d|•·;,]/).at(-1);
    this.#times ??= [];
    this.#times.push({ value, label: `${before} ${itemprop} ${classes}` });
  }

  #endBlock(): void {
    if (this.#words.length === 0 && !this.#times) return;
    const text = tidy(this.#words.join("").replace(INVISIBLE, ""));
    const { region, level, link } = this.#current();
    const href = this.#soleLink?.href;
    if (text || this.#times)
      this.scan.blocks.push({
        text,
        region,
        level,
        href: href?.startsWith("#") ? undefined : href,
        times: this.#times,
      });
    if (text && level) this.#lastHeading = text;
    if (link) link.text += " ";
    this.#words = [];
    this.#times = undefined;
    this.#soleLink = undefined;
  }
}
