/** Finds the Acts and instruments that legislative prose names. It needs no list of titles: drafters write them in full. */
import { numbersIn } from "../../citations/numbers.ts";
import { tidy } from "../../text/text.ts";
import type { NoteLookup } from "../enabling-acts.ts";
import { matchesOf } from "../matches.ts";
import { chapterIn } from "./chapters.ts";

export interface Enactment {
  title: string;
  id: string | null;
}

export interface NamedEnactment extends Enactment {
  start: number;
  end: number;
}

const WORD = String.raw`(?:[A-Z\d][\p{L}\d’'&./:–-]*|etc\.?|&c?\.?|and|other|use|as|into|without|between|non-[\w-]+|(?:of|for|in|on|at|to|from|against|with|by|under|upon)(?: the)?),?`;
const BRACKETS = String.raw`\((?![“"]|the [“"]|c\. ?\d| ?S\.? ?[SIR]\b)(?:[^()]|\([^()]*\)){1,200}\),?`;
const WORDS = String.raw`(?:${WORD}(?: |(?=\())|${BRACKETS} ?){1,30}?`;
const INSTRUMENT = "Regulations|Order(?: (?:in|of) Council)?|Rules|Scheme";
const YEAR = String.raw`(?: \((?:Northern Ireland|N\.I\.|Wales)\))?,? (?:1[6-9]|20)\d\d\b`;
/** An instrument's title may begin with an Act's. */
const TITLE = String.raw`(?<=\b[Tt]he |^)(?!The )${WORDS}(?:Act|Measure|${INSTRUMENT})${YEAR}(?:(?:, Part \d+)?,? (?=\([A-Z])${WORDS}(?:${INSTRUMENT})${YEAR})?`;
const EU_REGULATION = String.raw`(?:(?:Commission|Council) (?:Delegated |Implementing )?)?Regulation \(E(?:U|E?C)\) ?(?<numberFirst>No\.? ?)?(?<first>\d{1,4})/(?<second>\d{1,4})`;
/** Names that statute gives, which drafters use with no year or number. */
export const STATUTORY_NAMES: Readonly<Record<string, string>> = {
  "UK GDPR": "eur/2016/679",
  "Sentencing Code": "ukpga/2020/17",
};
const STATUTORY_NAME = `(?<=the )(?<statutory>${Object.keys(STATUTORY_NAMES).join("|")})(?! \\([A-Z])`;
/** Each begins with a capital, and testing for that first spares most places the rest. */
const ENACTMENT = new RegExp(`(?=[A-Z])(?:${TITLE}|${EU_REGULATION}|${STATUTORY_NAME})`, "gmu");
const MAY_NAME_ONE =
  /(?:Act|Measure|Regulations|Order|Council|Rules|Scheme|\)),? \d{4}|\d\/\d|GDPR|Sentencing Code/;
const MAY_GIVE_NUMBER = /\d ?\/ ?\d|\d No/;

/** "Schedule to the Fisheries Act 2020" is the Fisheries Act. */
const LEADING_PROVISION =
  /^(?:[^(]*\b(?:Schedules?|Parts?|Chapters?|Annex|Articles?|Sections?|Secretary of State|Treasury|Act|Regulations|Order)\b|Regulation \d|Paragraphs? |Rules? \d|(?:Amendments?|Revocation|Modifications?|In) )[^(]*?\bthe (?=[A-Z])/;
/** Between a title and its number there may be a short name, or a footnote that holds the number. */
const BEFORE_NUMBER = /^(?: ?\((?:the )?[“"][^()]*\))?[ ,(]*(?:⟦([^⟧]*)⟧)?/;
const DEFINED_AFTER =
  /^(?:⟦[^⟧]*⟧| ?\([^()“"]*(?:\([^()]*\))?\))? ?\([^()“"]*[“”"] ?(?:the )?([^”"]{2,40}?) ?[”"]/;
const DEFINED_BEFORE = /[“"] ?(?:the )?([^”"]{2,40}?) ?[”"] means the $/;

/** In order. A footnote's place in the text is marked `⟦id⟧`. */
export function enactmentsIn(text: string, noteOf?: NoteLookup): NamedEnactment[] {
  if (!MAY_NAME_ONE.test(text)) return [];
  const titled = matchesOf(ENACTMENT, text).map(({ 0: written, index, groups }): NamedEnactment => {
    const end = index + written.length;
    if (groups?.first) return { title: written, id: euId(groups), start: index, end };
    if (groups?.statutory) return { title: written, id: STATUTORY_NAMES[written], start: index, end };
    const title = written.replace(LEADING_PROVISION, "");
    return { title, id: idAfter(title, text.slice(end, end + 120), noteOf), start: end - title.length, end };
  });
  const untitled = (MAY_GIVE_NUMBER.test(text) ? [...numbersIn(text)] : [])
    .filter(({ id }) => !titled.some((named) => named.id === id))
    .map(({ id, start, end }) => ({ title: tidy(text.slice(start, end)), id, start, end }));
  return [...titled, ...untitled].sort((a, b) => a.start - b.start);
}

/** The short name that a text gives to one of its enactments, such as "2013 Regulations". */
export function shortNameOf(text: string, { start, end }: NamedEnactment): string | undefined {
  return (DEFINED_AFTER.exec(text.slice(end, end + 120)) ??
    DEFINED_BEFORE.exec(text.slice(Math.max(0, start - 60), start)))?.[1];
}

export function isAct(title: string): boolean {
  return /\b(?:Act|Measure)(?: \([^()]*\))?,? \d{4}$/.test(title);
}

/** True of "S.I. 2017/692", which stands as the title where the prose gives no other. */
export function isOnlyANumber(title: string): boolean {
  return (
    /^(?:[SW]\.? ?[SIR]\b|S[SIR]|Statutory Instrument|\d{4})\D*\d.*\d$/.test(title) &&
    !/ (?:Act|Regulations|Order|Rules)/.test(title)
  );
}

function idAfter(title: string, rest: string, noteOf?: NoteLookup): string | null {
  const year = title.slice(-4);
  const [gap, note] = BEFORE_NUMBER.exec(rest) as RegExpExecArray;
  const citation = note === undefined ? rest.slice(gap.length) : (noteOf?.(note) ?? "");
  if (isAct(title)) {
    // Northern Ireland's Acts and Church Measures have chapters in series of their own.
    if (!/Act,? \d{4}$/.test(title)) return null;
    return chapterIn(citation.startsWith(year) ? citation : `${year} ${citation}`, year) ?? null;
  }
  const [number] = numbersIn(citation.slice(0, 40));
  return number?.start === 0 && Math.abs(Number(number.id.split("/")[1]) - Number(year)) <= 1
    ? number.id
    : null;
}

/** Before 2015 the number came first, after "No". */
function euId({ numberFirst, first, second }: Record<string, string>): string {
  const isYearFirst = !numberFirst && Number(first) >= 2015;
  const [year, number] = isYearFirst ? [first, second] : [second, first];
  return `eur/${year.padStart(4, "19")}/${number}`;
}
