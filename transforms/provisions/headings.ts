/** The lines that may head a section or a division, read one at a time. */
import { hasVerb, isClosed, isTitle, type Line, refersOnward } from "./lines.ts";

export interface Heading {
  /** Its place among the lines. */
  at: number;
  /** How it is written: "§", "Sec", "RCW", "Article" and so on, or a bare "decimal" or "plain" number. */
  style: string;
  number: string;
  /** The words after the number. */
  rest: string;
}

const NUMBER = String.raw`\d+(?:[A-Za-z]{1,3}(?![a-z]))?(?:[.:–‑-][\dA-Z]+(?:[A-Za-z]{1,2}(?![a-z]))?(?![a-z]))*`;
const ORDINAL = String.raw`${NUMBER}|[IVXLC]+(?:-?[A-Z])?\b|[A-Z]\b|One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|ONE|TWO|THREE|FOUR|FIVE|SIX|SEVEN|EIGHT|NINE|TEN`;
const RANGE = String.raw`(?:(?: to | through |, )${NUMBER}(?=\.? [[(]?(?:[Rr]e[ps]e|\p{Lu}\p{Ll}+ sections)))?`;
/** After a number: the end of the line, or a title, a sentence or a first marker. */
const AFTER = String.raw`\]?(?:[.:]?$|[.:]? ?[—–-]{1,2} ?|[.:]?\]? |\.(?=[\p{Lu}(]))`;
const OPENING =
  /^(?:$|\(?re(?:served|pealed)\b|[\p{Lu}[“"‘']|\((?:1|a|A|i)\)(?: ?[\p{Lu}“"(]|$)|\((?:\p{Lu}\p{Ll}|[A-Z]{3})[^)]*\)\.?(?:$| [\p{Lu}(])|[1aA]\. |\d{4} \p{Lu})/u;
/** As in "42 U.S.C. § 5121" and "Va. Code § 44-146.13". */
const CODE = String.raw`(?:\d+ )?(?:[A-Z][A-Za-z.]{0,9} ){1,4}`;
const SIGNED = new RegExp(
  String.raw`^\[?(?:NEW SECTION\. )?(?:(?:${CODE})?(§)§?\.? ?|(Sec|SEC|Art|ART)(?:tions?|TIONS?|icle|ICLE|s?\.)? ?|(Rule|RULE|Regulation|[A-Z]{2,4}) )(${NUMBER}|(?<=Art\S* |ART\S* |Section |SECTION )(?:${ORDINAL}))${RANGE}${AFTER}`,
  "u",
);
const BARE = new RegExp(String.raw`^\[?(${NUMBER})${RANGE}(?:${AFTER}|(?=\(1\) ?\p{Lu}|\p{Lu}\p{Ll}))`, "u");
const DIVISION = new RegExp(
  String.raw`^\[?(${["Title", "Subtitle", "Book", "Division", "Subdivision", "Chapter", "Subchapter", "Part", "Subpart", "Amendment", "Schedule", "Appendix", "Annex"].flatMap((kind) => [kind, kind.toUpperCase()]).join("|")}) (${ORDINAL})${AFTER}|^(?:THE )?([A-Z][a-zA-Z]+(?:ST|ND|RD|TH|st|nd|rd|th) )?(SCHEDULE|Schedule|APPENDIX|ANNEX)$`,
  "u",
);
const DATE =
  /^\[?(?:\d{4}-\d\d-\d\d|\d+(?:st|nd|rd|th) |\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*,? \d{4})/;
/** Capitals before a number that name no code. */
const NOT_A_CODE = /^(?:PART|ACT|NO|OF|THE|AND|FORM|PAGE|STAT|NOTE|BOOK|ITEM|[HS]B|[HSA]F|AB|PL|FR|OJ)$/;

export function sectionHeadingAt(lines: readonly Line[], at: number): Heading | undefined {
  const { text, isEmphasised } = lines[at];
  const signed = SIGNED.exec(text);
  const match = signed ?? BARE.exec(text);
  if (!match) return undefined;
  const rest = text.slice(match[0].length);
  if (!OPENING.test(rest) || interruptsSentence(lines, at)) return undefined;
  if (signed) {
    const [, sign, word, code, number] = signed;
    return NOT_A_CODE.test(code)
      ? undefined
      : { at, style: /^art/i.test(word) ? "Article" : (sign ?? word ?? code), number, rest };
  }
  const number = match[1];
  const style = /^\d+[A-Za-z]*$/.test(number) ? "plain" : "decimal";
  // Alone on its line, a number may be a page's, or a figure in a table.
  const isAlone = !rest && !isEmphasised && !text.endsWith(".") && !/^\(1\)/.test(lines[at + 1]?.text ?? "");
  return isAlone || DATE.test(text) ? undefined : { at, style, number, rest };
}

/** As in "PART II" or "Schedule 3". Its style is the kind of division. */
export function divisionHeadingAt(lines: readonly Line[], at: number): Heading | undefined {
  const { text } = lines[at];
  const match = DIVISION.exec(text);
  if (!match || interruptsSentence(lines, at)) return undefined;
  const rest = text.slice(match[0].length);
  const isHeading = rest === "" || (/^[\p{Lu}[(]/u.test(rest) && rest.length < 200 && !hasVerb(rest));
  const capitalised = (word: string): string => word.slice(0, 1) + word.slice(1).toLowerCase();
  const [, kind = match[4], number, ordinal = ""] = match;
  return isHeading
    ? { at, style: capitalised(kind), number: number ?? capitalised(ordinal.trim()), rest }
    : undefined;
}

/** Orders "2" before "2A" before "2.1" before "10". */
export function compareNumbers(a: string, b: string): number {
  const [left, right] = [a, b].map((number) => number.match(/\d+|[A-Za-z]+/g) ?? []);
  for (let i = 0; i < Math.min(left.length, right.length); i++) {
    const order = Number(left[i]) - Number(right[i]);
    if (left[i] !== right[i]) return Number.isNaN(order) ? (left[i] < right[i] ? -1 : 1) : order;
  }
  return left.length - right.length;
}

/** Codes differ: in some 2.11 comes after 2.2, and in others before it. Either order is allowed. */
export function isAfter(number: string, before: string): boolean {
  return compareNumbers(number, before) > 0 || Number(number) > Number(before);
}

function interruptsSentence(lines: readonly Line[], at: number): boolean {
  const { isWrapped, isEmphasised } = lines[at];
  const before = lines[at - 1];
  if (!before || isEmphasised || before.isAside || before.isEmphasised) return false;
  if (isWrapped && /,$/.test(before.text)) return true;
  if (isClosed(before.text) && !/\bss?\.$/.test(before.text.slice(-4))) return false;
  return refersOnward(before.text) ? isWrapped || !isTitle(before.text) : isWrapped && !isTitle(before.text);
}
