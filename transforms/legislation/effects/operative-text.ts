/**
 * Reads commencement and amendments from the body and schedules of CLML. Those are too large to parse whole, so
 * only the opening provisions are read, and then the passages that a search of the bytes finds.
 */
import type { Affected, KnownFacts, Stage } from "../../records/facts.ts";
import { distinct } from "../../values/collections.ts";
import { parseDate } from "../../values/dates.ts";
import { GREATER, SLASH } from "../../xml/markup.ts";
import { childAt, childrenOf, descendantsOf, type XmlElement } from "../../xml/tree.ts";
import { clmlParagraphs, lineOf } from "../clml-prose.ts";
import type { NoteLookup } from "../enabling-acts.ts";
import { matchesOf } from "../matches.ts";
import { distinctRelations, relationsIn, revocationOf } from "./affects.ts";
import { inOrder, isCommencementTitle, stagesIn, type Timing } from "./commencement.ts";
import { enactmentsIn, isOnlyANumber } from "./enactments.ts";
import { sentencesOf } from "./sentences.ts";

export interface OperativeText extends Timing {
  prelims: XmlElement | undefined;
  /** `ukm:SecondaryMetadata`. */
  details: XmlElement;
  body: Buffer | undefined;
  schedules: Buffer | undefined;
  noteOf: NoteLookup;
}

/** The first provisions of the body, which both commencement and amendments are read from. */
interface Opening {
  /** Where each provision ends. */
  ends: number[];
  sentencesTo(end: number | undefined): string[];
}

const OPENING_PROVISIONS = 3;
const MOST_OPENING_BYTES = 32_000;
/** Of a commencement instrument, a table of dates or a schedule of revocations. */
const MOST_PASSAGE_BYTES = 400_000;
const MOST_PARAGRAPH_BYTES = 8_000;
const MOST_HITS = 2_000;

/** A footnote's place is marked `⟦id⟧`. */
const paragraphsIn = clmlParagraphs({
  omitted: ["BlockAmendment", "Pnumber", "SignedSection"],
  marks: { FootnoteRef: "Ref" },
});

const QUOTED = /<!--[\s\S]*?-->|<BlockAmendment\b[^>]*(?<!\/)>[\s\S]*?(?:<\/BlockAmendment>|$)/g;
const BEFORE_PASSIVE = /\b(?:is|are|be|hereby|further)\s+(?:a|re)$/;
const END_OF_HEADING = /(?:\d{4}|\/>|Regulations|Order|Rules|Act)\s*<\/$/;
const NAMES_AN_ENACTMENT = /^[^<]*(?:Act|Regulations|Order|Rules)\s+\d{4}/;
const INTO_FORCE = /into\s+(?:force|operation|effect)/g;
const STAGED = /[Ee]xcept|[Ss]ave |purposes|follows|<P3|\d{4},?\s+(?:and|or)\s+(?:on|in|for)\s/;
const TABLED = /into (?:force|operation).{0,200}\b(?:column|table)\b/is;
const NOTHING = Buffer.alloc(0);

export function operativeFacts(
  text: OperativeText,
): Pick<KnownFacts, "inForce" | "commencement" | "affects"> {
  const opening = openingOf(text.body ?? NOTHING);
  const commencement = inOrder(stagesOf(text, opening));
  return { inForce: commencement[0]?.date ?? undefined, commencement, affects: affectedBy(text, opening) };
}

function affectedBy(
  { body = NOTHING, schedules = NOTHING, title = "", noteOf }: OperativeText,
  opening: Opening,
): Affected[] {
  const found = [...amendingSentences(body), ...amendingSentences(schedules)];
  // The opening provisions define short names, and hold the whole of a short amendment.
  const needsOpening = found.length > 0 || /Amend|Revoc/.test(title);
  const first = needsOpening ? opening.sentencesTo(opening.ends.at(-1)) : [];
  const related = [
    ...relationsIn(distinct([...first, ...found]), noteOf),
    ...scheduledChanges(schedules, noteOf),
  ];
  return distinctRelations(related).filter((one): one is Affected => one.relation !== "made under");
}

