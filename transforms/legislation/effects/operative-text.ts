/**
 * Reads commencement and amendments from the body and schedules of CLML. Those are too large to parse whole, so
 * only the opening provisions are read, and then the passages that a search of the bytes finds.
 */
import { decodeXML } from "entities/decode";
import type { Affected, KnownFacts, Stage } from "../../records/facts.ts";
import { tidy } from "../../text/text.ts";
import { parseDate } from "../../values/dates.ts";
import { childAt, childrenOf, descendantsOf, type XmlElement } from "../../xml/tree.ts";
import { INLINE, lineOf } from "../clml-prose.ts";
import type { NoteLookup } from "../enabling-acts.ts";
import { distinctRelations, relationsIn, revocationOf } from "./affects.ts";
import { inOrder, isCommencementTitle, stagesIn, type Timing } from "./commencement.ts";
import { enactmentsIn } from "./enactments.ts";
import { sentencesOf } from "./sentences.ts";

export interface OperativeText extends Timing {
  prelims: XmlElement | undefined;
  /** `ukm:SecondaryMetadata`. */
  details: XmlElement;
  body: Buffer | undefined;
  schedules: Buffer | undefined;
  noteOf: NoteLookup;
}

const OPENING_PROVISIONS = 3;
const MOST_OPENING_BYTES = 32_000;
/** Of a commencement instrument, a table of dates or a schedule of revocations. */
const MOST_PASSAGE_BYTES = 400_000;
const MOST_PARAGRAPH_BYTES = 8_000;
const MOST_HITS = 2_000;

const NOT_ITS_OWN_WORDS =
  /<!--[\s\S]*?-->|<(BlockAmendment|Pnumber|SignedSection)\b[^>]*(?<!\/)>[\s\S]*?(?:<\/\1>|$)/g;
const TAG = /<(\/?)(?:\w+:)?(\w*)([^>]*)(?:>|$)/g;
const BEFORE_PASSIVE = /\b(?:is|are|be|hereby|further)\s+(?:a|re)$/;
const END_OF_HEADING = /(?:\d{4}|\/>|Regulations|Order|Rules|Act)\s*<\/$/;
const NAMES_AN_ENACTMENT = /^[^<]*(?:Act|Regulations|Order|Rules)\s+\d{4}/;
const GREATER_THAN = 0x3e;
const BREAK = "\u2029";

export function operativeFacts(
  text: OperativeText,
): Pick<KnownFacts, "inForce" | "commencement" | "affects"> {
  const { body = Buffer.alloc(0), schedules = Buffer.alloc(0), title = "", noteOf } = text;
  const openingEnd = isCommencementTitle(title) ? MOST_PASSAGE_BYTES : endOfOpening(body);
  const opening = sentencesOf(paragraphsIn(body, 0, openingEnd));
  const commencement = inOrder(stagesOf(text, opening));
  const sentences = [...opening, ...amendingSentences(body, openingEnd), ...amendingSentences(schedules, 0)];
  const affects = distinctRelations([
    ...relationsIn(sentences, noteOf),
    ...scheduledChanges(schedules, noteOf),
  ]);
  return {
    inForce: commencement[0]?.date ?? undefined,
    commencement,
    affects: affects.filter((one): one is Affected => one.relation !== "made under"),
  };
}

function stagesOf(text: OperativeText, opening: readonly string[]): Stage[] {
  const stated = statedDays(text).map((date) => ({ date }));
  const inProse = stagesIn(opening, text);
  const isTabled = opening.some((sentence) =>
    /into (?:force|operation).*\b(?:column|table)\b/is.test(sentence),
  );
  const tabled = isTabled ? [text.body, text.schedules].flatMap(daysInTables) : [];
  // Where there is a single stage, the heading settles any doubt about it.
  if (stated.length > 0 && inProse.length + tabled.length <= 1 && !inProse[0]?.provisions) return stated;
  return [
    ...inProse,
    ...[...stated, ...tabled].filter(({ date }) => !inProse.some((stage) => stage.date === date)),
  ];
}

/** The days in the metadata, or else those printed under the title. */
function statedDays({ details, prelims }: OperativeText): string[] {
  const recorded = childrenOf(childAt(details, "ComingIntoForce"), "DateTime").flatMap(
    ({ attributes }) => parseDate(attributes.Date) ?? [],
  );
  if (recorded.length > 0) return recorded;
  return childrenOf(prelims, "ComingIntoForce")
    .flatMap((element) => descendantsOf(element, "DateText"))
    .flatMap((element) => parseDate(lineOf(element)) ?? []);
}

function daysInTables(xml: Buffer | undefined): Stage[] {
  const start = xml?.indexOf("<tbody") ?? -1;
  if (!xml || start < 0) return [];
  return paragraphsIn(xml, start, start + MOST_PASSAGE_BYTES)
    .filter((cell) => /^\d{1,2} ?(?:st|nd|rd|th)? [A-Z][a-z]+,? \d{4}\.?$/.test(cell))
    .flatMap((cell) => parseDate(cell) ?? [])
    .map((date) => ({ date }));
}

