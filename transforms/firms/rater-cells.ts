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
  "reviewer",
  "annotator",
];

const RATER = "(?:law )?(?:rater|firm|coder|reviewer|annotator|assessor|expert)";
const RATER_HEADING = new RegExp(
  `^(?:(?:names? of|citing|source|other|first|second|third) )?(?:the )?${RATER} ?s?(?: (?:names?|id|citing(?: it)?))?(?: ?(?:\\d+|[a-e]))?$|^(?:cited|mentioned|rated|coded|flagged|nominated|reviewed) by\\b`,
);
const COUNT_HEADING = new RegExp(`\\b(?:${RATER}|citation|cite|cited|mention|vote)s?\\b(?! size)`);
/** What people write where they know of no rater, or cannot name them. */
const NO_NAME =
  /^(?:[^\p{L}\p{N}]*|n\/?a|none|nil|nobody|no ?one|unknown|not known|tb[acd]|ditto|same|as above|various|several|multiple|both|all|others?|etc\.?|et al\.?|anon(?:ymous)?|yes|no|true|false)$/iu;
/** A list as Python, JSON or R writes it. */
const WRITTEN_LIST = /^(?:\[(.*)\]|\{(.*)\}|c\((.*)\))$/;
/** Under these a number is a rater's ID. Under "firms" or "cited by" it is how many there are. */
const HEADS_IDS = /^(?:rater|coder|reviewer|annotator|assessor|expert|fid)$|id$/;
const HEADS_SEVERAL = /s$| by$/;
const COUNT = /^\d[\d.,]*\+?(?: (?:law )?(?:firms?|raters?))?$/i;
const WEAK_SEPARATOR = /\s*(?:,\s*(?:and |& )?| [/+] | and | & )\s*/;
const ENDING = /^(?:llp|l\.l\.p\.?|ltd\.?|limited|plc|inc\.?|p\.?c\.?|solicitors?|co\.?|partners|sons)$/i;

const INITIALS = /^(?:\p{Lu}\.? ?){1,2}$/u;

export interface RaterColumn {
  heading: string;
  /** Whether numbers in it are raters' IDs, because the user named the column. */
  isChosen: boolean;
  /** Whether a directory lists a firm of this name. */
  isListed(name: string): boolean;
  /** Whether this name stands alone somewhere in the table. */
  isSeen(name: string): boolean;
}

/** As "Law firm name", "Reviewer" and "Firm 2" do. */
export function isRaterHeading(heading: string): boolean {
  return RATER_HEADING.test(nameKey(heading));
}

/** Whether numbers under this heading would say how many vouch for a row. */
export function countsRaters(heading: string): boolean {
  return COUNT_HEADING.test(nameKey(heading));
}

export function isCount(
  cell: string,
  { heading, isChosen }: Pick<RaterColumn, "heading" | "isChosen">,
): boolean {
  return !isChosen && COUNT.test(cell) && !HEADS_IDS.test(nameKey(heading));
}

export function ratersInCell(cell: string, column: RaterColumn): Reading<string[]> {
  const items = itemsIn(cell).filter((item) => !NO_NAME.test(item));
  if (items.length === 0)
    return { status: "failed", reason: "it names no rater, in a table that has a column for them" };
  if (items.some((item) => isCount(item, column)))
    return { status: "failed", reason: `"${cell}" is a count, and no rater's name` };
  const names = items.length > 1 ? items : namesIn(items[0], column);
  if (names) return { status: "read", record: distinct(names) };
  return {
    status: "failed",
    reason: `"${cell}" may be one rater or several. Put semicolons between raters, and no comma in a name`,
  };
}

/** Semicolons part raters, save those that end an HTML entity and those that stand for a line break within one name. */
function itemsIn(cell: string): string[] {
  const items: string[] = [];
  const text = withSemicolons(cell)
    .replace(/&(?:amp|#0?38);/gi, "&")
    .replaceAll("&nbsp;", " ");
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

function withSemicolons(cell: string): string {
  const list = WRITTEN_LIST.exec(cell)?.slice(1).join("");
  if (list === undefined) return cell;
  const quoted = [...list.matchAll(/(["'])(.*?)\1/g)].map(([, , name]) => name);
  return (quoted.length > 0 ? quoted : list.split(",")).join(";");
}

/** Commas and "and" stand both within names and between them. Undefined where it is unclear which. */
function namesIn(text: string, { heading, isChosen, isListed, isSeen }: RaterColumn): string[] | undefined {
  const isKnown = (name: string): boolean => isListed(name) || isSeen(name);
  const parts = text.split(WEAK_SEPARATOR);
  const betweenCommas = text.split(/\s*(?:,| [/+] )\s*/);
  if (isListed(text)) return [text];
  const known = [betweenCommas, parts, text.split("/")].find(
    (names) => names.length > 1 && names.every(isKnown),
  );
  if (known) return known;
  const isSuffix = (part: string): boolean =>
    ENDING.test(part) || (INITIALS.test(part) && !INITIALS.test(parts[0]));
  if (betweenCommas.slice(1).every(isSuffix)) return [text];
  const isSimpleList = parts.length === betweenCommas.length && !parts.some((part) => ENDING.test(part));
  if (HEADS_SEVERAL.test(nameKey(heading))) return isSimpleList ? parts : undefined;
  if (isSimpleList && (parts.some(isKnown) || !text.includes(","))) return parts;
  // "Ash, Böhm & Co" is how firms are named, and a column that the user chose may hold the names of cases.
  return isSimpleList && !isChosen ? undefined : [text];
}
