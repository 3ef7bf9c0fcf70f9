import { citingTextOf } from "../../connectors/files/document-text.ts";
import { aboutFile, readWithin } from "../../connectors/files/files.ts";
import { stopIfAborted } from "../../connectors/signals.ts";
import type { CitationFinder } from "../../transforms/citations/finder.ts";
import type { Mention } from "../../transforms/citations/mention.ts";
import { type JobOptions, reading } from "../runtime/job.ts";
import { type FinderOptions, loadFinder } from "./finder.ts";

export interface CiteOptions extends JobOptions, FinderOptions {
  /** When the text was published, which helps with names that lack their year. Default: the date that a web page gives. */
  published?: string;
}

/** Every mention in a text, HTML, PDF or DOCX file. For all but plain text, offsets are in the extracted text. */
export async function cite(path: string, options: CiteOptions = {}): Promise<Mention[]> {
  const find = await citationsWith(options);
  return aboutFile(path, async () => {
    const document = { name: path, bytes: readWithin(path, "a document") };
    const { text, date } = await citingTextOf(document, options.signal);
    await stopIfAborted(options.signal);
    return find(text, { date: options.published ?? date });
  });
}

/** A function that finds the citations in any number of texts, with the store's titles loaded once. */
export function citationsWith(options: JobOptions & FinderOptions = {}): Promise<CitationFinder> {
  return reading(options, (store) => loadFinder(store, options));
}
