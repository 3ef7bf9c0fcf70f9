import { createRequire } from "node:module";
import { lemmatise, splitLemmas } from "./lemmas.ts";

let stopLemmas: ReadonlySet<string> | undefined;

export function withoutStopWords(lemmas: string): string {
  // The lists and the lexicon are slow to load, and most commands need neither.
  stopLemmas ??= new Set(splitLemmas(lemmatise(createRequire(import.meta.url)("stopword").eng.join(" "))));
  return splitLemmas(lemmas)
    .filter((lemma) => !stopLemmas?.has(lemma))
    .join(" ");
}
