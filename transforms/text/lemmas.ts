import { createRequire } from "node:module";

interface Lexicon {
  noun(word: string): string;
  verb(word: string): string;
}

/** Words whose legal sense a dictionary would lose: Wales is no plural, and to lay is not to lie. */
const KEPT_WHOLE: ReadonlySet<string> = new Set(
  `arms building criteria customs damages data earnings goods ground housing lay means media premises
  proceedings proceeds rating savings securities series species this thus wales works`.split(/\s+/),
);
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const ASCII_WORD = /[a-z0-9]+/g;
const NON_ASCII_LETTER = /[^\0-\xa9\u2010-\u2027]/;
const MAX_REMEMBERED_WORDS = 200_000;

const remembered = new Map<string, string>();
let lexicon: Lexicon | undefined;

/** Lower-case lemmas joined by spaces, without single letters or anything that holds a digit. */
export function lemmatise(text: string): string {
  const lemmas: string[] = [];
  for (const word of tokensOf(text)) {
    let lemma = remembered.get(word);
    if (lemma === undefined) {
      if (remembered.size === MAX_REMEMBERED_WORDS) remembered.clear();
      lemma = lemmaOf(word);
      remembered.set(word, lemma);
    }
    if (lemma) lemmas.push(lemma);
  }
  return lemmas.join(" ");
}

/** The words that `lemmatise` gives a lemma for, one for one. */
export function wordsBehindLemmas(text: string): string[] {
  return tokensOf(text).filter(isWord);
}

export function splitLemmas(lemmas: string): string[] {
  return lemmas === "" ? [] : lemmas.split(" ");
}

function tokensOf(text: string): string[] {
  return text.toLowerCase().match(NON_ASCII_LETTER.test(text) ? WORD : ASCII_WORD) ?? [];
}

function isWord(token: string): boolean {
  return token.length > 1 && !/\p{N}/u.test(token);
}

function lemmaOf(word: string): string {
  if (!isWord(word)) return "";
  if (KEPT_WHOLE.has(word) || word.endsWith("ss")) return word;
  // The lexicon takes a tenth of a second to load, which commands that only read should not pay.
  lexicon ??= createRequire(import.meta.url)("wink-lemmatizer") as Lexicon;
  const asVerb = lexicon.verb(word);
  return asVerb !== word || word.length <= 3 ? asVerb : lexicon.noun(word);
}
