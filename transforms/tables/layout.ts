/** Finds a sheet's header, and the place of each column, from its first rows. */
import { nameKey } from "../text/text.ts";
import { SiglegError } from "../values/errors.ts";
import { cleanCell, headingKey } from "./cells.ts";

/** A column that a command looks for. */
export interface Column {
  /** The headings that it goes by, likeliest first, in any case and punctuation. */
  names: readonly string[];
  required?: boolean;
  /** Lets the column be found by its values, where its heading is odd or missing. */
  holds?: (cell: string) => boolean;
  /** Its cells may hold an item to a line, which are then given with semicolons between. */
  isList?: boolean;
}

/** A row as it was written, before any column has a meaning. */
export interface GridRow {
  line: number;
  cells: string[];
  /** The addresses behind a workbook's cells, by place. */
  links?: string[];
}

export interface Layout<Name extends string> {
  /** -1 where the data starts at once. */
  headerLine: number;
  header: string[];
  /** Where the titles end. A full row above the header might be data, so it and all below it are counted. */
  firstCountedLine: number;
  /** False where there is no header, or none of its headings is a known one. */
  isHeaderKnown: boolean;
  /** -1 for a column that the sheet lacks. */
  places: Record<Name, number>;
  /** How many of the first rows lie below the header, and how many of those hold a looked-for value. */
  rowsSeen: number;
  rowsWithValues: number;
}

/** How far below the first wide row a wider header is looked for, where no value shows where the data starts. */
const ROWS_OF_TITLES = 3;

