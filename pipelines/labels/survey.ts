/** What only the whole of each column of a table of positives can show. */
import type { OpenTable, TableRow } from "../../connectors/tables/read.ts";
import { placeOfHeading } from "../../transforms/tables/cells.ts";
import { VALUES_KEPT } from "../../transforms/tables/label-column.ts";
import type { SheetValues } from "../../transforms/tables/row-filter.ts";
import type { Sheet } from "../../transforms/tables/rows.ts";
import { senseOfList } from "../../transforms/tables/verdicts.ts";

export type PositiveColumn = "id" | "rater" | "date";

export interface Survey {
  /** The table's header, with "column 3" for a column that has no heading. */
  header: string[];
  sheets: SheetValues[];
  raterCells: Set<string>;
  /** How many rows have each. */
  dates: Map<string, number>;
}

interface OpenSheet extends SheetValues {
  columns: { heading: string; place: number; values: Set<string> }[];
}

export const DISTINCT_CELLS_KEPT = 100_000;
const SHORT_WORDS = /^\D{1,30}$/;

export async function surveyOf(
  table: OpenTable<PositiveColumn>,
  instrumentsOf: (row: TableRow<PositiveColumn>) => string,
  raterCellOf: (row: TableRow<PositiveColumn>) => string,
  signal: AbortSignal | undefined,
): Promise<Survey> {
  const width = Math.max(table.header.length, ...table.firstRows.map(({ all }) => all.length));
  const header = Array.from({ length: width }, (_, place) => table.header[place] || `column ${place + 1}`);
  const sheets = new Map(table.sheets.map((sheet) => [sheet, openSheet(table, header, sheet)]));
  const raterCells = new Set<string>();
  const dates = new Map<string, number>();
  for await (const readings of table.rows()) {
    signal?.throwIfAborted();
    for (const reading of readings) {
      if (reading.status !== "read" || !instrumentsOf(reading.record)) continue;
      const { cells, all } = reading.record;
      const sheet = sheets.get(reading.record.sheet) as OpenSheet;
      if (isAgainst(cells.id)) sheet.headingAgainst = cells.id;
      for (const { place, values } of sheet.columns)
        if (values.size < VALUES_KEPT) values.add(all[place] ?? "");
      if (raterCells.size < DISTINCT_CELLS_KEPT) raterCells.add(raterCellOf(reading.record));
      if (dates.size < DISTINCT_CELLS_KEPT) dates.set(cells.date, (dates.get(cells.date) ?? 0) + 1);
    }
  }
  for (const sheet of sheets.values()) sheet.columns = sheet.columns.filter(({ values }) => values.size > 0);
  return { header, sheets: [...sheets.values()], raterCells, dates };
}

function openSheet(
  table: OpenTable<PositiveColumn>,
  header: readonly string[],
  { name, header: own, headings }: Sheet<PositiveColumn>,
): OpenSheet {
  const used = Object.values(headings);
  const unused = own.filter((heading) => heading && !used.includes(heading));
  // A first column without a heading numbers the rows, and a table without a header has only its instruments.
  const isUnheaded = (place: number): boolean => place > 0 && own.length > 0 && !table.header[place];
  const isUnused = (heading: string, place: number): boolean =>
    isUnheaded(place) || placeOfHeading(unused, heading) >= 0;
  return {
    name,
    columns: header.flatMap((heading, place) =>
      isUnused(heading, place) ? { heading, place, values: new Set<string>() } : [],
    ),
    headingAgainst: headings.id && isAgainst(headings.id) ? headings.id : undefined,
  };
}

function isAgainst(text: string): boolean {
  return SHORT_WORDS.test(text) && !/^no\.?$/i.test(text) && senseOfList(text) === "against";
}
