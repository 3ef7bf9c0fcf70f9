/** A statute's text as lines, with what their layout says of them. */
import { grouped, tidy } from "../text/text.ts";
import { LimitError } from "../values/limits.ts";

export interface Line {
  text: string;
  indent: number;
  /** Set as a heading, or opening in bold. */
  isEmphasised: boolean;
  /** It is in the same paragraph as the line before. */
  isWrapped: boolean;
  /** No part of the law's words: a page's header or footer, or an entry in a table of contents. */
  isAside: boolean;
}

/** Ends a sentence, or an item of a list. */
const CLOSED = /[.;:,—–\]-]["”’)]*[⁰¹²³⁴-⁹]*(?: (?:and|or))?$/;
const REFERS_ONWARD =
  /\b(?:(?:sub)?(?:paragraph|section|clause|division)s?|ss?\.|in|of|under|through|to|by)$|§$/i;
const MARKDOWN = /^ {0,3}#{1,6} \S|\*\*\S[^*\n]{0,200}\*\*/m;
const PAGE_NUMBER = /^(?:\[?page \d+(?: of \d+)?\]?|[-–] ?\d+ ?[-–]|\{\d+\}-+)$/i;
const HAS_PAGE_NUMBER = /\bpage \d+(?: of \d+)?$|^page \d+\b/i;
const MAX_LINES = 400_000;
/** Longer lines than this were not wrapped to a width. */
const WIDEST_PAGE = 135;

export function linesOf(text: string): Line[] {
  const isMarkdown = MARKDOWN.test(text);
  const lines: Line[] = [];
  /** The lines that open a page. */
  const pageTops: number[] = [];
  let followsBlank = true;
  for (const [raw] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    if (raw.includes("\f")) pageTops.push(lines.length);
    const words = tidy(isMarkdown ? withoutMarkdown(raw) : raw);
    if (words)
      lines.push({
        text: words,
        indent: /^[ \t\u00a0]*/.exec(raw)?.[0].replaceAll("\t", "    ").length ?? 0,
        isEmphasised: isMarkdown && /^[\s>-]{0,12}(?:#|\*\*)/.test(raw),
        isWrapped: !followsBlank,
        isAside: false,
      });
    followsBlank = !words;
    if (lines.length > MAX_LINES)
      throw new LimitError(`it has more than the limit of ${grouped(MAX_LINES)} lines`);
  }
  markPageFurniture(lines, pageTops);
  markParagraphs(lines.filter(({ isAside }) => !isAside));
  return lines;
}

/** Whether the words break off where a reference would follow, as at "under section". */
export function refersOnward(text: string): boolean {
  return REFERS_ONWARD.test(text.slice(-20));
}

export function isClosed(text: string): boolean {
  return CLOSED.test(text.slice(-20));
}

/** A short line with no verb of command, which neither ends nor opens a sentence. */
export function isTitle(text: string): boolean {
  return text.length <= 160 && /^[\p{Lu}[“"]/u.test(text) && !isClosed(text) && !hasVerb(text);
}

export function hasVerb(text: string): boolean {
  return /\b(?:shall|may|must|means|is|are|has|have|applies|apply|includes?|needs?)\b/.test(text);
}

function withoutMarkdown(line: string): string {
  return line
    .replace(/^\s*(?:[-*_=]\s*){3,}$|^[\s>]*(?:#{1,6} +|[-*+] +)*/, "")
    .replace(/!?\[([^[\]]*)\]\((?:https?:|[/#.]|\w+[./])[^()\s]*\)/g, "$1")
    .replace(/<\/?(?:span|a|b|i|u|em|strong|sup|br|p|div)\b[^<>]*>/g, "")
    .replace(/(?<![\\\p{L}\d])[*_]{1,3}(?=[^\s*_])|(?<=[^\s*_\\])[*_]{1,3}(?![\p{L}\d])/gu, "")
    .replace(/\\(\p{P})/gu, "$1");
}

/** Page numbers, and the lines that come again and again beside a page's break. */
function markPageFurniture(lines: Line[], pageTops: readonly number[]): void {
  const numbered = lines.flatMap(({ text }, at) =>
    text.length < 120 && (PAGE_NUMBER.test(text) || HAS_PAGE_NUMBER.test(text)) ? at : [],
  );
  const beside = new Set([...numbered, ...pageTops].flatMap((at) => [at - 2, at - 1, at, at + 1, at + 2]));
  const byPattern = new Map<string, Line[]>();
  for (const at of beside) {
    const line = lines[at];
    if (!line || /^\(|^\w{1,3}\. |^§|^Sec/.test(line.text)) continue;
    const pattern = line.text.replace(/\d+/g, "0");
    const alike = byPattern.get(pattern) ?? [];
    alike.push(line);
    byPattern.set(pattern, alike);
  }
  const often = Math.max(2, 0.4 * Math.max(numbered.length, pageTops.length));
  for (const alike of byPattern.values())
    for (const line of alike) line.isAside = alike.length >= often || PAGE_NUMBER.test(line.text);
}

/** Paragraphs are set apart by blank lines; or else end in a short line; or else are each one line. */
function markParagraphs(lines: readonly Line[]): void {
  const marked = lines.slice(1).filter(({ text }) => /^\(\w{1,4}\) /.test(text));
  if (marked.length > 0 && marked.filter(({ isWrapped }) => isWrapped).length < marked.length / 3) return;
  const widths = Int32Array.from(lines, ({ text }) => text.length).sort();
  const width = widths[Math.floor(0.9 * widths.length)];
  const isPage = width > 50 && width < WIDEST_PAGE && lines.length > 10;
  for (const [at, line] of lines.entries()) {
    const before = lines[at - 1]?.text ?? ".";
    const isFull = isPage && before.length > 0.8 * width;
    line.isWrapped &&= isFull || refersOnward(before) || (!isClosed(before) && /^\p{Ll}{3}/u.test(line.text));
  }
}
