/** From a document's records to the document that is stored: merged, and then lemmatised. */
import { lemmatise } from "../text/lemmas.ts";
import { merge } from "./merge.ts";
import type { Lemmas, LemmatisedDocument, SourceRecord } from "./records.ts";

/** Lemmas are slow to make, so any text that one of `known` shares is not lemmatised again. */
export function deriveDocument(
  records: readonly SourceRecord[],
  known: readonly LemmatisedDocument[] = [],
): LemmatisedDocument {
  const document = merge(records);
  const lemmasOf = (field: keyof Lemmas): string => {
    const text = document.facts[field];
    if (!text) return "";
    return known.find(({ facts }) => facts[field] === text)?.lemmas[field] ?? lemmatise(text);
  };
  const lemmas = { title: lemmasOf("title"), summary: lemmasOf("summary"), note: lemmasOf("note") };
  return Object.assign(document, { lemmas });
}
