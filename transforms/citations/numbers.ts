/** Citations by number or web address, found without looking at the store. */
import { INSTRUMENT_TYPES, instrumentId, typeOfSeries } from "../records/identity.ts";
import { landmarksIn, matchAt } from "./landmarks.ts";

export interface Numbered {
  start: number;
  end: number;
  form: "number" | "url";
  /** As cited. A UK number may yet turn out to be a Welsh instrument's. */
  id: string;
}

const SERIES = String.raw`S\.? ?S\.? ?I|W\.? ?S\.? ?I|S\.? ?R|S\.? ?I|Statutory\s+Instrument`;
const NO = String.raw`N(?:o|umber)[.,:]?\s*`;
const YEAR = String.raw`((?:19|20)\d\d)`;
const AFTER_YEAR = String.raw`(?:\s*/\s*(?:${NO})?|,?\s*${NO})(\d{1,4})(?!\d|/[A-Z]{2}|/\d)`;
const YEAR_AND_NUMBER = YEAR + AFTER_YEAR;
/** Tried at the end of a year. */
const NUMBER = new RegExp(String.raw`(?<=(\b(${SERIES})s?[.,:]*\s*(?:${NO})?\(?${YEAR}))${AFTER_YEAR}`, "iy");
/** As in "S.I. 2008/409 (C. 3), 2008/410 and 2009/1". */
const NEXT_IN_LIST = new RegExp(
  String.raw`((?:\s*\([A-Z][A-Z. ]{0,4}\d+\))?(?:\s*[,;]\s*(?:and\s+)?|\s+(?:and|&)\s+))${YEAR_AND_NUMBER}`,
  "iy",
);

const ADDRESS = new RegExp(
  String.raw`\.gov\.uk/(?:(?:id/)?(${INSTRUMENT_TYPES.join("|")})/(\d{4})/(\d{9}X|\d+)|si/si\d{4}/(?:pdf/|em/)?(?:uksi(?:em)?_)?(\d{4})(\d{4})(?!\d))[^\s<>"')\]]*`,
  "gi",
);
const PUBLISHERS = /(?:https?:\/\/)?(?:www\.)?(?<![\w-])(?:legislation(?:\.data|\.hmso)?|opsi|hmso)$/i;

/** Right after a title, the series or the year may go unsaid: "(S.I. no. 2083)", "(No 2078; S 9)", "(2010/2128)". */
const ABRIDGED = new RegExp(
  String.raw`([,\s]*\()(?:${YEAR_AND_NUMBER}|(?:S\.? ?I[.,]*\s*(?:${NO})?|${NO})(\d{1,4})(?=[);,]|/W| ?\([A-Z]))`,
  "iy",
);
const RUN_ON = new RegExp(String.raw`(/|,? (?=N))(?:${NO})?(\d{1,4})(?![\d/])`, "y");
/** Ireland writes the number first: "S.I. No. 477/2011", "No. 183 of 2011". */
const IRISH = new RegExp(
  String.raw`[,\s]*[(\[]?(?:${SERIES})[.,]*\s*(?:${NO})?\d{1,3}(?:\s*/\s*|\s+of\s+)\d{4}`,
  "iy",
);

export function* numbersIn(text: string, landmarks: Int32Array = landmarksIn(text)): Generator<Numbered> {
  let end = 0;
  for (const at of landmarks) {
    const match = at > end && matchAt(NUMBER, text, at);
    if (!match) continue;
    const [rest, opening, series, firstYear, firstNumber] = match;
    const type = typeOfSeries(series);
    end = at + rest.length;
    yield { start: at - opening.length, end, form: "number", id: instrumentId(type, firstYear, firstNumber) };
    for (;;) {
      const [whole, separator, year, number] = matchAt(NEXT_IN_LIST, text, end) ?? [];
      if (!whole || isSpanOfYears(year, number)) break;
      const start = end + separator.length;
      end += whole.length;
      yield { start, end, form: "number", id: instrumentId(type, year, number) };
    }
  }
}

export function* addressesIn(text: string): Generator<Numbered> {
  for (const match of text.matchAll(ADDRESS)) {
    const host = PUBLISHERS.exec(text.slice(Math.max(0, match.index - 40), match.index))?.[0];
    if (!host) continue;
    yield {
      start: match.index - host.length,
      end: match.index + match[0].replace(/[.,;:]+$/, "").length,
      form: "url",
      id: match[1] ? instrumentId(match[1], match[2], match[3]) : instrumentId("uksi", match[4], match[5]),
    };
  }
}

/** The number that runs on from a title's year, as in "Regulations 2020/529" and "Order 2020 No. 529". */
export function runOnNumberAt(text: string, at: number, year: number): Numbered | undefined {
  const [whole, separator, number] = matchAt(RUN_ON, text, at) ?? [];
  if (!whole) return undefined;
  const id = instrumentId("uksi", String(year), number);
  return { start: at + separator.length, end: at + whole.length, form: "number", id };
}

export function abridgedNumberAt(text: string, at: number, titleYear: number): Numbered | undefined {
  const match = matchAt(ABRIDGED, text, at);
  const year = match?.[2] ?? String(titleYear);
  if (!match || Math.abs(Number(year) - titleYear) > 1) return undefined;
  return {
    start: at + match[1].length,
    end: at + match[0].length,
    form: "number",
    id: instrumentId("uksi", year, match[3] ?? match[4]),
  };
}

export function hasIrishNumberAt(text: string, at: number): boolean {
  return matchAt(IRISH, text, at) !== null;
}

/** "2013/14" is likelier a tax year than an instrument, unless a series stands right before it. */
function isSpanOfYears(year: string, number: string): boolean {
  return [Number(year) + 1, (Number(year) + 1) % 100].includes(Number(number));
}
