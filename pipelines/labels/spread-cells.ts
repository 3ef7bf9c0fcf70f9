/** Instruments and raters that a table spreads over several columns, or gives under an unusual heading. */
import type { TableRow } from "../../connectors/tables/read.ts";
import { isRaterHeading } from "../../transforms/firms/rater-cells.ts";
import { headingKey } from "../../transforms/tables/cells.ts";
import type { ColumnValues } from "../../transforms/tables/label-column.ts";
import { parseVerdict } from "../../transforms/tables/verdicts.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { parseNumber } from "../../transforms/values/numbers.ts";
import type { PositiveColumn as Name, Survey } from "./survey.ts";

/** Where a table names its raters. */
export interface RaterCells {
  heading?: string;
  of(row: TableRow<Name>): string;
}

/** A row's instruments as one cell: from "Instrument 1" and "Instrument 2", or from "Year" and "SI number". */
export function instrumentCells(header: readonly string[], heading = ""): (row: TableRow<Name>) => string {
  const stemOf = (text: string): string => headingKey(text).replace(/\d+$/, "");
  const stem = stemOf(heading);
  const more = header.flatMap((other, place) =>
    stem && other !== heading && stemOf(other) === stem ? place : [],
  );
  if (more.length > 0)
    return ({ cells, all }) => [cells.id, ...more.map((place) => all[place])].filter(Boolean).join("; ");
  const year = /^si(?:number|no)$/.test(stem)
    ? header.findIndex((other) => /^(?:si)?year$/.test(headingKey(other)))
    : -1;
  if (year < 0) return ({ cells }) => cells.id;
  return ({ cells, all }) => (/^\d+$/.test(cells.id) ? `SI ${all[year]}/${cells.id}` : cells.id);
}

/** Raters beyond the usual column: under headings such as "Firm 2", or wherever columns or sheets name listed firms. */
export function moreRaters(
  headed: RaterCells,
  { sheets }: Survey,
  isListed: (name: string) => boolean,
): (RaterCells & { from: string }) | undefined {
  const namesRaters = ({ heading, values }: ColumnValues): boolean => {
    const written = [...values].filter(Boolean);
    if (!isRaterHeading(heading))
      return !headed.heading && 2 * written.filter(isListed).length > written.length;
    const isRating = (cell: string): boolean => (parseNumber(cell) ?? parseVerdict(cell)) !== undefined;
    // Beside a column of raters, a reviewer is somebody else.
    const isAlike = !headed.heading || /\d|\b(?:other|second|third)\b/i.test(heading);
    return isAlike && written.length > 0 && !written.every(isRating);
  };
  const columns = sheets.flatMap(({ columns }) => columns.filter(namesRaters));
  if (columns.length > 0) {
    const places = distinct(columns.map(({ place }) => place));
    const headings = distinct([headed.heading ?? [], columns.map(({ heading }) => heading)].flat());
    return {
      heading: headings[0],
      from: headings.map((heading) => `"${heading}"`).join(", "),
      of: ({ cells, all }) => [cells.rater, ...places.map((place) => all[place])].filter(Boolean).join("; "),
    };
  }
  if (headed.heading || sheets.length < 2 || !sheets.some(({ name = "" }) => isListed(name)))
    return undefined;
  return { heading: "sheet", from: "the sheets' names", of: ({ sheet }) => sheet.name ?? "" };
}
