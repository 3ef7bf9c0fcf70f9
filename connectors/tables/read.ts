/** The one reader of tables: CSV with any usual separator, TSV and XLSX, as people really save them. */

import { parse } from "csv-parse/sync";
import { nameKey, tidy } from "../../transforms/text/text.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { aboutFile, damaged, readWithin } from "../files/files.ts";
import { gunzipped, requireOfficeFileWithin } from "../files/unpack.ts";

export interface Column {
  /** The headings that it goes by, likeliest first, in any case and punctuation. */
  names: readonly string[];
  required?: boolean;
  /** Lets the column be found by its values, where its heading is odd or missing. */
  holds?: (cell: string) => boolean;
}

export interface Table<Name extends string> {
  rows: { line: number; cells: Record<Name, string>; all: string[] }[];
  /** The heading of each column that was found. */
  headings: Partial<Record<Name, string>>;
  unusedHeadings: string[];
  /** Every heading, in the order of `all`. */
  header: string[];
}

interface GridRow {
  line: number;
  cells: string[];
}

const SEPARATORS: readonly string[] = ["\t", ";", ",", "|"];
const ROWS_SAMPLED = 200;
/** How people, R, pandas and spreadsheets write that there is nothing. */
const NO_VALUE = /^(?:n\/?a|nan|null|[-–—]|#N\/A|#[A-Z/0]+[!?])$/i;

export function readTable<Name extends string>(
  path: string,
  columns: Record<Name, Column>,
): Promise<Table<Name>> {
  return aboutFile(path, async () => {
    if (/\.(?:xls|ods|numbers)$/i.test(path)) throw new Error("save it as .xlsx or .csv first");
    const stored = readWithin(path, "a table");
    const bytes = /\.gz$/i.test(path) ? gunzipped(stored, "a table") : stored;
    const grids = /\.xls[xm]$/i.test(path) ? await sheetsOf(bytes) : [delimitedRows(bytes)];
    return firstThatFits(
      grids.map(withoutEmptyRows).filter((grid) => grid.length > 0),
      columns,
    );
  });
}

export function requireRows(path: string, rows: readonly unknown[]): void {
  if (rows.length === 0) throw new Error(`${path}: it has a header but no rows`);
}

/** Records from JSON are a table too, whose header is their field names. `line` counts records. */
export function tableOfRecords<Name extends string>(
  records: readonly Record<string, unknown>[],
  columns: Record<Name, Column>,
): Table<Name> {
  if (records.length === 0) throw new Error("it holds no list of records");
  const header = distinct(records.flatMap((record) => Object.keys(record ?? {})));
  const rows = records.map((record) => header.map((field) => [record?.[field] ?? []].flat().join("; ")));
  return firstThatFits(
    [withoutEmptyRows([header, ...rows].map((cells, line) => ({ line, cells })))].filter(
      (grid) => grid.length > 0,
    ),
    columns,
  );
}

async function sheetsOf(bytes: Buffer): Promise<GridRow[][]> {
  const { default: readWorkbook } = await import("read-excel-file/node");
  const sheets = await requireOfficeFileWithin(bytes, "a table")
    .then(() => readWorkbook(bytes))
    .catch((cause: unknown): never => {
      throw damaged("an XLSX workbook", cause);
    });
  const textOf = (cell: unknown): string =>
    cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? "");
  return sheets.map(({ data }) =>
    data.map((cells, index) => ({ line: index + 1, cells: cells.map(textOf) })),
  );
}

/** The separator is the one that gives most rows the same several cells. */
function delimitedRows(bytes: Buffer): GridRow[] {
  const rowsBy = (delimiter: string, to?: number): GridRow[] => {
    const options = {
      delimiter,
      to,
      bom: true,
      trim: true,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_error: to !== undefined,
    };
    const rows: GridRow[] = [];
    parse(bytes, {
      ...options,
      on_record: (cells: string[], { lines }): undefined => void rows.push({ line: lines, cells }),
    });
    return rows;
  };
  const agreement = (delimiter: string): number => {
    const widths = withoutEmptyRows(rowsBy(delimiter, ROWS_SAMPLED)).map(({ cells }) => cells.length);
    const agreeing = widths.map((width) =>
      width > 1 ? widths.filter((other) => other === width).length : 0,
    );
    const most = Math.max(0, ...agreeing);
    return 2 * most >= widths.length ? most : 0;
  };
  const scores = SEPARATORS.map(agreement);
  return rowsBy(SEPARATORS[scores.indexOf(Math.max(...scores))]);
}

