/** Explanatory Memoranda: which instrument one explains, and its Impact section. */

import { INSTRUMENT_TYPES, idInAddress, instrumentId } from "../records/identity.ts";
import type { Reading } from "../records/readings.ts";
import type { InstrumentRecord } from "../records/records.ts";
import { tidy } from "../text/text.ts";
import { requireSize } from "../values/limits.ts";
import { parseXml, type XmlElement } from "../xml/tree.ts";

/** As the publisher names them: `uksiem_20130572_en.pdf`. */
const FILE_NAME = new RegExp(`(${INSTRUMENT_TYPES.join("|")})(?:em|pn|en)_(\\d{4})(\\d{4})_[^/\\\\]*$`, "i");
const ANNOUNCEMENT = /explanatory\s+memorandum|(?:policy|executive)\s+note/i;
const NUMBER_LINE =
  /^(?:(S\.?S\.?I\.?|S\.?R\.?|S\.?I\.?) ?)?(\d{4}) ?(?:No\.? ?|\/)(\d{1,4})(?: ?\((W)?[^)]*\))*$/i;
const OPENING_LINES = 12;
const IMPACT_HEADING =
  /^(?:(\d{1,2})\.? ?)?(?:regulatory )?impacts?(?: assessments?| and costs?| on business)?(?: ?[.:]? ?$|(?= \1\.1\b))/i;
const NUMBERED_HEADING = /^(\d{1,2})\.? ?\p{Lu}/u;
const LATER_HEADING =
  /^(?:\d{1,2}\.? ?)?(?:regulating small business(?:es)?|monitoring (?:and|&) review|contacts?(?: details)?|financial effects|part three\b.*)[.:]?$/i;
const PARAGRAPH_NUMBER = /^\d{1,2}\.\d{1,2}\.? ?/;
const ENDS_A_LINE: ReadonlySet<string> = new Set(["p", "heading", "subheading", "block", "td", "th"]);

export function readAkomaNtoso(bytes: Buffer): Reading<InstrumentRecord> {
  // An archive may hold whole instruments in this format, which are not worth parsing.
  const address =
    /<(?:\w+:)?FRBRthis\s+value=["']([^"']*)/.exec(bytes.toString("utf8", 0, 65_536))?.[1] ?? "";
  const id = idInAddress(address);
  if (!id || !/\/(?:memorandum|policy-note|executive-note)\b/.test(address))
    return { status: "skipped", reason: "Akoma Ntoso, but not the memorandum of an instrument" };
  requireSize("XML outside the body and schedules", bytes.length);
  return memorandumOf(id, linesOf(textWithBreaks(parseXml(bytes.toString()))));
}

/** For the text of a PDF or DOCX. `path` is a file or an address, which may name the instrument better than its first page. */
export function readMemorandum(text: string, path: string): Reading<InstrumentRecord> {
  const lines = linesOf(text);
  const opening = lines.slice(0, OPENING_LINES);
  const named = FILE_NAME.exec(path);
  if (!named && !ANNOUNCEMENT.test(opening.join(" ")))
    return { status: "skipped", reason: "a document, but not an Explanatory Memorandum" };
  const id =
    idInAddress(path) ?? (named ? instrumentId(named[1], named[2], named[3]) : idOnFirstPage(opening));
  return id
    ? memorandumOf(id, lines)
    : {
        status: "failed",
        reason: "the memorandum gives no number. Name it for its instrument, as in uksiem_20130572_en.pdf",
      };
}

/** Empty where there is none. A table of contents repeats the heading, so the longest candidate wins. */
export function impactSection(lines: readonly string[]): string {
  const candidates = lines.flatMap((line, start) => {
    const heading = IMPACT_HEADING.exec(line);
    if (!heading) return [];
    const rest = [line.slice(heading[0].length).trim(), ...lines.slice(start + 1)];
    const end = rest.findIndex(
      (next) =>
        LATER_HEADING.test(next) || Number(NUMBERED_HEADING.exec(next)?.[1]) === Number(heading[1]) + 1,
    );
    const paragraphs = rest.slice(0, end < 0 ? undefined : end);
    const text = tidy(paragraphs.map((next) => next.replace(PARAGRAPH_NUMBER, "")).join(" "));
    return text ? { isNumbered: heading[1] !== undefined, text } : [];
  });
  candidates.sort((a, b) => Number(b.isNumbered) - Number(a.isNumbered) || b.text.length - a.text.length);
  return candidates[0]?.text ?? "";
}

function memorandumOf(id: string, lines: readonly string[]): Reading<InstrumentRecord> {
  return {
    status: "read",
    record: { id, form: "memorandum", revised: false, facts: { impact: impactSection(lines) } },
  };
}

function idOnFirstPage(opening: readonly string[]): string | undefined {
  const match = opening.map((line) => NUMBER_LINE.exec(line)).find(Boolean);
  if (!match) return undefined;
  const [, series = "", year, number, welsh] = match;
  const letters = series.replaceAll(".", "").toLowerCase();
  const isScottish = letters === "ssi" || /(?:policy|executive) note/i.test(opening[0]);
  return instrumentId(isScottish ? "ssi" : letters === "sr" ? "nisr" : welsh ? "wsi" : "uksi", year, number);
}

function linesOf(text: string): string[] {
  return text.split("\n").map(tidy).filter(Boolean);
}

function textWithBreaks(node: XmlElement | string): string {
  if (typeof node === "string") return node.replaceAll("\n", " ");
  if (node.name === "meta") return "";
  const after = ENDS_A_LINE.has(node.name) ? "\n" : node.name === "num" ? " " : "";
  return node.children.map(textWithBreaks).join("") + after;
}