export function isComment({ cells }: GridRow): boolean {
  return /^(?:#\s|sep=|```)/.test(cells[0] ?? "");
}

function filledCount(cells: readonly string[]): number {
  return cells.filter(Boolean).length;
}

export function layoutOf<Name extends string>(
  firstRows: readonly GridRow[],
  columns: Record<Name, Column>,
): Layout<Name> {
  const rows = firstRows
    .filter((row) => !isComment(row))
    .map((row) => ({ ...row, cells: row.cells.map(cleanCell) }))
    .filter(({ cells }) => cells.some(Boolean));
  if (rows.length === 0) throw new SiglegError("BAD_INPUT", "it is empty");
  const all = Object.values<Column>(columns);
  const known = knownHeader(rows, all);
  const headerRow = known ?? unknownHeader(rows, all);
  const headerLine = headerRow?.line ?? -1;
  const body = rows.filter(({ line }) => line > headerLine);
  const header = headerRow ? withRowNumbers(headerRow.cells, body) : [];
  const places = Object.fromEntries(
    Object.entries<Column>(columns).map(([name, column]) => [name, placeOf(column, header, body)]),
  ) as Record<Name, number>;

  for (const [name, { required, names }] of Object.entries<Column>(columns)) {
    if (!required || places[name as Name] >= 0) continue;
    const opening = (headerRow ?? rows[0]).cells.join(", ").slice(0, 200);
    throw new SiglegError(
      "BAD_INPUT",
      `it has no column headed "${names[0]}". Its first row reads: ${opening}`,
    );
  }
  const used = Object.values<number>(places);
  if (!headerRow && body.some(({ cells }) => cells.some((cell, place) => cell && !used.includes(place)))) {
    const headings = all.map(({ names }) => `"${names[0]}"`).join(", ");
    throw new SiglegError(
      "BAD_INPUT",
      `it has several columns but no header row. Add one, naming ${headings} as they apply`,
    );
  }
  const rowsWithValues = body.filter((row) => hasValue(row, all)).length;
  const full = rows.find(({ cells }) => filledCount(cells) >= filledCount(header));
  return {
    headerLine,
    header,
    firstCountedLine: (full ?? rows[0]).line,
    isHeaderKnown: !!known,
    places,
    rowsSeen: body.length,
    rowsWithValues,
  };
}

/** Of the rows above the data, the one that names most columns. */
function knownHeader(rows: readonly GridRow[], columns: readonly Column[]): GridRow | undefined {
  // A title may quote a value, so in a table of several columns a lone cell does not start the data.
  const isWide = 2 * rows.filter(isRowWide).length > rows.length;
  const firstWide = rows.find(isRowWide);
  const isPlainHeader = (row: GridRow): boolean => row === firstWide && namings(row, columns) > 1;
  const start = rows.findIndex(
    (row) => (!isWide || isRowWide(row)) && hasValue(row, columns) && !isPlainHeader(row),
  );
  const above = start < 0 ? rows : rows.slice(0, start);
  const counts = above.map((row) => namings(row, columns));
  const most = Math.max(0, ...counts);
  if (most === 0) return undefined;
  // A title can be one word that is also a heading.
  const best = above.filter((_, index) => counts[index] === most);
  const header = (isWide && best.find(isRowWide)) || best[0];
  // A row of data can have a cell such as "link", below a header of odd headings.
  const odd = unknownHeader(rows, columns);
  const isBelowOdd = odd && odd.line < header.line && filledCount(odd.cells) >= filledCount(header.cells);
  return isBelowOdd && most === 1 && !namesByValues(header, rows, columns) ? undefined : header;
}

/** Whether a heading of this row stands over the values that it names. */
function namesByValues(header: GridRow, rows: readonly GridRow[], columns: readonly Column[]): boolean {
  return columns.some((column) =>
    placesNamed(column, header.cells).some((place) => !column.holds || valuesAt(place, column, rows) > 0),
  );
}

/**
 * The first full row, if it cannot be data. Over a single column it must use a word of a known heading, as
 * "SI ref" does, since a mistyped first value must fail and not vanish.
 */
function unknownHeader(rows: readonly GridRow[], columns: readonly Column[]): GridRow | undefined {
  const firstWide = rows.findIndex(isRowWide);
  const start = rows.findIndex((row) => hasValue(row, columns));
  if (firstWide >= 0) {
    const end = start < 0 ? firstWide + ROWS_OF_TITLES : Math.max(start, firstWide);
    const widest = Math.max(...rows.slice(0, end + 1).map(widthOf));
    const row = rows.find((other) => widthOf(other) === widest) ?? rows[firstWide];
    const first = hasValue(row, columns) ? rows[firstWide] : row;
    const recurs = rows.some(
      ({ line, cells }) =>
        line > first.line &&
        cells.join() !== first.cells.join() &&
        cells.some((cell, place) => cell && cell === first.cells[place]),
    );
    return hasValue(first, columns) || recurs ? undefined : first;
  }
  const words = new Set(columns.flatMap(({ names }) => names.flatMap(wordsOf)));
  return rows.slice(0, Math.max(start, 0)).findLast(({ cells }) => {
    const text = cells.join(" ");
    return !/\d/.test(text) && wordsOf(text).some((word) => words.has(word));
  });
}

/** R writes row numbers without a heading of their own. */
function withRowNumbers(header: string[], body: readonly GridRow[]): string[] {
  const isShifted = body.every(({ cells }) => cells.length === header.length + 1 && /^\d+$/.test(cells[0]));
  return isShifted && body.length > 0 && body.some(({ cells }) => cells.at(-1)) ? ["", ...header] : header;
}

/** A column named `id` may hold row numbers, so the values have the last word. */
function placeOf(column: Column, header: readonly string[], body: readonly GridRow[]): number {
  const named = placesNamed(column, header);
  const fullest = (places: readonly number[]): number | undefined =>
    places
      .map((place) => ({ place, values: valuesAt(place, column, body) }))
      .filter(({ values }) => values > 0)
      .sort((a, b) => b.values - a.values)[0]?.place;
  const width = Math.max(0, ...body.map(({ cells }) => cells.length));
  return fullest(named) ?? fullest([...Array(width).keys()]) ?? named[0] ?? -1;
}

function placesNamed({ names }: Column, header: readonly string[]): number[] {
  const keys = header.map(headingKey);
  return names.flatMap((name) => {
    const place = header.includes(name) ? header.indexOf(name) : keys.indexOf(headingKey(name));
    return place >= 0 ? place : [];
  });
}

function namings({ cells }: GridRow, columns: readonly Column[]): number {
  const short = cells.filter((cell) => cell.length <= 200);
  return columns.filter((column) => placesNamed(column, short).length > 0).length;
}

function valuesAt(place: number, { holds }: Column, rows: readonly GridRow[]): number {
  if (!holds) return 0;
  return rows.filter(({ cells, links }) => [cells[place], links?.[place]].some((text) => text && holds(text)))
    .length;
}

function hasValue(row: GridRow, columns: readonly Column[]): boolean {
  return columns.some((column) => row.cells.some((_, place) => valuesAt(place, column, [row]) > 0));
}

/** A title merged across the table is one cell, however many it fills. */
function widthOf({ cells }: GridRow): number {
  return new Set(cells.filter(Boolean)).size;
}

function isRowWide(row: GridRow): boolean {
  return widthOf(row) > 1;
}

function wordsOf(text: string): string[] {
  return nameKey(text).split(" ").map(headingKey);
}
