/** A table of items by raters. */

import { candidateIds } from "../../transforms/records/identity.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { parseNumber } from "../../transforms/values/numbers.ts";
import { INSTRUMENT_COLUMN } from "./columns.ts";
import { readTable } from "./read.ts";

export interface RatingTable {
  raters: string[];
  /** Headings that were taken for neither a rater nor the id. */
  ignored: string[];
  /** Null without an id column. */
  ids: string[] | null;
  /** Null is a gap. */
  ratings: (number | null)[][];
}

const ID_HEADINGS: readonly string[] = [
  ...INSTRUMENT_COLUMN.names,
  "item",
  "item id",
  "unit",
  "case",
  "subject",
];
const NOT_A_RATER =
  /^(?:title|name|link|url|year|date|comments?|notes?|row|index|no\.?|#|total|mean|average|unnamed: 0)?$/i;
const MAX_RATERS = 50;
const LONGEST_SCALE = 11;

export async function readRatings(path: string): Promise<RatingTable> {
  const { rows, header, headings } = await readTable(path, {
    id: { names: ID_HEADINGS },
    instrument: { names: ["instrument"], holds: (cell) => candidateIds(cell).length > 0 },
    rating: { names: ["rater 1"], holds: (cell) => parseNumber(cell) !== undefined },
  });
  const idHeading = headings.instrument ?? headings.id;
  const isRater = (heading: string, place: number): boolean => {
    const numbers = rows.flatMap(({ all }) => parseNumber(all[place] ?? "") ?? []);
    const countsRows =
      numbers.length > LONGEST_SCALE && numbers.every((number, i) => number === numbers[0] + i);
    return numbers.length > 0 && !countsRows && heading !== headings.id && !NOT_A_RATER.test(heading);
  };
  const places = header.flatMap((heading, place) => (isRater(heading, place) ? place : []));
  if (places.length < 2 || places.length > MAX_RATERS)
    throw new Error(
      `${path}: it has ratings under ${places.length} headings. Give a column to each of 2 to ${MAX_RATERS} raters`,
    );
  const raters = places.map((place) => header[place]);
  if (distinct(raters).length < raters.length) throw new Error(`${path}: two raters have the same heading`);
  const rated = rows.filter(({ all }) => places.some((place) => all[place]));
  const ratings = rated.map(({ line, all }) =>
    places.map((place): number | null => {
      const rating = all[place] ? parseNumber(all[place]) : null;
      if (rating === undefined)
        throw new Error(`${path}, line ${line}: "${all[place]}" under "${header[place]}" is not a number`);
      return rating;
    }),
  );
  return {
    raters,
    ignored: header.filter((heading) => heading && heading !== idHeading && !raters.includes(heading)),
    ids: idHeading ? rated.map(({ all }) => all[header.indexOf(idHeading)] ?? "") : null,
    ratings,
  };
}
