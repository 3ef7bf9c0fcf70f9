import { dictionaryLemma } from "./lemmas-table.ts";

/** Words whose legal sense a dictionary would lose: Wales is no plural, and to lay is not to lie. */
const KEPT_WHOLE: ReadonlySet<string> = new Set(
  `arms building criteria customs damages data earnings goods ground housing lay means media premises
  proceedings proceeds rating savings securities series species this thus wales works`.split(/\s+/),
);
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const ASCII_WORD = /[a-z0-9]+/g;
const NON_ASCII_LETTER = /[^\0-\xa9\u2010-\u2027]/;
const IS_IN_ASCII_WORD: Uint8Array = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[a-z0-9]/.test(String.fromCharCode(code))),
);

/** Recent words and their lemmas, each in the slot that its hash gives. A word that is found there is never cut from its text. */
const SLOTS = 1 << 16;
const recentWords: string[] = new Array(SLOTS).fill("");
const recentLemmas: string[] = new Array(SLOTS).fill("");

/** Lower-case lemmas joined by spaces, without single letters or anything that holds a digit. */
export function lemmatise(text: string): string {
  const hasOtherLetters = NON_ASCII_LETTER.test(text);
  // Once its words are set apart by spaces, any character outside ASCII is a letter.
  const lower = hasOtherLetters ? tokensOf(text).join(" ") : text.toLowerCase();
  const lemmas: string[] = [];
  for (let start = 0; start < lower.length; start++) {
    let end = start;
    let hash = 0;
    for (; end < lower.length; end++) {
      const code = lower.charCodeAt(end);
      if (code < 128 ? IS_IN_ASCII_WORD[code] === 0 : !hasOtherLetters) break;
      hash = Math.imul(hash + code, 0x9e3779b1);
    }
    const lemma = end - start > 1 ? recentLemma(lower, start, end, hash >>> 16) : "";
    if (lemma !== "") lemmas.push(lemma);
    start = end;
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

function recentLemma(text: string, start: number, end: number, slot: number): string {
  const recent = recentWords[slot];
  if (recent.length !== end - start || !text.startsWith(recent, start)) {
    // A copy, since a slice would keep the whole of its text in memory.
    recentWords[slot] = Buffer.from(text.slice(start, end)).toString();
    recentLemmas[slot] = lemmaOf(recentWords[slot]);
  }
  return recentLemmas[slot];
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
