import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { parseFeed, readListingEntry } from "../../transforms/legislation/atom.ts";
import { readClml } from "../../transforms/legislation/clml.ts";
import { readAkomaNtoso, readMemorandum } from "../../transforms/legislation/memoranda.ts";
import { readRow } from "../../transforms/records/json-rows.ts";
import type { Reading, SourcedReading } from "../../transforms/records/readings.ts";
import type { InstrumentRecord, SourceRecord } from "../../transforms/records/records.ts";
import { rootName } from "../../transforms/xml/tree.ts";
import type { Chunk, DocumentChunk, LinesChunk } from "./chunks.ts";
import { GZIPPED, PDF_OR_DOCX } from "./file-kinds.ts";
import { causeOf } from "./files.ts";
import { gunzipped } from "./unpack.ts";
import { unpackMember } from "./zip-member.ts";

/** Everything in a chunk. It never throws: trouble is a failed reading. */
export async function readChunk(chunk: Chunk): Promise<readonly SourcedReading<SourceRecord>[]> {
  if (chunk.kind === "read") return chunk.readings;
  if (chunk.kind === "lines") return readLines(chunk);
  const { source, named } = chunk;
  try {
    const result = await readDocument(bytesOf(chunk), source);
    if (Array.isArray(result)) return result.map((reading) => ({ ...reading, source }));
    return [
      result.status === "skipped" && named ? { ...result, status: "failed", source } : { ...result, source },
    ];
  } catch (error) {
    return [{ status: "failed", reason: causeOf(error), source }];
  }
}

async function readLines({
  bytes,
  firstLine,
  rows,
  source,
}: LinesChunk): Promise<SourcedReading<SourceRecord>[]> {
  // A thread that reads only XML does without its libraries.
  const { parseLines } = await import("./json-lines.ts");
  return parseLines(bytes, firstLine).map(({ line, text, value, problem }) => {
    const reading: Reading<SourceRecord> = problem
      ? { status: "failed", reason: problem }
      : readRow(value, rows);
    return reading.status === "read"
      ? { status: "read", record: reading.record, source, line }
      : { ...reading, source, line, ...(reading.status === "failed" && { excerpt: text }) };
  });
}

export function bytesOf(chunk: DocumentChunk): Buffer {
  const stored = chunk.kind === "file" ? readFileSync(chunk.source) : unpackMember(chunk.member, chunk.size);
  return GZIPPED.test(chunk.source) ? gunzipped(stored, "a document") : stored;
}

/** A list for a listing; otherwise the one verdict on the whole file. */
export async function readDocument(
  bytes: Buffer,
  name: string,
): Promise<Reading<InstrumentRecord> | Reading<InstrumentRecord>[]> {
  if (PDF_OR_DOCX.test(name)) {
    // A server's error page under this name must not pass for a memorandum with no Impact section.
    if (!/^(?:%PDF|PK)/.test(bytes.toString("latin1", 0, 4)))
      return { status: "failed", reason: "it is damaged or not a PDF or DOCX file" };
    const { textOfDocument } = await import("./document-text.ts");
    return readMemorandum(await textOfDocument({ bytes, name }), name);
  }
  const root = rootName(bytes);
  if (root === "akomaNtoso") return readAkomaNtoso(bytes);
  if (root === undefined) {
    const reason =
      bytes.toString("latin1", 0, 4096).trim() === ""
        ? "it is empty"
        : "it is not CLML, an Atom listing or a .jsonl file in UTF-8";
    return { status: "failed", reason };
  }
  if (root !== "Legislation" && root !== "feed")
    return { status: "skipped", reason: `XML whose root is <${root}>, not legislation or a listing` };
  if (!isUtf8(bytes)) return { status: "failed", reason: "it is truncated or not UTF-8 text" };
  if (root === "Legislation") return readClml(bytes);
  const { kind, entries } = parseFeed(bytes);
  return kind === "listing"
    ? entries.map(readListingEntry)
    : { status: "skipped", reason: "a feed, but not a listing of legislation" };
}
