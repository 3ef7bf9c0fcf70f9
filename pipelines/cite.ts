import { readFile, stat } from "node:fs/promises";
import { textOfDocument } from "../connectors/documents.ts";
import { causeOf } from "../connectors/files.ts";
import type { Mention } from "../transforms/citations/mention.ts";
import { type FinderOptions, loadFinder } from "./finder.ts";
import { type JobOptions, reading } from "./job.ts";

export interface CiteOptions extends JobOptions, FinderOptions {}

const MAX_FILE_BYTES = 256 * 1024 * 1024;

/** Every mention in a text, HTML, PDF or DOCX file. For all but plain text, offsets are in the extracted text. */
export async function cite(path: string, options: CiteOptions = {}): Promise<Mention[]> {
  const find = await citationsWith(options);
  try {
    if ((await stat(path)).size > MAX_FILE_BYTES) throw new Error("it is larger than the limit of 256 MB");
    return find(await textOfDocument({ name: path, bytes: await readFile(path) }));
  } catch (cause) {
    throw new Error(`${path}: ${causeOf(cause)}`, { cause });
  }
}

/** A function that finds the citations in any number of texts, with the store's titles loaded once. */
export function citationsWith(options: CiteOptions = {}): Promise<(text: string) => Mention[]> {
  return reading(options, (store) => loadFinder(store, options));
}
