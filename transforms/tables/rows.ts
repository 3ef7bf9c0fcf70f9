/** Gives each row of a sheet its meaning, or the reason that it has none. */
import type { SourcedReading } from "../records/readings.ts";
import { parseCount } from "../values/numbers.ts";
import { cleanCell } from "./cells.ts";
import { type Column, type GridRow, isComment, type Layout } from "./layout.ts";

export interface TableOptions {
  /** Keep each cell as written, with its line breaks and any "NA", as running text needs. */
  verbatim?: boolean;
  /** Of a Parquet file, decode also the columns that are not looked for. */
  everyColumn?: boolean;
}

export interface Sheet<Name extends string> {
  /** None for a CSV file. */
  name?: string;
  /** Its own headings, as written. */
  header: readonly string[];
  /** The heading of each column that was found on it. */
  headings: Partial<Record<Name, string>>;
}

export interface TableRow<Name extends string> {
  sheet: Sheet<Name>;
  line: number;
  /** Empty for a column that the sheet lacks. */
  cells: Record<Name, string>;
  /** The addresses behind a workbook's cells. */
  links?: Partial<Record<Name, string>>;
  /** Every cell, in the order of the table's header. */
  all: string[];
}

type RowReader<Name extends string> = (rows: readonly GridRow[]) => SourcedReading<TableRow<Name>>[];

interface SheetReading<Name extends string> extends TableOptions {
  source: string;
  isDelimited?: boolean;
  sheet: Sheet<Name>;
  layout: Layout<Name>;
  columns: Record<Name, Column>;
  /** This sheet's place for each of the table's headings, where they differ. */
  order?: number[];
}

export function rowReader<Name extends string>(how: SheetReading<Name>): RowReader<Name> {
  const { source, isDelimited, sheet, layout, columns, order, verbatim } = how;
  const { header, headerLine, firstCountedLine } = layout;
  const places = Object.entries(layout.places) as [Name, number][];

  const lists = places.flatMap(([name, place]) => (columns[name].isList ? place : []));
  const cleaned = (cell: string, place: number): string =>
    cleanCell(lists.includes(place) ? cell.trim().replace(/[,;]?[ \r]*\n\s*/g, "; ") : cell);

  const recordOf = ({ line, links }: GridRow, written: string[]): TableRow<Name> => {
    const cells = {} as Record<Name, string>;
    for (const [name, place] of places) cells[name] = place < 0 ? "" : (written[place] ?? "");
    const row: TableRow<Name> = {
      sheet,
      line,
      cells,
      all: order?.map((place) => written[place] ?? "") ?? written,
    };
    if (!links) return row;
    row.links = {};
    for (const [name, place] of places.filter(([, place]) => links[place])) {
      const { holds } = columns[name];
      row.links[name] = links[place];
      if (holds?.(links[place]) && !holds(cells[name])) cells[name] = links[place];
    }
    return row;
  };

  const readingOf = (row: GridRow): SourcedReading<TableRow<Name>> => {
    const { line } = row;
    const cells = verbatim ? row.cells : row.cells.map(cleaned);
    const reason = line < headerLine ? "it is above the header" : whyNotData(row, cells, header, verbatim);
    if (reason) return { status: "skipped", source, line, reason };
    if (isDelimited && headerLine > 0 && cells.findLastIndex(Boolean) >= header.length) {
      const reason = "it has more cells than the header. Put quotes around a cell that holds the separator";
      return { status: "failed", source, line, reason, excerpt: excerptOf(cells) };
    }
    return { status: "read", source, line, record: recordOf(row, cells) };
  };

  return (rows) => rows.filter(({ line }) => line >= firstCountedLine && line !== headerLine).map(readingOf);
}

function whyNotData(
  row: GridRow,
  cells: readonly string[],
  header: readonly string[],
  verbatim = false,
): string | undefined {
  if (!cells.some(Boolean)) return "it holds no values";
  if (!verbatim && isComment(row)) return "it is a comment";
  if (header.length > 0 && header.every((heading, place) => heading === (cells[place] ?? "")))
    return "it repeats the header";
  const isTotal =
    /^(?:grand |sub-? ?)?totals?:?$/i.test(cells[0]) &&
    cells.slice(1).every((cell) => !cell || parseCount(cell.replace(/[.,]\d\d?$/, "")) !== undefined);
  return isTotal ? "it is a total" : undefined;
}

/** What is kept of a row that failed. */
export function excerptOf(cells: readonly string[]): string {
  return cells.join("\t").slice(0, 500);
}
