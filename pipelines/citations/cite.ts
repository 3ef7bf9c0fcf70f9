import { textOfDocument } from "../../connectors/files/document-text.ts";
import { aboutFile, readWithin } from "../../connectors/files/files.ts";
import type { Mention } from "../../transforms/citations/mention.ts";
import { type JobOptions, reading } from "../runtime/job.ts";
import { type FinderOptions, loadFinder } from "./finder.ts";

export interface CiteOptions extends JobOptions, FinderOptions {}

/** Every mention in a text, HTML, PDF or DOCX file. For all but plain text, offsets are in the extracted text. */
export async function cite(path: string, options: CiteOptions = {}): Promise<Mention[]> {
  const find = await citationsWith(options);
  return aboutFile(path, async () =>
    find(await textOfDocument({ name: path, bytes: readWithin(path, "a document") })),
  );
}

/** A function that finds the citations in any number of texts, with the store's titles loaded once. */
export function citationsWith(options: CiteOptions = {}): Promise<(text: string) => Mention[]> {
  return reading(options, (store) => loadFinder(store, options));
}