function stagesOf(text: OperativeText, opening: Opening): Stage[] {
  const { body = NOTHING, title = "" } = text;
  const stated = statedDays(text).map((date) => ({ date }));
  const commencesOthers = isCommencementTitle(title);
  const ends = commencesOthers ? [MOST_PASSAGE_BYTES] : opening.ends;
  const xml = body.toString("latin1", 0, ends.at(-1));
  const [first, ...later] = matchesOf(INTO_FORCE, xml);
  const end = ends.find((offset) => offset > (later.at(-1) ?? first)?.index) ?? ends.at(-1);
  // Most instruments have one stage, which the heading states.
  if (
    stated.length > 0 &&
    !commencesOthers &&
    later.length === 0 &&
    (!first || !STAGED.test(xml.slice(0, end)))
  )
    return stated;

  const sentences = opening.sentencesTo(end);
  const inProse = stagesIn(sentences, text);
  const isTabled = sentences.some((sentence) => TABLED.test(sentence));
  const tabled = isTabled ? [text.body, text.schedules].flatMap(daysInTables) : [];
  // Where there is a single stage after all, the heading settles any doubt about it.
  if (stated.length > 0 && inProse.length + tabled.length <= 1) return stated;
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

function openingOf(body: Buffer): Opening {
  const bytes = body.subarray(0, MOST_OPENING_BYTES);
  const ends = hitsOf(bytes, "/P1>", OPENING_PROVISIONS).map((at) => at + "/P1>".length);
  if (ends.length < OPENING_PROVISIONS) ends.push(bytes.length);
  let last: { end: number | undefined; sentences: string[] } | undefined;
  const sentencesTo = (end: number | undefined): string[] => {
    if (!last || last.end !== end) last = { end, sentences: sentencesOf(paragraphsIn(body, 0, end)) };
    return last.sentences;
  };
  return { ends, sentencesTo };
}

/** Headings that name an enactment, and provisions such as "X is amended" and "In X, omit". */
function amendingSentences(xml: Buffer): string[] {
  if (xml.length === 0) return [];
  const peek = (start: number, end: number): string => xml.toString("latin1", Math.max(0, start), end);
  const around = (at: number, open: string, close: string): string[] => {
    const near = xml.subarray(Math.max(0, at - MOST_PARAGRAPH_BYTES), at + MOST_PARAGRAPH_BYTES);
    const hit = Math.min(at, MOST_PARAGRAPH_BYTES);
    const offset = at - hit;
    const [start, end] = [near.lastIndexOf(open, hit), near.indexOf(close, hit)];
    return start < 0
      ? []
      : sentencesOf(paragraphsIn(xml, offset + start, offset + (end < 0 ? near.length : end)));
  };
  const passives = (ending: string, close: string): string[] =>
    hitsOf(xml, ending)
      .filter((at) => BEFORE_PASSIVE.test(peek(at - 14, at)))
      .flatMap((at) => around(at, "<Text", close));
  const headings = hitsOf(xml, "Title>")
    .filter((at) => xml[at - 1] === SLASH && END_OF_HEADING.test(peek(at - 14, at)))
    .flatMap((at) => around(at - 2, "<Title", "</Title>"))
    // A heading that is only a title stands over amendments to it.
    .map((heading) => (isOnlyATitle(heading) ? `Amendment of the ${heading.replace(/^The /, "")}` : heading));
  const textual = hitsOf(xml, "In ")
    .filter((at) => xml[at - 1] === GREATER && NAMES_AN_ENACTMENT.test(peek(at, at + 300)))
    .flatMap((at) => around(at, "<Text", "</Text>"));
  return [...headings, ...passives("mended", "</Text>"), ...passives("voked", "</P1>"), ...textual];
}

/** The rows of a table in a schedule of revocations or amendments. A row that names provisions revokes only those. */
function scheduledChanges(schedules: Buffer, noteOf: NoteLookup): Affected[] {
  return hitsOf(schedules, "Block>").flatMap((at) => {
    if (schedules.toString("latin1", at - 6, at) !== "<Title") return [];
    const [heading] = schedules.toString("latin1", at, at + 400).split("</TitleBlock");
    if (!/revo(?:cation|ked)|repeal|amendments/i.test(heading)) return [];
    const end = schedules.indexOf("</Schedule>", at);
    const schedule = schedules.toString("utf8", at, Math.min(end, at + MOST_PASSAGE_BYTES));
    const rows = schedule.replace(QUOTED, "").match(/<tr\b[\s\S]*?<\/tr>/g) ?? [];
    return rows.flatMap((row) => {
      const cells = paragraphsIn(Buffer.from(row))
        .join("\n")
        .replace(/\n(?=S\.? ?[SIR])/, " ");
      const named = enactmentsIn(cells, noteOf).find(({ title }) => !isOnlyANumber(title));
      if (!named) return [];
      const relation = /amendments/i.test(heading) ? "amends" : revocationOf(cells.replace(named.title, ""));
      return { relation, title: named.title, id: named.id };
    });
  });
}

function isOnlyATitle(heading: string): boolean {
  if (heading.startsWith("Amendment")) return false;
  const [named] = enactmentsIn(heading);
  return named !== undefined && named.start <= "The ".length && !/^\w+ (?:of|in|to|for) /.test(heading);
}

function hitsOf(xml: Buffer, word: string, most: number = MOST_HITS): number[] {
  const hits: number[] = [];
  // Given a string, each search would encode it afresh.
  const bytes = Buffer.from(word);
  for (let at = xml.indexOf(bytes); at >= 0 && hits.length < most; at = xml.indexOf(bytes, at + 1))
    hits.push(at);
  return hits;
}
