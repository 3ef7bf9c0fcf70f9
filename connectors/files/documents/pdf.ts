/** The text of a PDF, read from where its words stand on each page. */
import type { PDFPageProxy } from "unpdf/pdfjs";
import { raised } from "../../../transforms/citations/superscripts.ts";
import { grouped } from "../../../transforms/text/text.ts";
import { LimitError, requireSize } from "../../../transforms/values/limits.ts";
import { stopIfAborted } from "../../signals.ts";
import { requirePdfWithin } from "../unpack.ts";
import type { TextOptions } from "./options.ts";
import { flowingText, type Line } from "./page-layout.ts";

const MAX_PAGES = 10_000;
/** The reader keeps every font that it meets, and each page may bring its own. */
const PAGES_BETWEEN_CLEANUPS = 200;

export async function pdfText(bytes: Buffer, { asides, signal }: TextOptions): Promise<string> {
  requireSize("a PDF", bytes.length);
  await requirePdfWithin(bytes, "a document");
  const { getDocumentProxy } = await import("unpdf");
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    if (pdf.numPages > MAX_PAGES)
      throw new LimitError(`it has more than the limit of ${grouped(MAX_PAGES)} pages`);
    const pages: Line[][] = [];
    let characters = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      await stopIfAborted(signal);
      const page = await pdf.getPage(number);
      const lines = await linesOn(page);
      if (asides) await addLinks(page, lines);
      page.cleanup();
      if (number % PAGES_BETWEEN_CLEANUPS === 0) await pdf.cleanup();
      for (const { text } of lines) characters += text.length;
      requireSize("the text of a PDF or DOCX file", characters);
      pages.push(lines);
    }
    const { body, runningLines } = flowingText(pages);
    return asides ? [body, ...runningLines].join("\n\n") : body;
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function linesOn(page: PDFPageProxy): Promise<Line[]> {
  const [, bottom, , top] = page.view;
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item)) continue;
    const { str, height: size, transform, hasEOL } = item;
    const y = transform[5];
    const isUpright = transform[1] === 0;
    if (str.trim() && line && isUpright && Math.abs(y - line.y) > Math.max(size, line.size)) line = undefined;
    if (line) extend(line, str, y, size);
    else if (str.trim()) {
      line = { text: str, y, size, height: (y - bottom) / (top - bottom), links: [] };
      lines.push(line);
    }
    if (hasEOL) line = undefined;
  }
  // Joined at once, since a string built piece by piece keeps all its pieces.
  return lines.map((built) => ({ ...built, text: built.text.split(/\s+/).join(" ").trim() }));
}

function extend(line: Line, words: string, y: number, size: number): void {
  const isMark = (mark: string): boolean => /^\s*\d[\d, ]*$/.test(mark);
  if (isMark(words) && y > line.y + 0.15 * line.size) line.text += raised(words);
  else if (isMark(line.text) && size > 0 && line.y > y + 0.15 * size)
    Object.assign(line, { text: raised(line.text) + words, y, size });
  else line.text += words;
}

/** A link to legislation is a citation, though its address may be nowhere in the words. */
async function addLinks(page: PDFPageProxy, lines: readonly Line[]): Promise<void> {
  for (const { url, rect } of await page.getAnnotations()) {
    if (typeof url !== "string" || !url.includes(".gov.uk/")) continue;
    const distance = ({ y }: Line): number => Math.abs(y - rect[1]);
    const nearest = lines.reduce((best, line) => (distance(line) < distance(best) ? line : best), lines[0]);
    nearest?.links.push(url);
  }
}
