/** What people write in a table's cells. */
import { nameKey, tidy } from "../text/text.ts";
import { addDays, type DateOrder, parseDate } from "../values/dates.ts";
import { parseNumber } from "../values/numbers.ts";

/** How people, R, Stata, pandas and spreadsheets write that there is nothing. */
const NO_VALUE = /^(?:n\/?a|nan|null|<NA>|[-–—.]|#N\/A|#[A-Z/0]+[!?])$/i;
const YES = /^(?:y|yes|t|true|[✓✔☑✅√👍]\ufe0f?)$/iu;
const NO = /^(?:n|no|f|false|[✗✘✕✖☐❌❎👎]\ufe0f?)$/iu;

/** A cell on one line, and empty where it only says that there is nothing. */
export function cleanCell(cell: string): string {
  const text = tidy(cell);
  return NO_VALUE.test(text) ? "" : text;
}

/** Yes or no, true or false, 1 or 0, a tick or a cross; undefined for anything else. */
export function parseYesNo(cell: string): boolean | undefined {
  const text = cell.trim();
  const number = parseNumber(text);
  if (number === 1 || YES.test(text)) return true;
  return number === 0 || NO.test(text) ? false : undefined;
}

/** A date in a column of dates, where a spreadsheet may have left its count of days since 1900. */
export function parseDateCell(cell: string, order?: DateOrder): string | undefined {
  const serial = /^([2-5]\d{4})(?:[.,]\d+)?$/.exec(cell)?.[1];
  return serial ? addDays("1899-12-30", Number(serial)) : parseDate(cell, order);
}

/** Headings are the same in any case, spacing and punctuation, and in the singular or plural. */
export function headingKey(heading: string): string {
  return nameKey(heading).replaceAll(" ", "").replace(/s$/, "");
}

/** Where a heading stands in a header, or -1. */
export function placeOfHeading(header: readonly string[], heading: string): number {
  const exact = header.indexOf(heading);
  return exact >= 0 ? exact : header.map(headingKey).indexOf(headingKey(heading));
}
