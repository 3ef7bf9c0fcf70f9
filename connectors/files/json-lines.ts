/**
 * JSON Lines. The stream of bytes is cut at a line's end into chunks, which threads can share, and
 * `stream-json` parses the lines of each.
 */
import { isUtf8 } from "node:buffer";
import { getManyValues, isMany } from "stream-chain/defs.js";
import lines from "stream-chain/utils/lines.js";
import { Assembler } from "stream-json/core/assembler.js";
import { jsonlParser } from "stream-json/core/jsonl/parser.js";
import { jsonParser } from "stream-json/core/parser.js";
import { kindOfRows, type RowKind } from "../../transforms/records/json-rows.ts";
import { messageOf } from "../../transforms/values/errors.ts";
import { LimitError, requireJsonDepth, requireSize } from "../../transforms/values/limits.ts";
import { type Chunk, irrelevant, type Origin, unreadable } from "./chunks.ts";

export type JsonLine = { line: number; text: string } & (
  | { value: unknown; problem?: never }
  | { problem: string; value?: never }
);

const NEWLINE = 0x0a;
const CHUNK_BYTES = 128 * 1024;
const LINES_SAMPLED = 100;

const parse = jsonlParser();

export async function* lineChunks(
  origin: Origin,
  stream: AsyncIterable<Buffer>,
  corpus: string,
  known?: RowKind,
): AsyncGenerator<Chunk> {
  let rows = known;
  let firstLine = 1;
  let isEmpty = true;
  for await (const bytes of runsOfLines(stream)) {
    if (bytes instanceof LimitError) {
      isEmpty = false;
      yield unreadable(origin, bytes.message, firstLine++);
      continue;
    }
    if (!rows) {
      const sample = parseLines(bytes, firstLine, LINES_SAMPLED);
      rows = kindOfRows(sample.map(({ value }) => value));
      if (!rows && sample.length > 0) return yield notRows(origin, sample[0]);
    }
    if (rows) yield { ...origin, size: bytes.length, kind: "lines", bytes, firstLine, rows, corpus };
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) firstLine++;
  }
  if (!rows && isEmpty) yield unreadable(origin, "it is empty");
}

/** Each line that is not blank, up to `limit` of them. */
export function parseLines(
  bytes: Uint8Array,
  firstLine: number,
  limit: number = Number.POSITIVE_INFINITY,
): JsonLine[] {
  const isClean = isUtf8(bytes);
  const parsed: JsonLine[] = [];
  let line = firstLine - 1;
  const all = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
  for (const written of lines()(`${all}\n`)) {
    line++;
    const text = written.trim();
    if (text === "") continue;
    if (parsed.length === limit) break;
    const isText = isClean || !text.includes("\ufffd");
    parsed.push(isText ? parseLine(text, line) : { line, text, problem: "it is not UTF-8 text" });
  }
  return parsed;
}

function parseLine(text: string, line: number): JsonLine {
  try {
    requireJsonDepth(text);
    const { value } = parse(text) as { value: unknown };
    return { line, text, value: withExactId(value, text) };
  } catch (error) {
    return {
      line,
      text,
      problem: error instanceof LimitError ? error.message : `it is not JSON (${messageOf(error)})`,
    };
  }
}

/** As a double, 1234567890123456789 is the same as its neighbours, and 1.10 as 1.1. Such an id is read as written. */
function withExactId(row: unknown, text: string): unknown {
  if (typeof row !== "object" || row === null) return row;
  const { id, ID, Id } = row as Record<string, unknown>;
  const given = id ?? ID ?? Id;
  if (typeof given !== "number" || Number.isSafeInteger(given)) return row;
  const assembler = new Assembler<Record<string, unknown>>({ numberAsString: true });
  const tokens = jsonParser({ streamValues: false })(text);
  if (isMany(tokens)) for (const token of getManyValues(tokens)) assembler.consume(token);
  const written = assembler.current;
  return {
    ...row,
    ...Object.fromEntries(
      ["id", "ID", "Id"].filter((name) => name in row).map((name) => [name, written?.[name]]),
    ),
  };
}

function notRows(origin: Origin, { text, problem }: JsonLine): Chunk {
  if (text.startsWith("["))
    return irrelevant(
      origin,
      "it is one JSON array, not JSON Lines. Write one object a line, as jq -c '.[]' does",
    );
  if (problem)
    return unreadable(origin, `it is not JSON Lines, one object a line: on its first line ${problem}`);
  return irrelevant(
    origin,
    'it is neither a catalogue nor a corpus, whose lines are objects with an "id" and a "title" or "text"',
  );
}

/**
 * Runs of whole lines. A line past the limit is never held: the error stands in its place. If the stream
 * breaks, the whole lines before the break still come.
 */
async function* runsOfLines(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer | LimitError> {
  // The start of a line whose end is yet to come.
  let unfinished: Buffer[] = [];
  let unfinishedBytes = 0;
  let tooLong: LimitError | undefined;
  const extend = (bytes: Buffer): void => {
    if (tooLong) return;
    try {
      unfinishedBytes += bytes.length;
      requireSize("a JSON line", unfinishedBytes);
      unfinished.push(bytes);
    } catch (error) {
      tooLong = error as LimitError;
      unfinished = [];
    }
  };
  for await (const whole of stream) {
    for (let at = 0; at < whole.length; at += CHUNK_BYTES) {
      const bytes = whole.subarray(at, at + CHUNK_BYTES);
      const first = bytes.indexOf(NEWLINE);
      extend(first < 0 ? bytes : bytes.subarray(0, first));
      if (first < 0) continue;
      const end = bytes.lastIndexOf(NEWLINE) + 1;
      if (tooLong) yield tooLong;
      yield Buffer.concat([...unfinished, bytes.subarray(tooLong ? first + 1 : first, end)]);
      [unfinished, unfinishedBytes, tooLong] = [[], 0, undefined];
      extend(bytes.subarray(end));
    }
  }
  yield tooLong ?? Buffer.concat(unfinished);
}
