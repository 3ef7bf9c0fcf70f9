/** JSON Lines, or a list in JSON, as a grid whose header is every field that any record has. */
import type { GridRow } from "../../transforms/tables/layout.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { parseLines } from "../files/json-lines.ts";
import { type Grid, ROWS_SAMPLED } from "./grid.ts";

interface Numbered {
  line: number;
  value: unknown;
}

const BYTES_IN_BATCH = 1024 * 1024;
const MAX_FIELDS = 1000;

/** The lines of a list count its records. */
export async function jsonGrid(bytes: Buffer, isLines: boolean): Promise<Grid> {
  const lines = isLines ? bytes : await listAsLines(bytes);
  const fields = new Set<string>();
  const first: Numbered[] = [];
  for (const batch of linesIn(lines)) {
    first.push(...batch.slice(0, ROWS_SAMPLED - first.length));
    for (const { value } of batch) for (const field of Object.keys(fieldsOf(value))) fields.add(field);
    if (fields.size > MAX_FIELDS)
      throw new SiglegError("BAD_INPUT", "its records have too many fields for a table");
  }
  const header: GridRow = { line: 0, cells: [...fields] };
  const rowOf = ({ line, value }: Numbered): GridRow => {
    const record = fieldsOf(value);
    return { line, cells: header.cells.map((field) => cellOf(record[field])) };
  };
  return {
    firstRows: [header, ...first.map(rowOf)],
    async *rows(): AsyncGenerator<GridRow[]> {
      for (const batch of linesIn(lines)) yield batch.map(rowOf);
    },
  };
}

function* linesIn(bytes: Buffer): Generator<Numbered[]> {
  for (let start = 0, firstLine = 1; start < bytes.length; ) {
    const end = bytes.indexOf("\n", start + BYTES_IN_BATCH) + 1 || bytes.length;
    const piece = bytes.subarray(start, end);
    yield parseLines(piece, firstLine).map(({ line, value, problem }) => {
      if (problem) throw new SiglegError("BAD_INPUT", `line ${line}: ${problem}`);
      return { line, value };
    });
    for (let at = piece.indexOf("\n"); at >= 0; at = piece.indexOf("\n", at + 1)) firstLine++;
    start = end;
  }
}

/** A table is read several times over, and lines are far quicker to parse than a list. */
async function listAsLines(bytes: Buffer): Promise<Buffer> {
  const { recordsIn } = await import("./json-list.ts");
  const pieces: Buffer[] = [];
  let piece = "";
  for await (const value of recordsIn(bytes)) {
    piece += `${JSON.stringify(value)}\n`;
    if (piece.length < BYTES_IN_BATCH) continue;
    pieces.push(Buffer.from(piece));
    piece = "";
  }
  return Buffer.concat([...pieces, Buffer.from(piece)]);
}

/** A bare value is an id. */
function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : { id: value };
}

function cellOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(cellOf).join("; ");
  return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
}
