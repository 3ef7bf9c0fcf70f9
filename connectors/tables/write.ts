/** Writes rows as CSV, JSON Lines or Parquet, a batch at a time. The same rows always give the same bytes. */
import { closeSync, fsyncSync, openSync, writeFileSync } from "node:fs";
import { csvFormatValue } from "d3-dsv";
import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import type { Field } from "../../transforms/records/fields.ts";
import { replaceFile } from "../files/files.ts";
import { stopIfAborted } from "../signals.ts";

export type { Field };

export const TABLE_FORMATS = ["csv", "jsonl", "parquet"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

export interface TableWriter {
  /** JSON Lines takes each row whole; the flat formats take only its fields. */
  write(rows: readonly object[]): void;
  close(): void;
}

export type RowBatches = Iterable<readonly object[]> | AsyncIterable<readonly object[]>;

export interface TableFileOptions {
  /** Excel needs a byte-order mark to read CSV as UTF-8; R is better off without. */
  forExcel?: boolean;
  signal?: AbortSignal;
}

type Cell = string | number | boolean | null;
type Put = (data: string | Uint8Array) => void;

/** Rows come in small batches, which the garbage collector frees cheaply, but Parquet packs better in large groups. */
export const ROWS_PER_BATCH = 250;
const BATCHES_PER_ROW_GROUP = 16;

const PARQUET_TYPES: Readonly<Record<Field["type"], Omit<SchemaElement, "name">>> = {
  string: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  object: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  integer: { type: "INT32" },
  number: { type: "DOUBLE" },
  boolean: { type: "BOOLEAN" },
  date: { type: "INT32", converted_type: "DATE" },
};
const STARTS_AS_FORMULA = /^[=+\-@\t\r＝＋－＠]/;
const BYTE_ORDER_MARK = "\ufeff";

/** The file appears whole or not at all. Gives the number of rows. */
export async function writeTableFile(
  path: string,
  format: TableFormat,
  fields: readonly Field[],
  batches: RowBatches,
  options: TableFileOptions = {},
): Promise<number> {
  let rows = 0;
  await replaceFile(path, async (temporary) => {
    rows = await writeAll([tableWriter(temporary, format, fields, options)], batches, options.signal);
  });
  return rows;
}

/** Gives every batch to every writer, and closes them. */
export async function writeAll(
  writers: readonly TableWriter[],
  batches: RowBatches,
  signal?: AbortSignal,
): Promise<number> {
  let rows = 0;
  try {
    for await (const batch of batches) {
      for (const writer of writers) writer.write(batch);
      rows += batch.length;
      await stopIfAborted(signal);
    }
  } finally {
    for (const writer of writers) writer.close();
  }
  return rows;
}

export function tableWriter(
  path: string,
  format: TableFormat,
  fields: readonly Field[],
  { forExcel = false }: TableFileOptions = {},
): TableWriter {
  const descriptor = openSync(path, "w");
  const put: Put = (data) => writeFileSync(descriptor, data);
  if (format === "csv" && forExcel) put(BYTE_ORDER_MARK);
  const writer = { csv: csvWriter, jsonl: jsonLinesWriter, parquet: parquetWriter }[format](put, fields);
  return {
    write: writer.write,
    close(): void {
      try {
        writer.close();
        fsyncSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
    },
  };
}

function jsonLinesWriter(put: Put): TableWriter {
  // Some readers of lines also split at the Unicode separators, which JSON leaves as they are.
  const escaped = (separator: string): string =>
    `\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const line = (row: object): string => `${JSON.stringify(row).replace(/[\u0085\u2028\u2029]/g, escaped)}\n`;
  return { write: (rows) => put(rows.map(line).join("")), close: () => undefined };
}

function csvWriter(put: Put, fields: readonly Field[]): TableWriter {
  const line = (row: object): string => {
    let text = spelt(cellOf(row, fields[0]));
    for (let place = 1; place < fields.length; place++) text += `,${spelt(cellOf(row, fields[place]))}`;
    return `${text}\n`;
  };
  put(`${fields.map(({ name }) => spelt(name)).join(",")}\n`);
  return { write: (rows) => put(rows.map(line).join("")), close: () => undefined };
}

/** An apostrophe keeps a spreadsheet from taking text for a formula. */
function spelt(cell: Cell): string {
  if (typeof cell === "string") return csvFormatValue(STARTS_AS_FORMULA.test(cell) ? `'${cell}` : cell);
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  return cell === null ? "" : `${cell}`;
}

function parquetWriter(put: Put, fields: readonly Field[]): TableWriter {
  const bytes = new ByteWriter();
  const schema = fields.map(
    ({ name, type }): SchemaElement => ({ name, repetition_type: "OPTIONAL", ...PARQUET_TYPES[type] }),
  );
  const parquet = new ParquetWriter({
    writer: bytes,
    schema: [{ name: "root", num_children: schema.length }, ...schema],
  });
  const columns = fields.map((): unknown[] => []);
  let batches = 0;
  const drain = (): void => {
    put(new Uint8Array(bytes.buffer, 0, bytes.index));
    bytes.index = 0;
  };
  const writeGroup = (): void => {
    const rowGroupSize = columns[0].length;
    if (rowGroupSize === 0) return;
    parquet.write({
      columnData: fields.map(({ name }, place) => ({ name, data: columns[place].splice(0) })),
      rowGroupSize,
    });
    drain();
  };
  return {
    write(rows: readonly object[]): void {
      for (const [place, field] of fields.entries()) {
        for (const row of rows) {
          const cell = cellOf(row, field);
          columns[place].push(field.type === "date" && cell ? new Date(`${cell}`) : cell);
        }
      }
      if (++batches % BATCHES_PER_ROW_GROUP === 0) writeGroup();
    },
    close(): void {
      writeGroup();
      parquet.finish();
      drain();
    },
  };
}

function cellOf(row: object, { name, type }: Field): Cell {
  const value = (row as Record<string, unknown>)[name] ?? null;
  return type === "object" && value !== null ? JSON.stringify(value) : (value as Cell);
}
