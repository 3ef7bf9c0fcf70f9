/** Writes rows as CSV, JSON Lines or Parquet, a batch at a time. The same rows always give the same bytes. */
import { closeSync, fsyncSync, openSync, writeFileSync } from "node:fs";
import { stringify } from "csv-stringify/sync";
import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";

/** As in a Frictionless Table Schema. An `object` is JSON text in the flat formats. */
export interface Field {
  name: string;
  type: "string" | "integer" | "number" | "boolean" | "date" | "object";
  description: string;
}

export const TABLE_FORMATS = ["csv", "jsonl", "parquet"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

export interface TableWriter {
  /** JSON Lines takes each row whole; the flat formats take only its fields. */
  write(rows: readonly object[]): void;
  close(): void;
}

type Cell = string | number | boolean | null;

const PARQUET_TYPES: Readonly<Record<Field["type"], Omit<SchemaElement, "name">>> = {
  string: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  object: { type: "BYTE_ARRAY", converted_type: "UTF8" },
  integer: { type: "INT32" },
  number: { type: "DOUBLE" },
  boolean: { type: "BOOLEAN" },
  date: { type: "INT32", converted_type: "DATE" },
};
const BYTE_ORDER_MARK = "\ufeff";

/** Excel needs `forExcel`, a byte-order mark, to read CSV as UTF-8; R is better off without. */
export function openTable(
  path: string,
  format: TableFormat,
  fields: readonly Field[],
  { forExcel = false }: { forExcel?: boolean } = {},
): TableWriter {
  const descriptor = openSync(path, "w");
  const put = (data: string | Uint8Array): void => writeFileSync(descriptor, data);
  const close = (): void => {
    fsyncSync(descriptor);
    closeSync(descriptor);
  };
  if (format === "jsonl") return { write: (rows) => put(rows.map(jsonLine).join("")), close };
  if (format === "csv") {
    const csv = (lines: Cell[][]): string =>
      stringify(lines, { escape_formulas: true, cast: { boolean: (is) => (is ? "TRUE" : "FALSE") } });
    put((forExcel ? BYTE_ORDER_MARK : "") + csv([fields.map(({ name }) => name)]));
    return { write: (rows) => put(csv(rows.map((row) => fields.map((field) => cellOf(row, field))))), close };
  }

  const bytes = new ByteWriter();
  const flush = (): void => {
    put(new Uint8Array(bytes.buffer, 0, bytes.index));
    bytes.index = 0;
  };
  const columns = fields.map(
    ({ name, type }): SchemaElement => ({ name, repetition_type: "OPTIONAL", ...PARQUET_TYPES[type] }),
  );
  const parquet = new ParquetWriter({
    writer: bytes,
    schema: [{ name: "root", num_children: columns.length }, ...columns],
  });
  return {
    write(rows: readonly object[]): void {
      if (rows.length === 0) return;
      const dataOf = (field: Field): unknown[] =>
        rows
          .map((row) => cellOf(row, field))
          .map((cell) => (field.type === "date" && cell ? new Date(`${cell}`) : cell));
      parquet.write({
        columnData: fields.map((field) => ({ name: field.name, data: dataOf(field) })),
        rowGroupSize: rows.length,
      });
      flush();
    },
    close(): void {
      parquet.finish();
      flush();
      close();
    },
  };
}

/** Some readers of lines also split at the Unicode separators, which JSON leaves as they are. */
function jsonLine(row: object): string {
  return `${JSON.stringify(row).replace(/[\u0085\u2028\u2029]/g, (separator) => `\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`;
}

function cellOf(row: object, { name, type }: Field): Cell {
  const value = (row as Record<string, unknown>)[name] ?? null;
  return type === "object" && value !== null ? JSON.stringify(value) : (value as Cell);
}
