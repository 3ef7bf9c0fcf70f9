import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
import { codeOf } from "../../transforms/values/errors.ts";
import { HttpError } from "./errors.ts";
import type { HttpResponse } from "./messages.ts";

type Unpack = (packed: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

// undici's interceptor for this prints a warning that it is experimental, which cron would mail every day.
const UNPACKERS: ReadonlyMap<string, Unpack> = new Map([
  ["gzip", promisify(unzip)],
  ["x-gzip", promisify(unzip)],
  ["deflate", promisify(unzip)],
  ["br", promisify(brotliDecompress)],
]);

export const ACCEPTED_ENCODINGS = "gzip, br";

/** Reads a whole body. The cap applies after unpacking too, so that a small packed body cannot fill the memory. */
export async function readBody(
  { url, headers }: HttpResponse,
  body: Readable,
  maxBytes: number,
): Promise<Buffer> {
  const tooLarge = (): HttpError =>
    new HttpError(url, `the answer is larger than the limit of ${Math.ceil(maxBytes / 1024 / 1024)} MB`, {
      isLocal: true,
      isLasting: true,
    });
  if (Number(headers["content-length"]) > maxBytes) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  try {
    return await unpackBody(Buffer.concat(chunks), headers["content-encoding"], maxBytes);
  } catch (error) {
    throw codeOf(error) === "ERR_BUFFER_TOO_LARGE" ? tooLarge() : error;
  }
}

/** Undoes a `Content-Encoding`. Past `maxBytes` it rejects with the code `ERR_BUFFER_TOO_LARGE`. */
export async function unpackBody(
  sent: Buffer,
  encoding: string | undefined,
  maxBytes: number,
): Promise<Buffer> {
  const unpack = UNPACKERS.get(encoding?.toLowerCase() ?? "");
  return unpack && sent.length > 0 ? unpack(sent, { maxOutputLength: maxBytes }) : sent;
}
