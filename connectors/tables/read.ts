/** The one reader of tables: CSV with any usual separator, TSV and XLSX as people really save them, JSON and Parquet. */

import type { Reading, SourcedReading } from "../../transforms/records/readings.ts";
import type { Column } from "../../transforms/tables/layout.ts";
import { excerptOf, type TableOptions, type TableRow } from "../../transforms/tables/rows.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { aboutFile, readWithin } from "../files/files.ts";
import type { Batch, LocalIo, Source } from "../source.ts";
import { delimitedGrid } from "./delimited.ts";
import { type OpenTable, type TableHeader, tableOf } from "./table.ts";

export type { Column, OpenTable, TableHeader, TableOptions, TableRow };

export interface Table<Name extends string> extends TableHeader<Name> {
  rows: TableRow<Name>[];
}

/** Finds the sheets, the header and the columns. The rows are parsed only as they are asked for. */
export function openTable<Name extends string>(
  path: string,
  columns: Record<Name, Column>,
  options: TableOptions = {},
): Promise<OpenTable<Name>> {
  if (/\.parquet$/i.test(path))
    return import("./parquet.ts").then(({ openParquet }) =>
      openParquet(path, columns, { everyColumn: true, ...options }),
    );
  return aboutFile(path, async () => {
    if (/\.(?:xls|ods|numbers)$/i.test(path))
      throw new SiglegError("BAD_INPUT", "save it as .xlsx or .csv first");
    const stored = readWithin(path, "a table");
    const bytes = /\.gz$/i.test(path)
      ? (await import("../files/unpack.ts")).gunzipped(stored, "a table")
      : stored;
    const json = /\.(json|jsonl|ndjson)(?:\.gz)?$/i.exec(path)?.[1].toLowerCase();
    if (json) {
      const { jsonGrid } = await import("./json-records.ts");
      return tableOf(path, [await jsonGrid(bytes, json !== "json")], columns, options);
    }
    if (!/\.xls[xm]$/i.test(path)) return tableOf(path, [await delimitedGrid(bytes)], columns, options);
    const { grids, hiddenSheets } = await (await import("./workbook.ts")).workbookOf(bytes);
    const table = tableOf(path, grids, columns, options);
    table.sheetsLeftOut.push(...hiddenSheets.map((name) => ({ name, reason: "it is hidden" })));
    return table;
  });
}

/** A table as a source with one reading for each row. It can be read more than once. */
export function tableSource<Name extends string, Item>(
  table: OpenTable<Name>,
  readRow: (row: TableRow<Name>) => Reading<Item> | Promise<Reading<Item>>,
): Source<Item, never, LocalIo> {
  return {
    name: table.path,
    async *read(_: undefined, { signal }: LocalIo): AsyncGenerator<Batch<Item>> {
      let count = 0;
      for await (const rows of table.rows()) {
        signal?.throwIfAborted();
        const readings: SourcedReading<Item>[] = [];
        for (const row of rows) {
          if (row.status !== "read") {
            readings.push(row);
            continue;
          }
          const { source, line, record } = row;
          const pending = readRow(record);
          const reading = pending instanceof Promise ? await pending : pending;
          if (reading.status === "read")
            readings.push({ status: "read", record: reading.record, source, line });
          else if (reading.status === "skipped") readings.push({ ...reading, source, line });
          else readings.push({ excerpt: excerptOf(record.all), ...reading, source, line });
        }
        count += readings.length;
        yield { readings };
      }
      if (count === 0) requireRows(table.path, []);
    },
  };
}

/** A small table, whole. A row that cannot be read is an error. */
export async function readTable<Name extends string>(
  path: string,
  columns: Record<Name, Column>,
  options: TableOptions = {},
): Promise<Table<Name>> {
  const table = await openTable(path, columns, options);
  const rows: TableRow<Name>[] = [];
  for await (const readings of table.rows()) {
    for (const reading of readings) {
      if (reading.status === "read") rows.push(reading.record);
      if (reading.status === "failed")
        throw new SiglegError("BAD_INPUT", `${reading.source}, line ${reading.line}: ${reading.reason}`);
    }
  }
  return { ...table, rows };
}

export function requireRows(path: string, rows: readonly unknown[]): void {
  if (rows.length === 0) throw new SiglegError("BAD_INPUT", `${path}: it has a header but no rows`);
}

/** Which sheets of a workbook were read, and why any other was not. Nothing for a file of one sheet. */
export function sheetsNote({ path, sheets, sheetsLeftOut }: TableHeader<string>): string | undefined {
  if (sheets.length + sheetsLeftOut.length < 2) return undefined;
  const read = sheets.map(({ name }) => `"${name}"`).join(", ");
  const others = sheetsLeftOut.map(({ name, reason }) => ` Left out "${name}": ${reason}.`);
  return `${path}: read the ${sheets.length === 1 ? "sheet" : "sheets"} ${read}.${others.join("")}`;
}
