/** Reads a table's rows as evidence of positives. */
import type { OpenTable, TableRow } from "../../connectors/tables/read.ts";
import { firmKey } from "../../transforms/firms/firm-names.ts";
import { isCount, type RaterColumn, ratersInCell } from "../../transforms/firms/rater-cells.ts";
import type { Reading } from "../../transforms/records/readings.ts";
import { parseDateCell } from "../../transforms/tables/cells.ts";
import { type RowChoice, type RowFilter, rowFilter } from "../../transforms/tables/row-filter.ts";
import { counted } from "../../transforms/text/text.ts";
import { dateOrderOf } from "../../transforms/values/dates.ts";
import { messageOf, SiglegError, UsageError } from "../../transforms/values/errors.ts";
import type { CellResolver, NamedDocument } from "./cell-resolver.ts";
import { instrumentCells, moreRaters, type RaterCells } from "./spread-cells.ts";
import { DISTINCT_CELLS_KEPT, type PositiveColumn as Name, type Survey, surveyOf } from "./survey.ts";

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
  hasDenials: boolean;
}

const EXPORT_HEADINGS: readonly string[] = ["id", "year", "date", "title", "positive"];
const IMPACT_ASSESSMENT = /\bukia\/\d{4}\//;

/** Reads the table through once, and throws if it is unclear which rows or raters it means. */
export async function positiveRows(table: OpenTable<Name>, options: RowOptions): Promise<PositiveRows> {
  const { path, unusedHeadings } = table;
  const { resolver, feature } = options;
  const listed = new Set(options.firmNames.map(firmKey));
  const isListed = (name: string): boolean => listed.has(firmKey(name));
  const headed: RaterCells = { heading: table.headings.rater, of: ({ cells }) => cells.rater };
  const instrumentsOf = instrumentCells(table.header, table.headings.id);
  const survey = await surveyOf(table, instrumentsOf, headed.of, options.signal);
  const found = options.raterColumn === undefined ? moreRaters(headed, survey, isListed) : undefined;
  const raters = found ?? headed;
  const { raterCells, dates } = found
    ? await surveyOf(table, instrumentsOf, found.of, options.signal)
    : survey;
  const filter = filterOf(path, survey, options);
  const raterColumn = raterColumnOf(path, raters.heading, raterCells, filter, isListed, options);
  const order = dateOrderOf([...dates.keys()]);
  // In sigleg's own export the date is the document's, and says nothing of when anyone vouched for it.
  const isExport = EXPORT_HEADINGS.every((heading) => table.header.includes(heading));
  const dayOf = remembered((cell) => (isExport ? null : (parseDateCell(cell, order) ?? null)));
  const ratersOf = remembered(
    (cell): Reading<(string | null)[]> =>
      raterColumn ? ratersInCell(cell, raterColumn) : { status: "read", record: [null] },
  );

  const notes: string[] = [];
  if (found) notes.push(`${path}: the raters are read from ${found.from}.`);
  if (filter.label) notes.push(`${path}: only rows whose "${filter.label}" says yes are positives.`);
  else if (!raterColumn && unusedHeadings.length > 0)
    notes.push(
      `Each row counts outright. If one of ${unusedHeadings.join(", ")} names the rater, add --rater-column and --replace.`,
    );
  const joined = [...raterCells].find((cell) => {
    const names = ratersOf(cell);
    return (
      names.status === "read" &&
      names.record.length === 1 &&
      cell.includes(",") &&
      !raterColumn?.isListed(cell)
    );
  });
  if (raterColumn && joined)
    notes.push(`${path}: "${joined}" counts as one rater. Semicolons separate several.`);
  const undated = [...dates].filter(([cell]) => cell && !dayOf(cell));
  if (undated.length > 0 && !isExport) {
    const rows = undated.reduce((sum, [, count]) => sum + count, 0);
    notes.push(
      `${path}: "${undated[0][0]}" names no single day, so ${counted(rows, "row")} of evidence will be undated. Write dates as YYYY-MM-DD.`,
    );
  }

  const evidenceOf = (row: TableRow<Name>, documents: Reading<NamedDocument[]>): Reading<PositiveRow> => {
    if (documents.status !== "read") return documents;
    const { cells, all } = row;
    const names = ratersOf(raters.of(row));
    if (names.status !== "read") return names;
    const signal = feature ?? (all.some((cell) => IMPACT_ASSESSMENT.test(cell)) ? "impactAssessment" : null);
    const record = { documents: documents.record, raters: names.record, date: dayOf(cells.date), signal };
    return { status: "read", record };
  };
  return {
    notes,
    hasDenials: filter.hasDenials,
    read(row: TableRow<Name>): Reading<PositiveRow> | Promise<Reading<PositiveRow>> {
      const reason = filter.whyNot(row.all, row.sheet.name);
      if (reason) return { status: "skipped", reason };
      const documents = resolver.resolve(instrumentsOf(row));
      return documents instanceof Promise
        ? documents.then((found) => evidenceOf(row, found))
        : evidenceOf(row, documents);
    },
  };
}

function filterOf(path: string, { header, sheets }: Survey, choice: RowChoice): RowFilter {
  try {
    return rowFilter(header, sheets, choice);
  } catch (cause) {
    throw new UsageError(`${path}: ${messageOf(cause)}`, { cause });
  }
}

/** Undefined where the table names no raters, so that each row counts outright. */
function raterColumnOf(
  path: string,
  heading: string | undefined,
  cells: ReadonlySet<string>,
  { label }: RowFilter,
  isListed: (name: string) => boolean,
  { raterColumn }: RowOptions,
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
  const seen = new Set(written.flatMap((cell) => cell.split(/[;|]/)).map(firmKey));
  return {
    heading,
    isChosen,
    isListed,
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
