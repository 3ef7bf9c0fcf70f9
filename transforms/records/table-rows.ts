/** From the cells of a table's row to a row of a corpus. */
import { cleanCell } from "../tables/cells.ts";
import { type DateOrder, parseDate } from "../values/dates.ts";
import { messageOf, SiglegError } from "../values/errors.ts";
import { featureColumn, textColumn } from "./corpus-columns.ts";
import { type FeatureKind, readFeature } from "./feature-columns.ts";
import { readRow, yesOrNo } from "./json-rows.ts";
import type { Reading } from "./readings.ts";
import type { SourceRecord } from "./records.ts";

/** What is known of the whole table. */
export interface TableShape {
  /** Of each column that was found, by the names that `columnsToFind` gives. */
  headings: Partial<Record<string, string>>;
  /** How many columns of text the user named. */
  texts: number;
  features: readonly { given: string; kind: FeatureKind }[];
  dateOrder?: DateOrder;
}

type Cells = Readonly<Partial<Record<string, string>>>;

const LONGEST_BLANK = 10;
const YEAR_OR_MONTH = /^(\d{4})(?:\.0+|-\d\d)?$/;
const ROUNDED_NUMBER = /^\d(?:[.,]\d+)?E\+\d+$/i;

export function readTableRow(
  cells: Cells,
  link: string | undefined,
  shape: TableShape,
): Reading<SourceRecord> {
  const { headings } = shape;
  const value = (column: string): string => cleanCell(cells[column] ?? "");
  try {
    const id = value("id");
    if (Object.keys(cells).every((column) => column === "id" || value(column) === ""))
      return { status: "skipped", reason: id === "" ? "it holds no values" : "it holds nothing but an id" };
    if (id === "") throw badCell(`"${headings.id}" is empty`);
    if (ROUNDED_NUMBER.test(id))
      throw badCell(`"${headings.id}" is ${id}: a spreadsheet has rounded it. Save that column as text`);
    const features = { ...featuresAsJson(value("features")) };
    for (const { given, kind } of shape.features) {
      const [heading = given, cell] = [headings[featureColumn(given)], value(featureColumn(given))];
      if (cell !== "") features[heading] = readFeature(heading, kind, cell);
    }
    const { date, year } = dateIn(value("date"), shape);
    const row = {
      id,
      date,
      year: value("year") || year,
      title: value("title"),
      text: textIn(cells, shape.texts),
      link: link ?? value("link"),
      positive: yesOrNo(value("positive"), headings.positive ?? "positive"),
      features,
    };
    return readRow(row, "corpus");
  } catch (error) {
    return { status: "failed", reason: messageOf(error) };
  }
}

/** True where 01/02/2024 might be either of two days. */
export function isAmbiguousDate(cell: string): boolean {
  return parseDate(cell) === undefined && parseDate(cell, "day-first") !== undefined;
}

function dateIn(cell: string, { headings, dateOrder }: TableShape): { date?: string; year?: string } {
  if (cell === "") return {};
  const date = parseDate(cell.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3"), dateOrder);
  if (date) return { date };
  const year = isAmbiguousDate(cell) ? /\d{4}/.exec(cell)?.[0] : YEAR_OR_MONTH.exec(cell)?.[1];
  if (year) return { year };
  throw badCell(`"${headings.date}" is "${cell}", which is no day or year; write it as YYYY-MM-DD`);
}

function textIn(cells: Cells, count: number): string | undefined {
  const columns = count === 0 ? ["text"] : Array.from({ length: count }, (_, place) => textColumn(place));
  const texts = columns
    .map((column) => cells[column]?.trim() ?? "")
    .filter((text) => text.length > LONGEST_BLANK || cleanCell(text) !== "");
  return texts.length > 0 ? texts.join("\n").replaceAll("\r\n", "\n") : undefined;
}

function featuresAsJson(cell: string): Record<string, unknown> {
  try {
    if (cell === "") return {};
    if (cell.startsWith("{")) return JSON.parse(cell);
  } catch {
    // Refused below, as any other text is.
  }
  throw badCell('"features" is not a JSON object. To learn from the column as it is, name it with --feature');
}

function badCell(reason: string): Error {
  return new SiglegError("BAD_INPUT", reason);
}