function withoutEmptyRows(grid: readonly GridRow[]): GridRow[] {
  return grid
    .map(({ line, cells }) => ({
      line,
      cells: cells.map(tidy).map((cell) => (NO_VALUE.test(cell) ? "" : cell)),
    }))
    .filter(({ cells }) => !/^(?:[,; ]*$|#\s|sep=)/.test(cells.join("")));
}

/** A workbook may open with a cover sheet. */
function firstThatFits<Name extends string>(
  grids: readonly GridRow[][],
  columns: Record<Name, Column>,
): Table<Name> {
  let firstError: unknown;
  for (const grid of grids) {
    try {
      return tableOf(grid, columns);
    } catch (error) {
      firstError ??= error;
    }
  }
  throw firstError ?? new Error("it is empty");
}

function tableOf<Name extends string>(grid: readonly GridRow[], columns: Record<Name, Column>): Table<Name> {
  const wanted = Object.entries(columns) as [Name, Column][];
  const headerAt = findHeader(grid, Object.values(columns));
  const header = grid[headerAt]?.cells ?? [];
  // Tables pasted together repeat their header.
  const body = grid.slice(headerAt + 1).filter(({ cells }) => cells.join("\t") !== header.join("\t"));
  if (/^(?:grand )?totals?:?$/i.test(body.at(-1)?.cells[0] ?? "")) body.pop();
  const places = new Map(wanted.map(([name, column]) => [name, placeOf(column, header, body)]));
  for (const [name, { required, names }] of wanted) {
    if (!required || places.get(name) !== -1) continue;
    throw new Error(
      `it has no column headed "${names[0]}". Its first row reads: ${grid[0].cells.join(", ").slice(0, 200)}`,
    );
  }
  const used = new Set(places.values());
  if (headerAt < 0 && body.some(({ cells }) => cells.some((cell, place) => cell && !used.has(place)))) {
    throw new Error(
      `it has several columns but no header row. Add one, naming ${wanted.map(([, { names }]) => `"${names[0]}"`).join(", ")} as they apply`,
    );
  }
  const rows = body.map(({ line, cells: all }) => {
    const cells = Object.fromEntries([...places].map(([name, place]) => [name, all[place] ?? ""])) as Record<
      Name,
      string
    >;
    if (Object.values<string>(cells).some((cell) => cell.includes("\ufffd")))
      throw new Error(`line ${line} is not UTF-8 text. Save the file as "CSV UTF-8" or as .xlsx`);
    return { line, cells, all };
  });
  const headings = Object.fromEntries(
    [...places].flatMap(([name, place]) => (header[place] ? [[name, header[place]]] : [])),
  );
  return {
    rows,
    header,
    headings: headings as Table<Name>["headings"],
    unusedHeadings: header.filter((heading, place) => heading && !used.has(place)),
  };
}

/** Of the rows above the data, the last that names most columns; -1 when the data starts at once. */
function findHeader(grid: readonly GridRow[], columns: readonly Column[]): number {
  const top = grid.slice(0, ROWS_SAMPLED);
  const namings = top.map(
    ({ cells }) => columns.filter((column) => placesNamed(column, cells).length > 0).length,
  );
  const most = Math.max(...namings);
  if (most > 0) {
    // A title can be a single word that is also a heading, with the real header right below.
    const first = namings.indexOf(most);
    return namings[first + 1] === most && top[first].cells.filter(Boolean).length === 1 ? first + 1 : first;
  }
  const firstData = top.findIndex(({ cells }) => columns.some(({ holds }) => holds && cells.some(holds)));
  // A row with a digit in its only cell is more likely a mistyped value than a heading.
  return firstData === 1 && /^[^\t]*\d[^\t]*\t*$/.test(top[0].cells.join("\t"))
    ? -1
    : Math.max(firstData - 1, -1);
}

function placesNamed({ names }: Column, header: readonly string[]): number[] {
  const squeezed = (text: string): string => nameKey(text).replaceAll(" ", "").replace(/s$/, "");
  const headings = header.map(squeezed);
  return names.map((name) => headings.indexOf(squeezed(name))).filter((place) => place >= 0);
}

/** A column named `id` may hold row numbers, so the values have the last word. */
function placeOf(column: Column, header: readonly string[], body: readonly GridRow[]): number {
  const named = placesNamed(column, header);
  const { holds } = column;
  if (!holds) return named[0] ?? -1;
  const sample = body.slice(0, ROWS_SAMPLED);
  const hits = (place: number): number =>
    sample.filter(({ cells }) => cells[place] && holds(cells[place])).length;
  const best = (places: number[]): number | undefined =>
    places.filter(hits).sort((a, b) => hits(b) - hits(a))[0];
  const width = Math.max(0, ...sample.map(({ cells }) => cells.length));
  return best(named) ?? best(Array.from({ length: width }, (_, place) => place)) ?? named[0] ?? -1;
}
