/** Which rows of a table are positives: those that `--where` picks, and that no column or sheet says no to. */
import { groupedBy } from "../values/collections.ts";
import { UsageError } from "../values/errors.ts";
import { parseNumber } from "../values/numbers.ts";
import { cleanCell, headingKey, parseYesNo, placeOfHeading } from "./cells.ts";
import { type ColumnValues, isVeto, labelColumn, saysYes } from "./label-column.ts";
import { areProcedures, senseOfList } from "./verdicts.ts";

export interface RowChoice {
  /** Keep to rows that meet `COLUMN=VALUE`, or `sheet=NAME`. Of several for one column, any will do. */
  where?: string | readonly string[];
  /** No column of the table is a label, whatever it looks like. */
  allRows?: boolean;
}

/** What the rows of one sheet, or of a CSV file, hold. */
export interface SheetValues {
  name?: string;
  columns: ColumnValues[];
  /** A heading above or among its instruments, such as "Not significant", that speaks against those below. */
  headingAgainst?: string;
}

export interface RowFilter {
  /** Why a row is left out, if it is. */
  whyNot(cells: readonly string[], sheet?: string): string | undefined;
  /** The heading of the column that was taken for the label. */
  label?: string;
  /** Whether that column says no anywhere. */
  hasDenials: boolean;
}

interface Condition {
  heading: string;
  place: number;
  value: string;
}

interface SheetRule {
  label?: ColumnValues;
  vetoes: ColumnValues[];
}

/** The place of a condition on the sheet's name. */
const SHEET = -1;

export function rowFilter(
  header: readonly string[],
  sheets: readonly SheetValues[],
  { where = [], allRows = false }: RowChoice,
): RowFilter {
  const conditions = groupedBy(
    [where].flat().map((text) => conditionOf(text, header, sheets)),
    ({ place }) => place,
  );
  const chosen = new Set(conditions.keys());
  const named = conditions.get(SHEET)?.map(({ value }) => value);
  const names = sheets.map(({ name }) => name ?? "");
  const isRefused = (name: string): boolean =>
    senseOfList(name) === "against" && !(areProcedures(names) && /negative/i.test(name));
  const read = sheets.filter(({ name = "" }) =>
    named ? named.some((value) => isSameValue(value, name)) : allRows || !isRefused(name),
  );
  const rules = new Map<string | undefined, SheetRule>(
    read.map((sheet) => [sheet.name, allRows ? { vetoes: [] } : ruleOf(sheet, chosen)]),
  );
  if (!allRows && chosen.size === 0) requirePlainSheets(rules);

  const labels = [...rules.values()].flatMap(({ label }) => label ?? []);
  return {
    label: labels.at(0)?.heading,
    hasDenials:
      conditions.size === 0 &&
      labels.some(({ values }) => [...values].some((cell) => cell && !saysYes(cell))),
    whyNot(cells: readonly string[], sheet?: string): string | undefined {
      for (const [place, anyOf] of conditions) {
        const cell = (place === SHEET ? sheet : cells[place]) ?? "";
        if (!anyOf.some(({ value }) => isSameValue(value, cell)))
          return `its "${anyOf[0].heading}" is not ${anyOf.map(({ value }) => `"${value}"`).join(" or ")}`;
      }
      const rule = rules.get(sheet);
      if (!rule) return `its sheet is named "${sheet}"`;
      const { label, vetoes } = rule;
      const veto = vetoes.find(({ place }) => cells[place] && parseYesNo(cells[place]) !== false);
      if (veto) return `it is marked "${veto.heading}"`;
      if (!label || saysYes(cells[label.place] ?? "")) return undefined;
      return `its "${label.heading}" ${cells[label.place] ? "says no" : "is empty"}`;
    },
  };
}

function ruleOf({ columns, headingAgainst }: SheetValues, chosen: ReadonlySet<number>): SheetRule {
  const label = labelColumn(columns, chosen);
  if (headingAgainst && !label && !columns.some(({ place }) => chosen.has(place))) {
    throw new UsageError(
      `it lists instruments under "${headingAgainst}". Remove those, or say yes or no in a column headed "positive", or give --all-rows.`,
    );
  }
  return { label, vetoes: columns.filter((column) => isVeto(column) && !chosen.has(column.place)) };
}

/** Beside a sheet that picks out the positives, one that does not may hold anything. */
function requirePlainSheets(rules: ReadonlyMap<string | undefined, SheetRule>): void {
  const sheets = [...rules].map(([name = "", { label }]) => ({
    name,
    sense: label ? "for" : senseOfList(name),
  }));
  const picking = sheets.find(({ sense }) => sense === "for");
  const doubtful = sheets.find(({ sense }) => (picking ? sense !== "for" : sense === "unclear"));
  if (!doubtful || sheets.length < 2) return;
  const other = picking ?? sheets.find((sheet) => sheet !== doubtful);
  throw new UsageError(
    `the sheet "${doubtful.name}" may hold more than positives. Name each sheet to read, as with --where "sheet=${other?.name}".`,
  );
}

function conditionOf(text: string, header: readonly string[], sheets: readonly SheetValues[]): Condition {
  const [, written, given] = /^([^=]+)==?(.*)$/s.exec(text) ?? [];
  if (written === undefined) throw new UsageError(`--where ${text}: write it as COLUMN=VALUE.`);
  const value = cleanCell(given);
  const place = placeOfHeading(header, written.trim());
  if (place >= 0) return { heading: header[place], place, value };
  const names = sheets.flatMap(({ name }) => name ?? []);
  if (headingKey(written) !== "sheet" || names.length === 0)
    throw new UsageError(`--where ${text}: there is no such column. Choose among ${header.join(", ")}.`);
  if (!names.some((name) => isSameValue(name, value)))
    throw new UsageError(`--where ${text}: no such sheet was read. Choose among ${names.join(", ")}.`);
  return { heading: "sheet", place: SHEET, value };
}

function isSameValue(a: string, b: string): boolean {
  const meaning = (cell: string): string | number | boolean =>
    parseYesNo(cell) ?? parseNumber(cell) ?? cell.trim().toLowerCase();
  return meaning(a) === meaning(b);
}
