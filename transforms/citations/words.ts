/** The words of a title, as they are compared. */

export interface Word {
  /** Lower case, without accents or apostrophes, and in its usual spelling. */
  key: string;
  start: number;
  end: number;
  isCapitalised: boolean;
  /** Written in capitals, as "VAT" and "MLRs" are. */
  isInitials: boolean;
  /** What stands between it and the next word. */
  gap: string;
}

const SPELLINGS: ReadonlyMap<string, string> = new Map([
  ["&", "and"],
  ["regs", "regulations"],
  ["regulation", "regulations"],
  ["number", "no"],
]);
const WORD = /&(?!c\b)|[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)*/gu;

/** Words that can join the parts of a name, and tell no two names apart. */
export const JOINERS: ReadonlySet<string> = new Set(
  "a an and at by for from in of on or the to with".split(" "),
);

export function keyOf(word: string): string {
  const lower = word.toLowerCase();
  const plain = /^[a-z0-9&]+$/.test(lower) ? lower : lower.normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  return SPELLINGS.get(plain) ?? plain;
}

/** In lower case, without accents or apostrophes. */
export function foldedTitle(title: string): string {
  return /[^ -&(-~]/.test(title) ? keyOf(title) : title.toLowerCase();
}

/** Offsets count from the start of the whole text. Writers drop "etc." at will, so it is always dropped. */
export function wordsIn(text: string, from = 0, to: number = text.length): Word[] {
  const words: Word[] = [];
  const slice = text.slice(from, to);
  WORD.lastIndex = 0;
  for (let match = WORD.exec(slice); match; match = WORD.exec(slice)) {
    const key = keyOf(match[0]);
    const start = from + match.index;
    if (key === "etc" || (key === "c" && text[start - 1] === "&")) continue;
    const previous = words[words.length - 1];
    if (previous) previous.gap = text.slice(previous.end, start);
    const first = match[0][0];
    words.push({
      key,
      start,
      end: start + match[0].length,
      isCapitalised: first !== first.toLowerCase(),
      isInitials: /^[A-Z]{2,7}s?$/.test(match[0]),
      gap: "",
    });
  }
  if (words.length > 0) words[words.length - 1].gap = text.slice(words[words.length - 1].end, to);
  return words;
}

/** A title's words, without its opening "The" and its year. */
export function titleWords(title: string): Word[] {
  const words = wordsIn(title);
  return words.slice(words[0]?.key === "the" ? 1 : 0, isYear(words.at(-1)?.key) ? -1 : undefined);
}

export function isYear(key = ""): boolean {
  return /^(?:1[89]|20)\d\d$/.test(key);
}

/** The same for a word's singular and plural. */
export function stemOf(key: string): string {
  if (key.length < 4) return key;
  if (key.endsWith("ies")) return `${key.slice(0, -3)}y`;
  if (!key.endsWith("s") || key.endsWith("ss")) return key;
  return key.slice(0, /(?:ss|x|ch|sh)es$/.test(key) ? -2 : -1);
}

/** A letter added, dropped, changed or swapped with the next; in a long word, two. Never the first. */
export function isMistyped(written: string, word: string): boolean {
  if (word.length < 5 || written[0] !== word[0] || /\d/.test(word)) return false;
  return isWithin(word.length < 10 ? 1 : 2, written, word);
}

function isWithin(slips: number, a: string, b: string): boolean {
  if (a === b) return true;
  if (slips === 0 || Math.abs(a.length - b.length) > slips) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const restIsWithin = (fromA: number, fromB: number): boolean =>
    isWithin(slips - 1, a.slice(at + fromA), b.slice(at + fromB));
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return restIsWithin(1, 1) || restIsWithin(1, 0) || restIsWithin(0, 1) || (isSwap && restIsWithin(2, 2));
}
