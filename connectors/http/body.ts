import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { HttpError } from "./errors.ts";

/** Reads a whole body. The cap applies after unpacking, so that a small packed body cannot fill the memory. */
export async function readBody(
  url: URL,
  headers: Readonly<Record<string, string | undefined>>,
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
  for await (const chunk of headers["content-encoding"] === "gzip"
    ? pipeline(body, createGunzip(), () => undefined)
    : body) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
