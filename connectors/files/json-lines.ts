import { isUtf8 } from "node:buffer";
import { jsonlParser } from "stream-json/core/jsonl/parser.js";
import { kindOfRows, type RowKind } from "../../transforms/records/json-rows.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { messageOf } from "../../transforms/values/errors.ts";
import { requireJsonDepth, requireSize } from "../../transforms/values/limits.ts";
import { irrelevant, type Origin, type Parcel, unreadable } from "./chunks.ts";

export interface JsonLine {
  /** From zero, within the bytes given. */
  index: number;
  text: string;
  /** An Error where the line is not JSON. */
  value: unknown;
}

const NEWLINE = 0x0a;
const PARCEL_BYTES = 128 * 1024;
const LINES_SAMPLED = 100;

/** Cuts a stream into parcels of whole lines, for workers to parse. */
export async function* lineParcels(
  origin: Origin,
  stream: AsyncIterable<Buffer>,
  corpus: string,
  known?: RowKind,
): AsyncGenerator<Parcel> {
  let rows = known;
  let firstLine = 1;
  for await (const bytes of wholeLines(stream)) {
    if (!rows) {
      const sample = parseLines(bytes, LINES_SAMPLED);
      rows = kindOfRows(sample.map(({ value }) => value));
      if (!rows && sample.length > 0) return yield notRows(origin, sample[0]);
    }
    if (rows)
      yield {
        ...origin,
        size: bytes.length,
        kind: "lines",
        bytes,
        firstLine,
        rows,
        collection: rows === "catalogue" ? LEGISLATION : corpus,
      };
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) firstLine++;
  }
  if (!rows) yield unreadable(origin, "it is empty");
}

export function parseLines(bytes: Uint8Array, limit?: number): JsonLine[] {
  const parse = jsonlParser({
    errorIndicator: (error: unknown): Error => new Error(`it is not JSON (${messageOf(error)})`),
  });
  const isClean = isUtf8(bytes);
  return new TextDecoder()
    .decode(bytes)
    .split("\n", limit)
    .flatMap((line, index): JsonLine[] => {
      const text = line.trim();
      try {
        requireJsonDepth(text);
      } catch (value) {
        return [{ index, text, value }];
      }
      const item = parse(text);
      if (typeof item === "symbol") return [];
      return [
        {
          index,
          text,
          value: isClean || !text.includes("\ufffd") ? item.value : new Error("it is not UTF-8 text"),
        },
      ];
    });
}

function notRows(origin: Origin, { text, value }: JsonLine): Parcel {
  if (text.startsWith("["))
    return irrelevant(
      origin,
      "it is one JSON array, not JSON Lines. Write one object a line, as jq -c '.[]' does",
    );
  if (value instanceof Error)
    return unreadable(origin, `it is not JSON Lines, one object a line: on its first line ${value.message}`);
  return irrelevant(
    origin,
    'it is neither a catalogue nor a corpus, whose lines are objects with an "id" and a "title" or "text"',
  );
}

async function* wholeLines(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let held: Buffer[] = [];
  let size = 0;
  const takeLines = (): Buffer => {
    const bytes = Buffer.concat(held);
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    held = [bytes.subarray(end)];
    size = held[0].length;
    return bytes.subarray(0, end);
  };
  try {
    for await (const chunk of stream) {
      held.push(chunk);
      size += chunk.length;
      if (size >= PARCEL_BYTES && chunk.includes(NEWLINE)) yield takeLines();
      requireSize("a JSON line", size);
    }
  } catch (error) {
    // The lines before the damage are good.
    yield takeLines();
    throw error;
  }
  yield Buffer.concat(held);
}
