/** The one place where bytes become text. */
import { isUtf8 } from "node:buffer";
import { Readable } from "node:stream";
import { DecodeStream, decodeBuffer } from "encoding-sniffer";

const PIECE = 64 * 1024;

/**
 * Decodes as a browser does: by the byte-order mark, the `Content-Type` or the page's own declaration.
 * Undeclared text is UTF-8 or, as Excel and Notepad save it, Windows-1252.
 */
export function decodeText(bytes: Buffer, contentType = ""): string {
  return decodeBuffer(bytes, sniffing(bytes, contentType));
}

/** The same text in pieces, for a file too large to hold as one string. */
export function decodeInPieces(bytes: Buffer): Readable {
  const starts = Array.from({ length: Math.ceil(bytes.length / PIECE) }, (_, index) => index * PIECE);
  return Readable.from(starts.map((start) => bytes.subarray(start, start + PIECE))).pipe(
    new DecodeStream(sniffing(bytes, "")),
  );
}

function sniffing(bytes: Buffer, contentType: string): Parameters<typeof decodeBuffer>[1] {
  return {
    defaultEncoding: isUtf8(bytes) ? "utf-8" : "windows-1252",
    transportLayerEncodingLabel: /charset="?([\w-]+)/i.exec(contentType)?.[1],
  };
}
