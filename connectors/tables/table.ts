/** Gives the rows of one or more sheets their meaning. */
import type { SourcedReading } from "../../transforms/records/readings.ts";
import { cleanCell, placeOfHeading } from "../../transforms/tables/cells.ts";
import { type Column, type GridRow, isComment, type Layout } from "../../transforms/tables/layout.ts";
import { chooseSheets, type SheetLeftOut } from "../../transforms/tables/sheets.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { parseCount } from "../../transforms/values/numbers.ts";
import { aboutFile } from "../files/files.ts";
import type { Grid } from "./grid.ts";

export interface TableOptions {
  /** Keep each cell as written, with its line breaks and any "NA", as running text needs. */
  verbatim?: boolean;
}

export interface Sheet<Name extends string> {
  /** None for a CSV file. */
  name?: string;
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

export interface TableHeader<Name extends string> {
  path: string;
  /** Every heading of every sheet, as written. */
  header: string[];
  /** The heading of each column that was found, on the first sheet that has it. */
  headings: Partial<Record<Name, string>>;
  unusedHeadings: string[];
  sheets: Sheet<Name>[];
  sheetsLeftOut: SheetLeftOut[];
}

export interface OpenTable<Name extends string> extends TableHeader<Name> {
  /** The first 200 or so rows of each sheet. */
  firstRows: TableRow<Name>[];
  /** Each row that is not blank, a title or the header, a batch at a time. Each call starts again. */
  rows(): AsyncIterable<SourcedReading<TableRow<Name>>[]>;
}

type RowReader<Name extends string> = (rows: readonly GridRow[]) => SourcedReading<TableRow<Name>>[];

export function tableOf<Name extends string>(
  path: string,
  grids: readonly Grid[],
  columns: Record<Name, Column>,
  options: TableOptions = {},
): OpenTable<Name> {
  const { chosen, leftOut } = chooseSheets(grids, columns);
  const header = [...chosen[0].layout.header];
  for (const heading of chosen.flatMap(({ layout }) => layout.header))
    if (heading && placeOfHeading(header, heading) < 0) header.push(heading);
  const parts = chosen.map(({ sheet: grid, layout }, index) => {
    const found = Object.entries<number>(layout.places).filter(([, place]) => layout.header[place]);
    const headings = Object.fromEntries(found.map(([name, place]) => [name, layout.header[place]]));
    const sheet = { name: grid.name, headings } as Sheet<Name>;
    const source = chosen.length > 1 ? `${path}[${grid.name}]` : path;
    const order = index === 0 ? undefined : header.map((heading) => placeOfHeading(layout.header, heading));
    return { grid, sheet, read: rowReader({ source, grid, sheet, layout, columns, order, ...options }) };
  });
  const sheets = parts.map(({ sheet }) => sheet);
  const used = distinct(sheets.flatMap(({ headings }) => Object.values<string | undefined>(headings)));
  return {
    path,
    header,
    headings: Object.assign({}, ...sheets.map(({ headings }) => headings).reverse()),
    unusedHeadings: header.filter((heading) => heading && !used.includes(heading)),
    sheets,
    sheetsLeftOut: leftOut,
    firstRows: parts
      .flatMap(({ grid, read }) => read(grid.firstRows))
      .flatMap((reading) => (reading.status === "read" ? reading.record : [])),
    async *rows(): AsyncGenerator<SourcedReading<TableRow<Name>>[]> {
      for (const { grid, read } of parts) {
        try {
          for await (const batch of grid.rows()) yield read(batch);
        } catch (error) {
          await aboutFile(path, () => Promise.reject(error));
        }
      }
    },
  };
}

interface SheetReading<Name extends string> extends TableOptions {
  source: string;
  grid: Grid;
  sheet: Sheet<Name>;
  layout: Layout<Name>;
  columns: Record<Name, Column>;
  /** This sheet's place for each of the table's headings, where they differ. */
  order?: number[];
}

function rowReader<Name extends string>(how: SheetReading<Name>): RowReader<Name> {
  const { source, grid, sheet, layout, columns, order, verbatim } = how;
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
    if (grid.isDelimited && headerLine > 0 && cells.findLastIndex(Boolean) >= header.length) {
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
