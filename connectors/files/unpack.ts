/** Unpacks gzip, and checks what a PDF would unpack to, within the limits. */

import { createInflate, gunzipSync } from "node:zlib";
import { codeOf } from "../../transforms/values/errors.ts";
import {
  LimitError,
  maxBytesOf,
  maxUnpackedBytes,
  requireExpansion,
  requireSize,
  type Sized,
} from "../../transforms/values/limits.ts";

export function gunzipped(packed: Buffer, kind: Sized): Buffer {
  const maxOutputLength = Math.min(maxBytesOf(kind), maxUnpackedBytes(packed.length));
  try {
    return gunzipSync(packed, { maxOutputLength });
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE")
      requireUnpackedWithin(kind, packed.length, maxOutputLength + 1);
    throw error;
  }
}

/** Passes the chunks on, and gives `check` the bytes so far. */
export async function* metered<Chunk extends Uint8Array>(
  chunks: AsyncIterable<Chunk>,
  check: (bytes: number) => void,
): AsyncGenerator<Chunk> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    check(bytes);
    yield chunk;
  }
}

/** The reader of PDFs unpacks into memory, and has no limit of its own. */
export async function requirePdfWithin(bytes: Buffer, kind: Sized): Promise<void> {
  let unpacked = 0;
  const inflated = async (stream: Buffer): Promise<Buffer> => {
    const chunks: Buffer[] = [];
    try {
      for await (const chunk of createInflate().end(stream)) {
        unpacked += chunk.length;
        requireUnpackedWithin(kind, bytes.length, unpacked);
        chunks.push(chunk);
      }
    } catch (error) {
      // A stream may be of another kind, or damaged, and the rest of the PDF still be readable.
      if (error instanceof LimitError) throw error;
    }
    return Buffer.concat(chunks);
  };
  // A stream may be packed more than once.
  for (let stream of pdfStreams(bytes)) while (stream.length > 0) stream = await inflated(stream);
}

/** From the start of each stream to the end of the file. Pictures are passed over, as they are never unpacked. */
function* pdfStreams(bytes: Buffer): Generator<Buffer> {
  let isPicture = false;
  for (const match of bytes
    .toString("latin1")
    .matchAll(/endobj|(\/Subtype\s*\/Image)|\b(stream *(?:\r\n?|\n))/g)) {
    const [, picture, opening] = match;
    if (opening && !isPicture) yield bytes.subarray(match.index + opening.length);
    isPicture = picture !== undefined;
  }
}

function requireUnpackedWithin(kind: Sized, packed: number, unpacked: number): void {
  requireSize(kind, unpacked);
  requireExpansion(packed, unpacked);
}
