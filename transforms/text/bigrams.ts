import { fitTerms, termAt } from "./ngrams.ts";

/** The distinct pairs of neighbours in what `lemmatise` gives, as a learner's vocabulary would hold them. */
export function bigrams(lemmas: string): string[] {
  const { vocabulary, counts } = fitTerms([lemmas], { unigrams: false, minTexts: 1 });
  return Array.from(counts.indices, (column) => termAt(vocabulary, column));
}
