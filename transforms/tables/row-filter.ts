/** Which rows of a table are positives: those that `--where` picks, and that no column says no to. */
import { nameKey } from "../text/text.ts";
import { groupedBy } from "../values/collections.ts";
import { UsageError } from "../values/errors.ts";
import { parseNumber } from "../values/numbers.ts";
import { cleanCell, headingKey, parseYesNo, placeOfHeading } from "./cells.ts";

export interface RowChoice {
  /** Keep to rows that meet `COLUMN=VALUE`. Of several for one column, any will do. */
  where?: string | readonly string[];
  /** No column of the table is a label, whatever it looks like. */
  allRows?: boolean;
}

/** A column that is not otherwise used, with its distinct values, or the first `VALUES_KEPT` of them. */
export interface ColumnValues {
  heading: string;
  place: number;
  values: ReadonlySet<string>;
}

export interface RowFilter {
  /** Why a row is left out, if it is. */
  whyNot(cells: readonly string[], sheet?: string): string | undefined;
  /** The heading of the column that was taken for the label. */
  label?: string;
}

export const VALUES_KEPT = 20;

const LABEL_HEADING =
  /^(?:is |y n )?(?:positive|significant|significance|important|importance|relevant|relevance|label|verdict|matters|mattered|include|included|keep|grade|rating)(?: y n| yes no| 0 1| 1 0| flag)?$/;
const WORDS_FOR = "positive|significant|important|relevant|matters?|mattered|included?|keep";
const FOR = new RegExp(`^(?:${WORDS_FOR})$`);
const AGAINST = new RegExp(
  `^(?:noise|negatives?|rejected|unlabell?ed|insignificant|unimportant|irrelevant|excluded?|(?:not|non|did not|didnt) (?:${WORDS_FOR}))$`,
);

export function rowFilter(
  header: readonly string[],
  columns: readonly ColumnValues[],
  { where = [], allRows = false }: RowChoice,
): RowFilter {
  const conditions = groupedBy(
    [where].flat().map((text) => conditionOf(text, header)),
    ({ place }) => place,
  );
  const label = allRows ? undefined : labelColumn(columns, new Set(conditions.keys()));
  return {
    label: label?.heading,
    whyNot(cells: readonly string[], sheet?: string): string | undefined {
      if (sheet && !allRows && AGAINST.test(nameKey(sheet))) return `its sheet is named "${sheet}"`;
      for (const [place, anyOf] of conditions) {
        if (!anyOf.some(({ value }) => isSameValue(value, cells[place] ?? "")))
          return `its "${header[place]}" is not ${anyOf.map(({ value }) => `"${value}"`).join(" or ")}`;
      }
      if (!label || parseVerdict(cells[label.place] ?? "")) return undefined;
      return `its "${label.heading}" ${cells[label.place] ? "says no" : "is empty"}`;
    },
  };
}

function conditionOf(text: string, header: readonly string[]): { place: number; value: string } {
  const [, heading, value] = /^([^=]+)==?(.*)$/s.exec(text) ?? [];
  if (heading === undefined) throw new UsageError(`--where ${text}: write it as COLUMN=VALUE.`);
  const place = placeOfHeading(header, heading.trim());
  if (place < 0)
    throw new UsageError(`--where ${text}: there is no such column. Choose among ${header.join(", ")}.`);
  return { place, value: cleanCell(value) };
}

function isSameValue(a: string, b: string): boolean {
  const meaning = (cell: string): string | number | boolean =>
    parseYesNo(cell) ?? parseNumber(cell) ?? cell.toLowerCase();
  return meaning(a) === meaning(b);
}

/** The one column that plainly says which rows are positives. Where one only may, the user must choose. */
function labelColumn(
  columns: readonly ColumnValues[],
  chosen: ReadonlySet<number>,
): ColumnValues | undefined {
  const hasHeading = (name: string): boolean => columns.some(({ heading }) => headingKey(heading) === name);
  // Beside `positive`, as in sigleg's own output, `significant` is a model's verdict.
  const headed = columns
    .filter(({ heading }) => LABEL_HEADING.test(nameKey(heading)))
    .filter(({ heading }) => !(headingKey(heading) === "significant" && hasHeading("positive")));
  const candidates = headed.length > 0 ? headed : columns.filter(mayBeLabel);
  if (candidates.length === 0 || candidates.some(({ place }) => chosen.has(place))) return undefined;
  const [first] = candidates;
  const written = [...first.values].filter(Boolean);
  // A grade of 1 is no yes.
  const isGrade = /^(?:grade|rating)$/.test(headingKey(first.heading)) && written.some(parseNumber);
  const isPlain = !isGrade && written.length > 0 && written.every((cell) => parseVerdict(cell) !== undefined);
  if (headed.length === 1 && isPlain) return first;

  const described = candidates.map(
    ({ heading, values }) =>
      `"${heading}" (${[...values]
        .slice(0, 5)
        .map((cell) => cell || "empty")
        .join(", ")})`,
  );
  const example = `${first.heading}=${(isGrade ? written.toSorted().at(-1) : written.find(parseVerdict)) ?? written[0] ?? "yes"}`;
  throw new UsageError(
    `the column ${described.join(" or ")} may say which rows are positives. Choose them, as with --where "${example}", or give --all-rows.`,
  );
}

/** A column of few values, in which some rows say no, or only some say yes. */
function mayBeLabel({ values }: ColumnValues): boolean {
  if (values.size >= VALUES_KEPT) return false;
  const written = [...values].filter(Boolean);
  const verdicts = written.map(parseVerdict);
  if (!verdicts.includes(undefined))
    return verdicts.includes(false) || (written.length > 0 && values.has(""));
  // Among other values, a zero is only a number.
  const isMarked = written.every((cell) => /^x$/i.test(cell)) && values.has("");
  return isMarked || written.some((cell) => parseVerdict(cell) === false && parseNumber(cell) === undefined);
}

function parseVerdict(cell: string): boolean | undefined {
  const answer = parseYesNo(cell);
  if (answer !== undefined) return answer;
  const words = nameKey(cell);
  return AGAINST.test(words) ? false : FOR.test(words) || undefined;
}
