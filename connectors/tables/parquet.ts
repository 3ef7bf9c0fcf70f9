/** A Parquet file as a table of text cells, read a part of a row group at a time. */
import {
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { placeOfHeading } from "../../transforms/tables/cells.ts";
import type { Column, GridRow } from "../../transforms/tables/layout.ts";
import { grouped } from "../../transforms/text/text.ts";
import { LimitError, requireExpansion, requireSize } from "../../transforms/values/limits.ts";
import { aboutFile, damaged } from "../files/files.ts";
import { ROWS_SAMPLED } from "./grid.ts";
import { type OpenTable, type TableOptions, tableOf } from "./table.ts";

const ROWS_IN_BATCH = 5000;
const CELLS_AT_ONCE = 1_000_000;
/** Repeated values pack into next to nothing, so the size in bytes does not bound this. */
const MAX_CELLS_IN_GROUP = 20_000_000;

/** By default only the columns that go by one of the names looked for are decoded. The cells of the others are empty. */
export function openParquet<Name extends string>(
  path: string,
  columns: Record<Name, Column>,
  options: TableOptions = {},
): Promise<OpenTable<Name>> {
  return aboutFile(path, async () => {
    const file = await asyncBufferFromFile(path);
    const metadata = await parquetMetadataAsync(file).catch(notParquet);
    const header = parquetSchema(metadata).children.map(({ element }) => element.name);
    const names = Object.values<Column>(columns).flatMap((column) => column.names);
    const decoded = header.filter(
      (_, place) => options.everyColumn || names.some((name) => placeOfHeading(header, name) === place),
    );
    requireGroupsWithin(metadata, decoded, file.byteLength);

    const headerRow: GridRow = { line: 1, cells: header };
    const read = (rowStart: number, rowEnd: number): Promise<Record<string, unknown>[]> =>
      parquetReadObjects({ file, metadata, compressors, columns: decoded, rowStart, rowEnd }).catch(
        notParquet,
      );
    // Lines are numbered as in a spreadsheet, where the header is the first.
    const gridRows = (rows: readonly Record<string, unknown>[], rowStart: number): GridRow[] =>
      rows.map((row, index) => ({
        line: rowStart + index + 2,
        cells: header.map((name) => cellOf(row[name])),
      }));
    async function* rows(): AsyncGenerator<GridRow[]> {
      yield [headerRow];
      for (const [start, end] of partsOf(metadata, Math.ceil(CELLS_AT_ONCE / decoded.length))) {
        const part = await read(start, end);
        for (let at = 0; at < part.length; at += ROWS_IN_BATCH)
          yield gridRows(part.slice(at, at + ROWS_IN_BATCH), start + at);
      }
    }
    const first = await read(0, Math.min(ROWS_SAMPLED, Number(metadata.num_rows)));
    return tableOf(path, [{ firstRows: [headerRow, ...gridRows(first, 0)], rows }], columns, options);
  });
}

/** Stretches of rows, none of which crosses from one row group into the next. */
function* partsOf({ row_groups }: FileMetaData, mostRows: number): Generator<[start: number, end: number]> {
  let groupStart = 0;
  for (const { num_rows } of row_groups) {
    const groupEnd = groupStart + Number(num_rows);
    for (let start = groupStart; start < groupEnd; start += mostRows)
      yield [start, Math.min(start + mostRows, groupEnd)];
    groupStart = groupEnd;
  }
}

function requireGroupsWithin(
  { row_groups }: FileMetaData,
  decoded: readonly string[],
  fileBytes: number,
): void {
  for (const group of row_groups) {
    let [bytes, cells] = [0, 0];
    for (const { meta_data: column } of group.columns) {
      if (!column || !decoded.includes(column.path_in_schema[0])) continue;
      bytes += Number(column.total_uncompressed_size);
      cells += Number(column.num_values);
    }
    if (cells > MAX_CELLS_IN_GROUP)
      throw new LimitError(
        `a row group has more than the limit of ${grouped(MAX_CELLS_IN_GROUP)} cells. Save it with smaller row groups`,
      );
    requireSize("a table", bytes);
    requireExpansion(fileBytes, bytes);
  }
}

function cellOf(value: unknown): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "";
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return value.map(cellOf).join("; ");
  if (typeof value !== "object") return String(value);
  return JSON.stringify(value, (_, item) => (typeof item === "bigint" ? Number(item) : item));
}

function notParquet(cause: unknown): never {
  throw damaged("Parquet", cause);
}
