/** Unpacks gzip, and checks the ZIP inside an Office file, within the limits. */

import { gunzipSync } from "node:zlib";
import { codeOf } from "../transforms/errors.ts";
import {
  maxBytesOf,
  maxUnpackedBytes,
  requireExpansion,
  requireSize,
  type Sized,
} from "../transforms/limits.ts";

export function gunzipped(packed: Buffer, kind: Sized): Buffer {
  const maxOutputLength = Math.min(maxBytesOf(kind), maxUnpackedBytes(packed.length));
  try {
    return gunzipSync(packed, { maxOutputLength });
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") {
      requireSize(kind, maxOutputLength + 1);
      requireExpansion(packed.length, maxOutputLength + 1);
    }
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

/** The readers of XLSX and DOCX unpack into memory, whatever they find. */
export async function requireOfficeFileWithin(bytes: Buffer, kind: Sized): Promise<void> {
  const { default: yauzl } = await import("yauzl");
  const zip = await yauzl.fromBufferPromise(bytes, { lazyEntries: true });
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.includes("/media/")) continue;
    unpacked += entry.uncompressedSize;
    requireSize(kind, unpacked);
    requireExpansion(bytes.length, unpacked);
    // It fails as soon as an entry outgrows its stated size.
    for await (const _ of await zip.openReadStreamPromise(entry));
  }
}
