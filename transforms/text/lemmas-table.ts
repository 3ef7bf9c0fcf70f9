/**
 * WordNet's inflected forms and their lemmas, as wink-lemmatizer gives them. Its own lexicon takes a tenth of
 * a second to load and tens of megabytes on every thread, so `data/lemmas.json` holds its answers.
 */
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** By their first three letters, forms as in `,abated=abate,abates=,`. No lemma stands for the form without its "s". */
let groups: Readonly<Record<string, string | undefined>> | undefined;

/** A word that is no known inflection is its own lemma. */
export function dictionaryLemma(word: string): string {
  groups ??= load();
  const group = groups[word.slice(0, 3)] ?? "";
  const found = group.indexOf(`,${word}=`);
  if (found < 0) return word;
  const start = found + word.length + 2;
  return group.slice(start, group.indexOf(",", start)) || word.slice(0, -1);
}

function load(): Record<string, string> {
  const require = createRequire(import.meta.url);
  return require(join(dirname(require.resolve("sigleg/package.json")), "data", "lemmas.json"));
}
