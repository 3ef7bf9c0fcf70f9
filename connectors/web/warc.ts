/** The pages in a WARC or WET file. */
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { codeOf, SiglegError } from "../../transforms/values/errors.ts";
import { maxBytesOf, requireSize } from "../../transforms/values/limits.ts";
import type { Readable } from "../files/document-text.ts";
import { metered } from "../files/unpack.ts";
import { unpackBody } from "../http/body.ts";

const READABLE_TYPE = /html|text\/plain|pdf|wordprocessingml/i;

/** Yields null for each record that is no page. A page must be read, if at all, before the next is asked for. */
export async function* warcPages(
  path: string,
): AsyncGenerator<{ url: string; read(): Promise<Readable> } | null> {
  const { WARCParser } = await import("warcio");
  let records = 0;
  for await (const record of new WARCParser(createReadStream(path))) {
    records++;
    const url = record.warcTargetURI?.replace(/^<|>$/g, "");
    const headers = record.httpHeaders?.headers;
    const isResponse = record.warcType === "response";
    const contentType = (isResponse ? headers?.get("content-type") : record.warcContentType) ?? "";
    const isPage = isResponse
      ? Number(record.httpHeaders?.statusCode) === 200
      : ["resource", "conversion"].includes(record.warcType ?? "");
    const read = async (): Promise<Readable> => {
      const sent = await buffer(metered(record, (size) => requireSize("a page", size)));
      return {
        name: url ?? "",
        contentType,
        bytes: headers?.get("content-encoding") === "br" ? await withoutBrotli(sent) : sent,
      };
    };
    yield url && isPage && READABLE_TYPE.test(contentType) ? { url, read } : null;
  }
  if (records === 0) throw new SiglegError("BAD_INPUT", "it holds no WARC records");
}

/** The parser undoes gzip itself. Some archivers unpack a body and leave its header, so what is no Brotli stays as it is. */
async function withoutBrotli(sent: Buffer): Promise<Buffer> {
  try {
    return await unpackBody(sent, "br", maxBytesOf("a page"));
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") requireSize("a page", Number.POSITIVE_INFINITY);
    if (/^\W*</.test(sent.toString("latin1", 0, 100))) return sent;
    throw error;
  }
}