function endOfOpening(body: Buffer): number {
  let end = 0;
  for (let provision = 0; provision < OPENING_PROVISIONS; provision++) {
    end = body.indexOf("</P1>", end) + "</P1>".length;
    if (end < "</P1>".length || end > MOST_OPENING_BYTES) return MOST_OPENING_BYTES;
  }
  return end;
}

/** Headings that name an enactment, and provisions such as "X is amended" and "In X, omit". */
function amendingSentences(xml: Buffer, from: number): string[] {
  const peek = (start: number, end: number): string => xml.toString("latin1", Math.max(0, start), end);
  const around = (at: number, open: string, close: string): string[] => {
    const near = xml.subarray(Math.max(0, at - MOST_PARAGRAPH_BYTES), at + MOST_PARAGRAPH_BYTES);
    const hit = Math.min(at, MOST_PARAGRAPH_BYTES);
    const [start, end] = [near.lastIndexOf(open, hit), near.indexOf(close, hit)];
    return start < 0 ? [] : sentencesOf(paragraphsIn(near, start, end < 0 ? near.length : end));
  };
  const passives = (ending: string, close: string): string[] =>
    hitsOf(xml, ending, from)
      .filter((at) => BEFORE_PASSIVE.test(peek(at - 14, at)))
      .flatMap((at) => around(at, "<Text", close));
  const headings = hitsOf(xml, "Title>", from)
    .filter((at) => END_OF_HEADING.test(peek(at - 14, at)))
    .flatMap((at) => around(at - 2, "<Title", "</Title>"))
    // A heading that is only a title stands over amendments to it.
    .map((heading) => (isOnlyATitle(heading) ? `Amendment of the ${heading.replace(/^The /, "")}` : heading));
  const textual = hitsOf(xml, "In ", from)
    .filter((at) => xml[at - 1] === GREATER_THAN && NAMES_AN_ENACTMENT.test(peek(at, at + 300)))
    .flatMap((at) => around(at, "<Text", "</Text>"));
  return [...headings, ...passives("mended", "</Text>"), ...passives("voked", "</P1>"), ...textual];
}

/** The rows of a table in a schedule of revocations or amendments. A row that names provisions revokes only those. */
function scheduledChanges(schedules: Buffer, noteOf: NoteLookup): Affected[] {
  return hitsOf(schedules, "Block>", 0).flatMap((at) => {
    if (schedules.toString("latin1", at - 6, at) !== "<Title") return [];
    const [heading] = schedules.toString("latin1", at, at + 400).split("</TitleBlock");
    if (!/revo(?:cation|ked)|repeal|amendments/i.test(heading)) return [];
    const end = schedules.indexOf("</Schedule>", at);
    const schedule = schedules.toString("utf8", at, Math.min(end, at + MOST_PASSAGE_BYTES));
    const rows = schedule.replace(NOT_ITS_OWN_WORDS, "").match(/<tr\b[\s\S]*?<\/tr>/g) ?? [];
    return rows.flatMap((row) => {
      const cells = paragraphsOfXml(row)
        .join("\n")
        .replace(/\n(?=S\.? ?[SIR])/, " ");
      const named = enactmentsIn(cells, noteOf).find(({ title }) => !/^S\.? ?[SIR]\b/.test(title));
      if (!named) return [];
      const relation = /amendments/i.test(heading) ? "amends" : revocationOf(cells.replace(named.title, ""));
      return { relation, title: named.title, id: named.id };
    });
  });
}

function isOnlyATitle(heading: string): boolean {
  const [named] = enactmentsIn(heading);
  return (
    named !== undefined && named.start <= "The ".length && !/ of the | to the /.test(heading.slice(0, 30))
  );
}

function hitsOf(xml: Buffer, word: string, from: number): number[] {
  const hits: number[] = [];
  for (let at = xml.indexOf(word, from); at >= 0 && hits.length < MOST_HITS; at = xml.indexOf(word, at + 1))
    hits.push(at);
  return hits;
}

function paragraphsIn(xml: Buffer, from: number, to: number): string[] {
  return paragraphsOfXml(xml.toString("utf8", from, to));
}

/** Takes any stretch of CLML, whether or not its elements close. A footnote's place is marked `⟦id⟧`. */
function paragraphsOfXml(xml: string): string[] {
  const text = xml
    .replace(NOT_ITS_OWN_WORDS, "")
    .replace(TAG, (_, slash: string, name: string, attributes: string) => {
      if (name === "FootnoteRef" && !slash) return `⟦${/\bRef\s*=\s*["']([^"']*)/.exec(attributes)?.[1]}⟧`;
      if (name === "Character") return " ";
      return INLINE.has(name) ? "" : BREAK;
    });
  return text
    .split(/\u2029[\s\u2029]*/)
    .map((paragraph) => tidy(paragraph.includes("&") ? decodeXML(paragraph) : paragraph))
    .filter(Boolean);
}
