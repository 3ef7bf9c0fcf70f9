import { createRequire } from "node:module";
import { lemmatise, splitLemmas } from "./lemmas.ts";
import { type Passages, passagesOf } from "./ngrams.ts";

let stopLemmas: ReadonlySet<string> | undefined;

/** Each text is joined lemmas. */
export function withoutStopWords(texts: readonly string[]): Passages {
  // The lists and the lexicon are slow to load, and most commands need neither.
  stopLemmas ??= new Set(splitLemmas(lemmatise(createRequire(import.meta.url)("stopword").eng.join(" "))));
  const { words, numbers, from, to } = passagesOf(texts);
  const isKept = words.map((word) => !stopLemmas?.has(word));
  const starts = new Int32Array(texts.length + 1);
  let next = 0;
  for (let text = 0; text < texts.length; text++) {
    for (let place = from[text]; place < to[text]; place++)
      if (isKept[numbers[place]]) numbers[next++] = numbers[place];
    starts[text + 1] = next;
  }
  return { words, numbers, from: starts.subarray(0, -1), to: starts.subarray(1) };
}
