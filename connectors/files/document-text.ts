/** The text of a file or download: HTML, PDF, DOCX or plain. */

import { isAbort, SiglegError } from "../../transforms/values/errors.ts";
import { requireSize, type Sized } from "../../transforms/values/limits.ts";
import type { WebPage } from "../../transforms/web/web-page.ts";
import { decodeText } from "./decode.ts";
import type { TextOptions } from "./documents/options.ts";
import { damaged } from "./files.ts";

export interface Readable {
  bytes: Buffer;
  /** A file name or address, whose ending may tell the format. */
  name: string;
  contentType?: string;
}

interface Content {
  text: string;
  isHtml?: boolean;
}

/** The HTML parser is slow to load, and many files need none. */
const pageReaders = (): Promise<typeof import("../../transforms/web/web-page.ts")> =>
  import("../../transforms/web/web-page.ts");

/** Its own words, without links or running headers. Plain text is left exactly as it is. */
export async function textOfDocument(source: Readable, signal?: AbortSignal): Promise<string> {
  const { text, isHtml } = await contentOf(source, "a statute", { signal });
  if (!isHtml) return text;
  const { blocks } = (await pageReaders()).readHtml(withLinesAsBlocks(text));
  const own = blocks.filter(({ place }) => place !== "furniture");
  return textOfBlocks(own.length > 0 ? own : blocks).replace(/ <https?:[^ >]+>/g, "");
}

/** All in it that may cite something, as one string in which offsets can be given. */
export async function citingTextOf(
  source: Readable,
  signal?: AbortSignal,
): Promise<{ text: string; date?: string }> {
  const { text, isHtml } = await contentOf(source, "a text to search for citations", {
    asides: true,
    signal,
  });
  if (!isHtml) return { text };
  const { blocks, date } = (await pageReaders()).readHtml(text);
  return { text: textOfBlocks(blocks), date };
}

export async function pageOfDocument(source: Readable): Promise<WebPage> {
  const { text, isHtml } = await contentOf(source, "a text to search for citations", { asides: true });
  const { readHtml, readPlainText } = await pageReaders();
  return isHtml ? readHtml(text) : readPlainText(text);
}

/** `kind` limits the size of plain text and HTML. PDF and DOCX have limits of their own. */
async function contentOf(
  { bytes, name, contentType = "" }: Readable,
  kind: Sized,
  options: TextOptions,
): Promise<Content> {
  const unreadable = (format: string, cause: unknown): never => {
    throw isAbort(cause) || options.signal?.aborted ? cause : damaged(format, cause);
  };
  // Readers of PDF allow a kilobyte of anything before its header.
  const opening = bytes.toString("latin1", 0, 1024);
  if (opening.startsWith("%PDF-") || (/%PDF-\d\.\d/.test(opening) && bytes.includes("endobj"))) {
    const { pdfText } = await import("./documents/pdf.ts");
    const text = await pdfText(bytes, options).catch((cause) => unreadable("a PDF", cause));
    if (text.trim() === "") throw new SiglegError("BAD_INPUT", "the PDF holds no text; it may be a scan");
    return { text };
  }
  if (opening.startsWith("PK\x03\x04")) {
    const { docxText } = await import("./documents/docx.ts");
    return { text: await docxText(bytes, options).catch((cause) => unreadable("a DOCX file", cause)) };
  }
  requireSize(kind, bytes.length);
  const text = decodeText(bytes, contentType);
  if (text.slice(0, 4096).includes("\0") || text.startsWith("{\\rtf"))
    throw new SiglegError("BAD_INPUT", "it is not text, HTML, PDF or DOCX");
  const isHtml =
    /html/.test(contentType) ||
    /\.x?html?$/i.test(name) ||
    /^\s*<(?:!doctype html|html)/i.test(text.slice(0, 1024));
  return { text, isHtml };
}

/** Statutes on the web often set out their provisions with `<br>`, or in `<pre>`. */
function withLinesAsBlocks(html: string): string {
  return html
    .replace(/<br\b/gi, "<hr")
    .replace(/<pre\b.*?(?:<\/pre>|$)/gis, (preformatted) => preformatted.replaceAll("\n", "<hr>"));
}

function textOfBlocks(blocks: WebPage["blocks"]): string {
  return blocks.map(({ text }) => text).join("\n\n");
}
