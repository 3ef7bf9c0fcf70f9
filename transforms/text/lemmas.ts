import { dictionaryLemma } from "./lemmas-table.ts";
import { bytesOfWords, hashWith, WordTable } from "./word-table.ts";

/** Words whose legal sense a dictionary would lose: Wales is no plural, and to lay is not to lie. */
const KEPT_WHOLE: ReadonlySet<string> = new Set(
  `arms building criteria customs damages data earnings goods ground housing lay means media premises
  proceedings proceeds rating savings securities series species this thus wales works`.split(/\s+/),
);
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const ASCII_WORD = /[a-z0-9]+/g;
const NON_ASCII_LETTER = /[^\0-\xa9\u2010-\u2027]/;
const NINE = 0x39;
/** For a byte of a word, that byte in lower case. For any other, nought. */
const IN_ASCII_WORD: Uint8Array = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  return /[a-z0-9]/i.test(character) ? character.toLowerCase().charCodeAt(0) : 0;
});
/** Once words are set apart by spaces, any character outside ASCII is in one. */
const IN_ANY_WORD: Uint8Array = IN_ASCII_WORD.map((lower, byte) => (byte > 0x7f ? byte : lower));

/** The words that have been met, and their lemmas by number. Past this many it starts again. */
const MOST_KNOWN_WORDS = 100_000;
let known = { table: new WordTable(), lemmas: [] as string[] };

/** Lower-case lemmas joined by spaces, without single letters or anything that holds a digit. */
export function lemmatise(text: string): string {
  if (known.lemmas.length > MOST_KNOWN_WORDS) known = { table: new WordTable(), lemmas: [] };
  const { table, lemmas: knownLemmas } = known;
  const hasOtherLetters = NON_ASCII_LETTER.test(text);
  const { bytes, length } = bytesOfWords(hasOtherLetters ? tokensOf(text).join(" ") : text);
  const inWord = hasOtherLetters ? IN_ANY_WORD : IN_ASCII_WORD;
  const lemmas: string[] = [];
  for (let start = 0, end = 0; start < length; start = ++end) {
    let hash = 0;
    let hasDigit = false;
    for (let lower = inWord[bytes[end]]; lower !== 0; lower = inWord[bytes[++end]]) {
      bytes[end] = lower;
      hash = hashWith(hash, lower);
      hasDigit ||= lower <= NINE;
    }
    if (hasDigit || end - start < 2) continue;
    const number = table.numberOf(bytes, start, end, hash);
    if (number === knownLemmas.length) knownLemmas.push(lemmaOf(table.words[number]));
    if (knownLemmas[number] !== "") lemmas.push(knownLemmas[number]);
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
  return KEPT_WHOLE.has(word) || word.endsWith("ss") ? word : dictionaryLemma(word);
}
