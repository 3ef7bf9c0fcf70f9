/** Decides from all the values of a table's column what kind of feature it is, and then reads each cell so. */
import { parseYesNo } from "../tables/cells.ts";
import { SiglegError } from "../values/errors.ts";
import type { Features } from "./records.ts";

export type FeatureKind = "yes or no" | "number" | "number with a decimal comma" | "list" | "category";

/** How many of a column's filled cells can be read as each kind. */
export type FeatureTally = Record<FeatureKind, number>;

/** A slip in some cells fails those rows, and does not turn a quantity into hundreds of categories. */
const SHARE_THAT_DECIDES = 0.5;
const UNIT = /^[$£€]\s?|\s?[%$£€]$/g;
// A leading nought marks a code, such as 007.
const DECIMAL_POINT = /^[+-]?(?:(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+)(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?$/i;
const DECIMAL_COMMA = /^[+-]?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d+)?(?:e[+-]?\d+)?$/i;
const LIST_SEPARATOR = /\s*[;|]\s*/;

const READERS: Readonly<Record<FeatureKind, (cell: string) => Features[string] | undefined>> = {
  "yes or no": (cell) => (/^0\d/.test(cell) ? undefined : parseYesNo(cell)),
  number: (cell) => numberIn(cell, DECIMAL_POINT, (digits) => digits.replace(/[, '’]/g, "")),
  "number with a decimal comma": (cell) =>
    numberIn(cell, DECIMAL_COMMA, (digits) => digits.replace(/[. '’]/g, "").replace(",", ".")),
  list: (cell) => cell.split(LIST_SEPARATOR).filter(Boolean),
  category: (cell) => cell,
};

export function emptyTally(): FeatureTally {
  return { "yes or no": 0, number: 0, "number with a decimal comma": 0, list: 0, category: 0 };
}

export function tallyCell(tally: FeatureTally, cell: string): void {
  if (cell === "") return;
  tally.category++;
  if (LIST_SEPARATOR.test(cell)) tally.list++;
  for (const kind of ["yes or no", "number", "number with a decimal comma"] as const)
    if (READERS[kind](cell) !== undefined) tally[kind]++;
}

export function kindOfColumn(tally: FeatureTally, isCategory: boolean): FeatureKind {
  const { category: filled } = tally;
  const textual = tally.list > 0 ? "list" : "category";
  if (isCategory || filled === 0) return textual;
  if (tally["yes or no"] === filled) return "yes or no";
  const numeric =
    tally["number with a decimal comma"] > tally.number ? "number with a decimal comma" : "number";
  return tally[numeric] > SHARE_THAT_DECIDES * filled ? numeric : textual;
}

export function readFeature(heading: string, kind: FeatureKind, cell: string): Features[string] {
  const value = READERS[kind](cell);
  if (value !== undefined) return value;
  throw new SiglegError(
    "BAD_INPUT",
    `"${heading}" is "${cell}", but the rest of that column are numbers. If they are codes, name it with --category`,
  );
}

function numberIn(cell: string, form: RegExp, plain: (digits: string) => string): number | undefined {
  const digits = cell.normalize("NFKC").replace("−", "-").replace(UNIT, "");
  const number = form.test(digits) ? Number(plain(digits)) : Number.NaN;
  return Number.isFinite(number) ? number : undefined;
}
