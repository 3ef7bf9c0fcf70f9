import { type SearchHit, searchDocuments } from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import { type CollectionOptions, chooseCollection, reading } from "../runtime/job.ts";

export interface SearchOptions extends CollectionOptions {
  /** Default: 20. */
  limit?: number;
}

/** Finds the documents whose title, subjects or text hold every word and "quoted phrase", best first. */
export function search(words: string, { limit = 20, ...options }: SearchOptions = {}): Promise<SearchHit[]> {
  return reading(options, (store) => {
    const collection = chooseCollection(store, options);
    const replaced = replacements(store, collection);
    return searchDocuments(store, collection, words, limit + replaced.size)
      .filter(({ id }) => !replaced.has(id))
      .slice(0, limit);
  });
}
