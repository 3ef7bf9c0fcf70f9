import { eng } from "stopword";
import { lemmatise, splitLemmas } from "./lemmas.ts";

const STOP_LEMMAS: ReadonlySet<string> = new Set(splitLemmas(lemmatise(eng.join(" "))));

export function withoutStopWords(lemmas: string): string {
  return splitLemmas(lemmas)
    .filter((lemma) => !STOP_LEMMAS.has(lemma))
    .join(" ");
}
