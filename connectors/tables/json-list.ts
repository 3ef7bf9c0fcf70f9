/** A list of records in JSON as a table, whose header is their field names and whose lines count records. */
import { pipeline, Readable } from "node:stream";
import pick from "stream-json/filters/pick.js";
import streamArray from "stream-json/streamers/stream-array.js";
import { headingKey } from "../../transforms/tables/cells.ts";
import type { Column, GridRow } from "../../transforms/tables/layout.ts";
import { grouped } from "../../transforms/text/text.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { DEPTHS, LimitError, maxBytesOf } from "../../transforms/values/limits.ts";
import { decodeInPieces } from "../files/decode.ts";
import { gridOf } from "./grid.ts";
import { type OpenTable, tableOf } from "./table.ts";

export interface JsonListOptions {
  maxRecords: number;
  /** Gives a record the fields that the columns look for. */
  reshape(record: object): object;
}

/** Only the fields that a column goes by are kept, since the records may be far larger. */
export async function jsonTable<Name extends string>(
  path: string,
  bytes: Buffer,
  columns: Record<Name, Column>,
  { maxRecords, reshape }: JsonListOptions,
): Promise<OpenTable<Name>> {
  const known = new Set(Object.values<Column>(columns).flatMap(({ names }) => names.map(headingKey)));
  const header: string[] = [];
  const rows: GridRow[] = [{ line: 0, cells: header }];
  for await (const record of recordsIn(bytes)) {
    if (rows.length > maxRecords)
      throw new LimitError(`it has more than the limit of ${grouped(maxRecords)} records`);
    const cells = header.map(() => "");
    for (const [field, value] of Object.entries(reshape(Object(record)))) {
      if (!header.includes(field) && known.has(headingKey(field))) header.push(field);
      // Joining copies the text, which would otherwise keep its whole piece of the file in memory.
      if (header.includes(field))
        cells[header.indexOf(field)] = Buffer.from([value ?? []].flat().join("; ")).toString();
    }
    // A record without any known field must still fail, and not pass for a blank row.
    rows.push({ line: rows.length, cells: cells.some(Boolean) ? cells : [...header.map(() => ""), "?"] });
  }
  if (rows.length === 1) throw new SiglegError("BAD_INPUT", "it holds no list of records");
  return tableOf(path, [gridOf(rows)], columns);
}

/** The records are a bare array, or the first array within an object. */
export async function* recordsIn(bytes: Buffer): AsyncGenerator<unknown> {
  let sinceRecord = 0;
  async function* pieces(): AsyncGenerator<string> {
    for await (const piece of decodeInPieces(bytes)) {
      sinceRecord += piece.length;
      if (sinceRecord > maxBytesOf("a JSON line"))
        throw new LimitError("one of its records is larger than the limit of 16 MB");
      yield piece;
    }
  }
  const firstArray = pick.withParserAsStream({
    maxDepth: DEPTHS.JSON,
    once: true,
    filter: (path, token) => path.length <= 1 && token.name === "startArray",
  });
  for await (const { value } of pipeline(
    Readable.from(pieces()),
    firstArray,
    streamArray.asStream(),
    () => undefined,
  )) {
    sinceRecord = 0;
    yield value;
  }
}
