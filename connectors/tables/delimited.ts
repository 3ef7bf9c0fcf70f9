/** CSV with any usual separator, and TSV. */
import { isUtf8 } from "node:buffer";
import { finished } from "node:stream/promises";
import { type Options, Parser } from "csv-parse";
import { parse } from "csv-parse/sync";
import { type GridRow, isComment } from "../../transforms/tables/layout.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { type Grid, isFilled, ROWS_SAMPLED } from "./grid.ts";

const BYTE_ORDER_MARK = Buffer.from("\ufeff");
const SEPARATORS: readonly string[] = ["\t", ";", ",", "|"];
const BYTES_IN_BATCH = 1024 * 1024;
const SMALL_BYTES = 16 * 1024 * 1024;
const LENIENT: Options = {
  trim: true,
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
};

export async function delimitedGrid(stored: Buffer): Promise<Grid> {
  const bytes = await inUtf8(stored);
  if (bytes.subarray(0, 4096).includes(0))
    throw new SiglegError("BAD_INPUT", 'it is not text. Save it as "CSV UTF-8" or as .xlsx');
  const present = SEPARATORS.filter((delimiter) => bytes.includes(delimiter));
  const trials = distinct([SEPARATORS[0], ...present]).map((delimiter) => {
    const records = parse(bytes, { ...LENIENT, delimiter, to: ROWS_SAMPLED, skip_records_with_error: true });
    const firstRows = lineCounter(1)(records);
    return { delimiter, firstRows, agreement: agreementOf(firstRows) };
  });
  const [{ delimiter, firstRows }] = trials.sort((a, b) => b.agreement - a.agreement);
  const width = firstRows.at(-1)?.cells.length ?? 1;
  return {
    isDelimited: true,
    isSmall: bytes.length <= SMALL_BYTES,
    firstRows,
    rows: () => rowsOf(bytes, delimiter, width),
  };
}

/** Most tables need no decoding, and the decoders take long to load. */
async function inUtf8(bytes: Buffer): Promise<Buffer> {
  if (!isUtf8(bytes)) return Buffer.from((await import("../files/decode.ts")).decodeText(bytes));
  return BYTE_ORDER_MARK.equals(bytes.subarray(0, 3)) ? bytes.subarray(3) : bytes;
}

/** The right separator gives most rows the same several cells. */
function agreementOf(rows: readonly GridRow[]): number {
  const widths = rows.filter((row) => !isComment(row)).map(({ cells }) => cells.length);
  const most = Math.max(
    0,
    ...widths.map((width) => (width > 1 ? widths.filter((other) => other === width).length : 0)),
  );
  return 2 * most >= widths.length ? most : 0;
}

async function* rowsOf(bytes: Buffer, delimiter: string, width: number): AsyncGenerator<GridRow[]> {
  const numbered = lineCounter(0);
  const records: string[][] = [];
  const parser = new Parser({ ...LENIENT, delimiter }).on("data", (record) => records.push(record));
  const failure = finished(parser).catch((error: Error) => error);
  // The parser is ten times slower on rows that differ in width from the first, which may be only a title.
  parser.write(`${delimiter.repeat(width - 1)}\n`);
  for (let at = 0; at < bytes.length && !parser.destroyed; at += BYTES_IN_BATCH) {
    await new Promise((written) => parser.write(bytes.subarray(at, at + BYTES_IN_BATCH), written));
    if (at + BYTES_IN_BATCH < bytes.length) yield numbered(records.splice(0));
  }
  parser.end();
  const error = await failure;
  if (error) throw error;
  yield numbered(records);
}

/** Gives each record the line on which it starts. A quoted cell may span lines. */
function lineCounter(firstLine: number): (records: readonly string[][]) => GridRow[] {
  let next = firstLine;
  return (records) =>
    records
      .map((cells) => {
        const line = next++;
        for (const cell of cells) if (cell.includes("\n")) next += cell.split("\n").length - 1;
        return { line, cells };
      })
      .filter(isFilled);
}
