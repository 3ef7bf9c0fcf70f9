/** The raters that a cell of a table names. */
import type { Reading } from "../records/readings.ts";
import { nameKey } from "../text/text.ts";
import { distinct } from "../values/collections.ts";

export const RATER_HEADINGS: readonly string[] = [
  "rater",
  "rater id",
  "rater name",
  "firm",
  "firm id",
  "firm name",
  "law firm",
  "fid",
  "cited by",
  "citing firm",
  "coder",
];

/** Under these a number is a rater's ID. Under "firms" or "cited by" it is how many there are. */
const HEADS_IDS = /^(?:rater|coder|fid)$|id$/;
const HEADS_SEVERAL = /s$|^cited by$/;
const COUNT = /^\d[\d.,]*\+?(?: (?:law )?(?:firms?|raters?))?$/i;
const WEAK_SEPARATOR = /\s*(?:,\s*(?:and |& )?| \/ | and | & )\s*/;
const ENDING = /^(?:llp|l\.l\.p\.?|ltd\.?|limited|plc|inc\.?|p\.?c\.?|solicitors?|co\.?|partners|sons)$/i;

export interface RaterColumn {
  heading: string;
  /** Whether numbers in it are raters' IDs, because the user named the column. */
  isChosen: boolean;
  /** Whether a directory lists a firm of this name. */
  isListed(name: string): boolean;
  /** Whether this name stands alone somewhere in the table. */
  isSeen(name: string): boolean;
}

export function isCount(
  cell: string,
  { heading, isChosen }: Pick<RaterColumn, "heading" | "isChosen">,
): boolean {
  return !isChosen && COUNT.test(cell) && !HEADS_IDS.test(nameKey(heading));
}

export function ratersInCell(cell: string, column: RaterColumn): Reading<string[]> {
  const items = itemsIn(cell);
  if (items.length === 0)
    return { status: "failed", reason: "it names no rater, in a table that has a column for them" };
  if (items.some((item) => isCount(item, column)))
    return { status: "failed", reason: `"${cell}" is a count, and no rater's name` };
  const names = items.length > 1 ? items : namesIn(items[0], column);
  if (names) return { status: "read", record: distinct(names) };
  return { status: "failed", reason: `"${cell}" may be one rater or several. Put semicolons between raters` };
}

/** Semicolons part raters, save those that end an HTML entity and those that stand for a line break within one name. */
function itemsIn(cell: string): string[] {
  const items: string[] = [];
  const text = cell.replace(/&(?:amp|#0?38);/gi, "&").replaceAll("&nbsp;", " ");
  for (const item of text
    .split(/(?<!&#?\w{2,7});|\|/)
    .map((part) => part.trim())
    .filter(Boolean)) {
    const isRunOn =
      ENDING.test(item) ||
      /^(?:&|and) (?:co|partners|sons)\b/i.test(item) ||
      /(?:&| and)$/.test(items.at(-1) ?? "");
    items.push(isRunOn && items.length > 0 ? `${items.pop()} ${item}` : item.replace(/^(?:&|and) /, ""));
  }
  return items;
}

/** Commas and "and" stand both within names and between them. Undefined where it is unclear which. */
function namesIn(text: string, { heading, isListed, isSeen }: RaterColumn): string[] | undefined {
  const parts = text.split(WEAK_SEPARATOR);
  if (parts.length === 1 || isListed(text)) return [text];
  const isKnown = (name: string): boolean => isListed(name) || isSeen(name);
  const betweenCommas = text.split(/\s*(?:,| \/ )\s*/);
  const known = [betweenCommas, parts].find((names) => names.length > 1 && names.every(isKnown));
  if (known) return known;
  const isOneName = betweenCommas.slice(1).every((part) => ENDING.test(part));
  if (isOneName || !HEADS_SEVERAL.test(nameKey(heading))) return [text];
  return parts.length === betweenCommas.length && !parts.some((part) => ENDING.test(part))
    ? parts
    : undefined;
}
