/** Ratings of items by raters: wide, with a column for each rater, or long, with a row for each rating. */

import { candidateIds } from "../../transforms/records/identity.ts";
import { nameKey } from "../../transforms/text/text.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { parseNumber } from "../../transforms/values/numbers.ts";
import { INSTRUMENT_COLUMN } from "./columns.ts";
import { type Column, readTable, type Table, type TableRow } from "./read.ts";

export interface RatingTable {
  raters: string[];
  /** Headings that were taken for neither ratings, a rater nor the id. */
  ignored: string[];
  /** Null without an id column. */
  ids: string[] | null;
  /** Null is a gap. */
  ratings: (number | null)[][];
}

type Name = "id" | "instrument" | "rater" | "rating";

const COLUMNS: Record<Name, Column> = {
  id: { names: [...INSTRUMENT_COLUMN.names, "item", "item id", "unit", "case", "subject"] },
  instrument: { names: ["instrument"], holds: (cell) => candidateIds(cell).length > 0 },
  rater: {
    names: ["rater", "rater id", "rater name", "coder", "expert", "annotator", "judge", "respondent"],
  },
  rating: { names: ["rating", "score", "grade", "importance", "answer", "response", "value"] },
};
/** The scale of appendix I.2, which also prints the lowest without its "at". */
const WORDED_SCALE: ReadonlyMap<string, number> = new Map([
  ["not at all important", 1],
  ["not all important", 1],
  ["slightly important", 2],
  ["moderately important", 3],
  ["important", 4],
  ["very important", 5],
  ["extremely important", 6],
]);
const NOT_A_RATER =
  /^(?:title|name|link|url|year|date|comments?|notes?|row|index|no\.?|#|total|mean|average|unnamed: 0)?$/i;
const MAX_RATERS = 50;
const LONGEST_SCALE = 11;

export async function readRatings(path: string): Promise<RatingTable> {
  const table = await readTable(path, COLUMNS);
  const ratings = table.headings.rater ? longRatings(table) : wideRatings(table);
  const { length } = ratings.raters;
  if (length < 2 || length > MAX_RATERS)
    throw problem(
      table,
      `it has ratings by ${length} raters. Give 2 to ${MAX_RATERS}: a column for each, or the columns id, rater and rating`,
    );
  return ratings;
}

function wideRatings(table: Table<Name>): RatingTable {
  const { rows, header, headings } = table;
  const idHeading = headings.instrument ?? headings.id;
  const places = ratingPlaces(table);
  const raters = places.map((place) => header[place]);
  if (
    header.length === 0 ||
    (!idHeading && raters.length > 0 && raters.every((rater) => parseRating(rater) !== undefined))
  )
    throw problem(table, 'it has no header row. Add one that names each rater, as in "rater 1"');
  if (distinct(raters).length < raters.length) throw problem(table, "two raters have the same heading");
  const rated = rows.filter(({ all }) => places.some((place) => all[place]));
  return {
    raters,
    ignored: header.filter((heading) => heading && heading !== idHeading && !raters.includes(heading)),
    ids: idHeading ? rated.map(idOf) : null,
    ratings: rated.map((row) => places.map((place) => ratingAt(table, row, place))),
  };
}

function longRatings(table: Table<Name>): RatingTable {
  const { rows, header, headings } = table;
  const idHeading = headings.instrument ?? headings.id;
  const places = headings.rating ? [header.indexOf(headings.rating)] : ratingPlaces(table);
  if (!idHeading || places.length !== 1)
    throw problem(
      table,
      `beside "${headings.rater}" it needs one column headed "id" and one headed "rating"`,
    );
  const [place] = places;
  const rated = rows.filter(({ all }) => all[place]);
  const raters = new Map<string, string>();
  const items = new Map<string, { id: string; byRater: Map<string, number | null> }>();
  for (const row of rated) {
    const [id, rater, rating] = [idOf(row), row.cells.rater, ratingAt(table, row, place)];
    if (!id || !rater) throw problem(table, `the rating has no ${id ? "rater" : "item"}`, row);
    const [itemKey, raterKey] = [candidateIds(id)[0] ?? id, nameKey(rater)];
    const item = items.get(itemKey) ?? { id, byRater: new Map() };
    if ((item.byRater.get(raterKey) ?? rating) !== rating)
      throw problem(table, `${rater} has rated "${id}" differently above`, row);
    item.byRater.set(raterKey, rating);
    items.set(itemKey, item);
    raters.set(raterKey, raters.get(raterKey) ?? rater);
  }
  return {
    raters: [...raters.values()],
    ignored: header.filter(
      (heading) => heading && ![idHeading, headings.rater, header[place]].includes(heading),
    ),
    ids: [...items.values()].map(({ id }) => id),
    ratings: [...items.values()].map(({ byRater }) =>
      [...raters.keys()].map((rater) => byRater.get(rater) ?? null),
    ),
  };
}

/** The columns that hold ratings, and not row numbers, years or the like. */
function ratingPlaces({ rows, header, headings }: Table<Name>): number[] {
  return header.flatMap((heading, place) => {
    const numbers = rows.flatMap(({ all }) => parseRating(all[place] ?? "") ?? []);
    const countsRows =
      numbers.length > LONGEST_SCALE && numbers.every((number, i) => number === numbers[0] + i);
    const isOther = heading === headings.id || heading === headings.rater || NOT_A_RATER.test(heading);
    return numbers.length > 0 && !countsRows && !isOther ? place : [];
  });
}

function idOf({ cells }: TableRow<Name>): string {
  return cells.instrument || cells.id;
}

function ratingAt(table: Table<Name>, row: TableRow<Name>, place: number): number | null {
  const cell = row.all[place];
  const rating = cell ? parseRating(cell) : null;
  if (rating !== undefined) return rating;
  throw problem(
    table,
    `"${cell}" under "${table.header[place]}" is not a number, or a grade such as "Very important"`,
    row,
  );
}

/** A number, a grade in words, or both, as in "5 - Very important". */
function parseRating(cell: string): number | undefined {
  const [, number, words] = /^(?:(\d) )?(.*)$/.exec(nameKey(cell)) ?? [];
  return parseNumber(cell) ?? (number && WORDED_SCALE.has(words) ? Number(number) : WORDED_SCALE.get(words));
}

function problem({ path }: Table<Name>, message: string, row?: TableRow<Name>): SiglegError {
  return new SiglegError("BAD_INPUT", `${path}${row ? `, line ${row.line}` : ""}: ${message}`);
}
