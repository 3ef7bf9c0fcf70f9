/** One table from the sheets that hold its rows. */
import type { SourcedReading } from "../../transforms/records/readings.ts";
import { placeOfHeading } from "../../transforms/tables/cells.ts";
import type { Column } from "../../transforms/tables/layout.ts";
import { rowReader, type Sheet, type TableOptions, type TableRow } from "../../transforms/tables/rows.ts";
import { chooseSheets, type SheetLeftOut } from "../../transforms/tables/sheets.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { aboutFile } from "../files/files.ts";
import type { Grid } from "./grid.ts";

export type { TableOptions };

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

const ROWS_KEPT = 250_000;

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
    const sheet: Sheet<Name> = {
      name: grid.name,
      header: layout.header,
      headings: headings as Sheet<Name>["headings"],
    };
    const source = chosen.length > 1 ? `${path}[${grid.name}]` : path;
    const order = index === 0 ? undefined : header.map((heading) => placeOfHeading(layout.header, heading));
    return {
      grid,
      sheet,
      read: rowReader({ source, isDelimited: grid.isDelimited, sheet, layout, columns, order, ...options }),
    };
  });
  const sheets = parts.map(({ sheet }) => sheet);
  const used = distinct(sheets.flatMap(({ headings }) => Object.values<string | undefined>(headings)));
  async function* rows(): AsyncGenerator<SourcedReading<TableRow<Name>>[]> {
    try {
      for (const { grid, read } of parts) for await (const batch of grid.rows()) yield read(batch);
    } catch (error) {
      await aboutFile(path, () => Promise.reject(error));
    }
  }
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
    rows: grids.every(({ isSmall }) => isSmall) ? keptOnceRead(rows) : rows,
  };
}

/** An import reads its table two or three times. Most tables are short enough to be parsed only once. */
function keptOnceRead<Row>(rows: () => AsyncIterable<Row[]>): () => AsyncIterable<Row[]> {
  let kept: Row[][] | undefined;
  return async function* (): AsyncGenerator<Row[]> {
    if (kept) return yield* kept;
    let batches: Row[][] = [];
    let count = 0;
    for await (const batch of rows()) {
      count += batch.length;
      batches = count <= ROWS_KEPT ? [...batches, batch] : [];
      yield batch;
    }
    if (count <= ROWS_KEPT) kept = batches;
  };
}
