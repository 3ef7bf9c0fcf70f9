import type { Document } from "./records.ts";

/** The publisher's names for the kinds of statutory instrument, and their codes. */
const TYPE_OF_MAIN_TYPE: ReadonlyMap<string, string> = new Map([
  ["UnitedKingdomStatutoryInstrument", "uksi"],
  ["UnitedKingdomDraftStatutoryInstrument", "ukdsi"],
  ["ScottishStatutoryInstrument", "ssi"],
  ["ScottishDraftStatutoryInstrument", "sdsi"],
  ["WelshStatutoryInstrument", "wsi"],
  ["WelshDraftStatutoryInstrument", "wdsi"],
  ["NorthernIrelandStatutoryRule", "nisr"],
  ["NorthernIrelandDraftStatutoryRule", "nidsr"],
]);

export const INSTRUMENT_TYPES: readonly string[] = [...TYPE_OF_MAIN_TYPE.values()];
export const DEFAULT_TYPES: readonly string[] = ["uksi", "ukdsi"];
const DRAFT_TYPES: readonly string[] = ["ukdsi", "sdsi", "wdsi", "nidsr"];

const ADDRESS = new RegExp(
  `(?:^|/)(${INSTRUMENT_TYPES.join("|")})/(\\d{4})/(\\d{9}x|\\d{1,13})(?=$|[/?#])`,
  "i",
);
const CITATION =
  /(?:^|[\s([])(?:(S\.? ?S\.? ?I|W\.? ?S\.? ?I|S\.? ?R|S\.? ?I|Statutory Instrument)\.? ?(?:No\.? ?)?|^)(\d{4})(?: ?\/ ?|,? No\.? ?)(\d{1,5})(?![\d/])/gi;
const TYPE_OF_SERIES: Readonly<Record<string, string>> = { ssi: "ssi", wsi: "wsi", sr: "nisr" };
const FIRST_YEAR_OF_WELSH_SERIES = 2026;

export function typeOfMainType(mainType: string | undefined): string | undefined {
  return TYPE_OF_MAIN_TYPE.get(mainType ?? "");
}

/** From "S.S.I.", "SR" and the like. */
export function typeOfSeries(series: string): string {
  return TYPE_OF_SERIES[series.toLowerCase().replace(/[. ]/g, "")] ?? "uksi";
}

export function instrumentId(type: string, year: string, number: string): string {
  // An ISBN keeps its leading zero; a number loses it.
  return `${type.toLowerCase()}/${year}/${number.length >= 10 ? number.toUpperCase() : Number(number)}`;
}

/** The instrument that an id, or any legislation.gov.uk address under it, names. */
export function idInAddress(address: string | undefined): string | undefined {
  const match = ADDRESS.exec(address?.trim() ?? "");
  return match ? instrumentId(match[1], match[2], match[3]) : undefined;
}

export function partsOf(id: string): { type: string; year: number; number: string } {
  const [type, year, number] = id.split("/");
  return { type, year: Number(year), number };
}

export function isDraft(idOrType: string): boolean {
  return DRAFT_TYPES.includes(partsOf(idOrType).type);
}

export function isNumbered(id: string): boolean {
  return partsOf(id).number.length < 10;
}

export function linkTo(id: string): string {
  return `https://www.legislation.gov.uk/${id}`;
}

/** Where a person can read a document. A row of a corpus has only the link that it came with, if any. */
export function linkOf({ id, form, link }: Pick<Document, "id" | "form" | "link">): string | undefined {
  return form === "corpus" ? link : linkTo(id);
}

/** The ids that an id, an address or one citation such as "SI 2013/376" may stand for, likeliest first. */
export function candidateIds(reference: string): string[] {
  const id = idInAddress(reference) ?? idInCitation(reference.replace(/\s+/g, " ").trim());
  return id ? idsSharingNumber(id) : [];
}

/** Until 2026 Welsh instruments took their numbers from the UK series. */
export function idsSharingNumber(id: string): string[] {
  const { type, year, number } = partsOf(id);
  const sharesNumbersWithWales = type === "uksi" && year < FIRST_YEAR_OF_WELSH_SERIES;
  return sharesNumbersWithWales ? [id, `wsi/${year}/${number}`] : [id];
}

function idInCitation(text: string): string | undefined {
  const matches = [...text.matchAll(CITATION)];
  if (matches.length !== 1) return undefined;
  const [, series = "", year, number] = matches[0];
  return instrumentId(typeOfSeries(series), year, number);
}
