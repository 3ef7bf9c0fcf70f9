/** The one place where bytes become text. */
import { isUtf8 } from "node:buffer";
import { decodeBuffer } from "encoding-sniffer";

/**
 * Decodes as a browser does: by the byte-order mark, the `Content-Type` or the page's own declaration.
 * Undeclared text is UTF-8 or, as Excel and Notepad save it, Windows-1252.
 */
export function decodeText(bytes: Buffer, contentType = ""): string {
  return decodeBuffer(bytes, {
    defaultEncoding: isUtf8(bytes) ? "utf-8" : "windows-1252",
    transportLayerEncodingLabel: /charset="?([\w-]+)/i.exec(contentType)?.[1],
  });
}
