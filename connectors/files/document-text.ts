/** The text of a file or download: HTML, PDF, DOCX or plain. */

import { decodeBuffer } from "encoding-sniffer";
import { grouped } from "../../transforms/text/text.ts";
import { LimitError } from "../../transforms/values/limits.ts";
import { readHtml, readPlainText, type WebPage } from "../../transforms/web/web-page.ts";
import { damaged } from "./files.ts";
import { requireOfficeFileWithin, requirePdfWithin } from "./unpack.ts";

const MAX_PDF_PAGES = 10_000;

export interface Readable {
  bytes: Buffer;
  /** A file name or address, whose ending may tell the format. */
  name: string;
  contentType?: string;
}

/** One string, in which offsets can be given. Plain text is left exactly as it is. */
export async function textOfDocument(source: Readable): Promise<string> {
  const content = await contentOf(source);
  return typeof content === "string" ? content : content.blocks.map(({ text }) => text).join("\n\n");
}

export async function pageOfDocument(source: Readable): Promise<WebPage> {
  const content = await contentOf(source);
  return typeof content === "string" ? readPlainText(content) : content;
}

export function decoded({ bytes, contentType = "" }: Omit<Readable, "name">): string {
  return decodeBuffer(bytes, {
    defaultEncoding: "utf-8",
    transportLayerEncodingLabel: /charset="?([\w-]+)/i.exec(contentType)?.[1],
  });
}

async function contentOf(source: Readable): Promise<string | WebPage> {
  const { bytes, name, contentType = "" } = source;
  const opening = bytes.toString("latin1", 0, 5);
  const unreadable =
    (format: string) =>
    (cause: unknown): never => {
      throw damaged(format, cause);
    };
  if (opening === "%PDF-") {
    const text = await pdfText(bytes).catch(unreadable("a PDF"));
    if (text.trim() === "") throw new Error("the PDF holds no text; it may be a scan");
    return text;
  }
  if (opening.startsWith("PK\x03\x04")) {
    await requireOfficeFileWithin(bytes, "a statute").catch(unreadable("a DOCX file"));
    const { default: mammoth } = await import("mammoth");
    // HTML keeps the links and footnotes that raw text loses.
    const withoutPictures = { convertImage: mammoth.images.imgElement(async () => ({ src: "" })) };
    return readHtml(
      (await mammoth.convertToHtml({ buffer: bytes }, withoutPictures).catch(unreadable("a DOCX file")))
        .value,
    );
  }
  const text = decoded(source);
  if (text.slice(0, 4096).includes("\0")) throw new Error("it is not text, HTML, PDF or DOCX");
  const isHtml =
    /html/.test(contentType) ||
    /\.x?html?$/i.test(name) ||
    /^\s*<(?:!doctype html|html)/i.test(text.slice(0, 1024));
  return isHtml ? readHtml(text) : text;
}

async function pdfText(bytes: Buffer): Promise<string> {
  await requirePdfWithin(bytes, "a document");
  const { extractText, getDocumentProxy } = await import("unpdf");
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    if (pdf.numPages > MAX_PDF_PAGES)
      throw new LimitError(`it has more than the limit of ${grouped(MAX_PDF_PAGES)} pages`);
    return (await extractText(pdf)).text.join("\n\n");
  } finally {
    await pdf.loadingTask.destroy();
  }
}
