/** Pages saved earlier: a folder with one folder for each rater, or a WARC file. */

import { createReadStream, readdirSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { requireSize } from "../../transforms/values/limits.ts";
import type { Readable } from "../files/document-text.ts";
import { readWithin } from "../files/files.ts";
import { metered } from "../files/unpack.ts";

export interface SavedPage {
  /** An address, or a path within the folder. */
  url: string;
  /** The folder that it was in. A page from a WARC file has only its address to say whose it is. */
  rater?: string;
  /** Throws where the page cannot be read. */
  read(): Readable;
}

const WARC = /\.(?:warc|wet)(?:\.gz)?$/i;
const DOCUMENT = /\.(?:x?html?|txt|md|pdf|docx)$/i;
const READABLE_TYPE = /html|text\/plain|pdf|wordprocessingml/;

/** Yields null for each file or record that is no page. */
export async function* savedPages(path: string): AsyncGenerator<SavedPage | null> {
  if (!statSync(path).isDirectory()) {
    if (!WARC.test(path)) throw new Error("it is neither a folder nor a .warc file");
    return yield* warcPages(path);
  }
  const files = readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  for (const file of files.sort()) {
    const parts = relative(path, file).split(sep);
    const read = (): Readable => {
      if (parts.length === 1) throw new Error("it is in no rater's folder");
      return { name: file, bytes: readWithin(file, "a page") };
    };
    if (WARC.test(file)) yield* warcPages(file);
    else
      yield DOCUMENT.test(file) && !parts.some((part) => part.startsWith("."))
        ? { url: parts.join("/"), rater: parts.length > 1 ? parts[0] : undefined, read }
        : null;
  }
}

async function* warcPages(path: string): AsyncGenerator<SavedPage | null> {
  const { WARCParser } = await import("warcio");
  let records = 0;
  for await (const record of new WARCParser(createReadStream(path))) {
    records++;
    const url = record.warcTargetURI?.replace(/^<|>$/g, "");
    const isResponse = record.warcType === "response";
    const contentType =
      (isResponse ? record.httpHeaders?.headers.get("content-type") : record.warcContentType) ?? "";
    const isPage = isResponse
      ? Number(record.httpHeaders?.statusCode) === 200
      : ["resource", "conversion"].includes(record.warcType ?? "");
    if (!url || !isPage || !READABLE_TYPE.test(contentType)) {
      yield null;
      continue;
    }
    const bytes = await buffer(metered(record, (size) => requireSize("a page", size))).catch(
      (error: Error) => error,
    );
    const read = (): Readable => {
      if (bytes instanceof Error) throw bytes;
      return { name: url, bytes, contentType };
    };
    yield { url, read };
  }
  if (records === 0) throw new Error("it holds no WARC records");
}
