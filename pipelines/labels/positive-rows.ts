/** Reads a table's rows as evidence of positives. */
import type { OpenTable, TableRow } from "../../connectors/tables/read.ts";
import { firmKey } from "../../transforms/firms/firm-names.ts";
import { isCount, type RaterColumn, ratersInCell } from "../../transforms/firms/rater-cells.ts";
import type { Reading } from "../../transforms/records/readings.ts";
import { parseDateCell } from "../../transforms/tables/cells.ts";
import {
  type ColumnValues,
  type RowChoice,
  type RowFilter,
  rowFilter,
  VALUES_KEPT,
} from "../../transforms/tables/row-filter.ts";
import { counted } from "../../transforms/text/text.ts";
import { dateOrderOf } from "../../transforms/values/dates.ts";
import { messageOf, SiglegError, UsageError } from "../../transforms/values/errors.ts";
import type { CellResolver, NamedDocument } from "./cell-resolver.ts";

type Name = "id" | "rater" | "date";

/** Each rater vouches for each document. A rater of null counts outright. */
export interface PositiveRow {
  documents: readonly NamedDocument[];
  raters: readonly (string | null)[];
  date: string | null;
  signal: string | null;
}

export interface RowOptions extends RowChoice {
  resolver: CellResolver;
  /** The names of the firms in the directories. */
  firmNames: readonly string[];
  raterColumn?: string;
  /** The feature that the labels amount to. */
  feature?: string;
  signal?: AbortSignal;
}

export interface PositiveRows {
  read(row: TableRow<Name>): Reading<PositiveRow> | Promise<Reading<PositiveRow>>;
  /** How the table was understood, where that is worth saying. */
  notes: string[];
}

/** What only the whole of each column can show. */
interface Survey {
  others: ColumnValues[];
  raterCells: Set<string>;
  /** How many rows have each. */
  dates: Map<string, number>;
}

const IMPACT_ASSESSMENT = /\bukia\/\d{4}\//;
const DISTINCT_CELLS_KEPT = 100_000;

/** Reads the table through once, and throws if it is unclear which rows or raters it means. */
export async function positiveRows(table: OpenTable<Name>, options: RowOptions): Promise<PositiveRows> {
  const { path, unusedHeadings } = table;
  const { resolver, feature } = options;
  const { others, raterCells, dates } = await surveyOf(table, options.signal);
  const filter = filterOf(table, others, options);
  const raterColumn = raterColumnOf(table, raterCells, filter, options);
  const order = dateOrderOf([...dates.keys()]);
  const dayOf = remembered((cell) => parseDateCell(cell, order) ?? null);
  const ratersOf = remembered(
    (cell): Reading<(string | null)[]> =>
      raterColumn ? ratersInCell(cell, raterColumn) : { status: "read", record: [null] },
  );

  const notes: string[] = [];
  if (filter.label) notes.push(`${path}: only rows whose "${filter.label}" says yes are positives.`);
  else if (!raterColumn && unusedHeadings.length > 0)
    notes.push(
      `Each row counts outright. If one of ${unusedHeadings.join(", ")} names the rater, add --rater-column and --replace.`,
    );
  const joined = [...raterCells].find((cell) => {
    const raters = ratersOf(cell);
    return (
      raters.status === "read" &&
      raters.record.length === 1 &&
      cell.includes(",") &&
      !raterColumn?.isListed(cell)
    );
  });
  if (raterColumn && joined)
    notes.push(`${path}: "${joined}" counts as one rater. Semicolons separate several.`);
  const undated = [...dates].filter(([cell]) => cell && !dayOf(cell));
  if (undated.length > 0) {
    const rows = undated.reduce((sum, [, count]) => sum + count, 0);
    notes.push(
      `${path}: "${undated[0][0]}" names no single day, so ${counted(rows, "row")} of evidence will be undated. Write dates as YYYY-MM-DD.`,
    );
  }

  const evidenceOf = (
    { cells, all }: TableRow<Name>,
    documents: Reading<NamedDocument[]>,
  ): Reading<PositiveRow> => {
    if (documents.status !== "read") return documents;
    const raters = ratersOf(cells.rater);
    if (raters.status !== "read") return raters;
    const signal = feature ?? (all.some((cell) => IMPACT_ASSESSMENT.test(cell)) ? "impactAssessment" : null);
    const record = { documents: documents.record, raters: raters.record, date: dayOf(cells.date), signal };
    return { status: "read", record };
  };
  return {
    notes,
    read(row: TableRow<Name>): Reading<PositiveRow> | Promise<Reading<PositiveRow>> {
      const reason = filter.whyNot(row.all, row.sheet.name);
      if (reason) return { status: "skipped", reason };
      const documents = resolver.resolve(row.cells.id);
      return documents instanceof Promise
        ? documents.then((found) => evidenceOf(row, found))
        : evidenceOf(row, documents);
    },
  };
}

async function surveyOf(table: OpenTable<Name>, signal: AbortSignal | undefined): Promise<Survey> {
  const { header, unusedHeadings } = table;
  const others = header.flatMap((heading, place) =>
    unusedHeadings.includes(heading) ? { heading, place, values: new Set<string>() } : [],
  );
  const raterCells = new Set<string>();
  const dates = new Map<string, number>();
  for await (const readings of table.rows()) {
    signal?.throwIfAborted();
    for (const reading of readings) {
      if (reading.status !== "read" || !reading.record.cells.id) continue;
      const { cells, all } = reading.record;
      for (const { place, values } of others) if (values.size < VALUES_KEPT) values.add(all[place] ?? "");
      if (raterCells.size < DISTINCT_CELLS_KEPT) raterCells.add(cells.rater);
      if (dates.size < DISTINCT_CELLS_KEPT) dates.set(cells.date, (dates.get(cells.date) ?? 0) + 1);
    }
  }
  return { others: others.filter(({ values }) => values.size > 0), raterCells, dates };
}

function filterOf({ path, header }: OpenTable<Name>, others: Survey["others"], choice: RowChoice): RowFilter {
  try {
    return rowFilter(header, others, choice);
  } catch (cause) {
    throw new UsageError(`${path}: ${messageOf(cause)}`, { cause });
  }
}

/** Undefined where the table names no raters, so that each row counts outright. */
function raterColumnOf(
  { path, headings: { rater: heading } }: OpenTable<Name>,
  cells: ReadonlySet<string>,
  { label }: RowFilter,
  { firmNames, raterColumn }: RowOptions,
): RaterColumn | undefined {
  if (heading === undefined) return undefined;
  const isChosen = raterColumn !== undefined;
  const written = [...cells].filter(Boolean);
  if (written.length > 0 && written.every((cell) => isCount(cell, { heading, isChosen }))) {
    if (label) return undefined;
    throw new SiglegError(
      "BAD_INPUT",
      `${path}: its column "${heading}" holds counts, not raters' names. Remove it to count each row outright or, if the numbers are raters' IDs, give --rater-column "${heading}"`,
    );
  }
  const [listed, seen] = [firmNames, written.flatMap((cell) => cell.split(/[;|]/))].map(
    (names) => new Set(names.map(firmKey)),
  );
  return {
    heading,
    isChosen,
    isListed: (name) => listed.has(firmKey(name)),
    isSeen: (name) => seen.has(firmKey(name)),
  };
}

function remembered<T>(read: (cell: string) => T): (cell: string) => T {
  const known = new Map<string, T>();
  return (cell) => {
    const value = known.has(cell) ? (known.get(cell) as T) : read(cell);
    if (known.size < DISTINCT_CELLS_KEPT) known.set(cell, value);
    return value;
  };
}
