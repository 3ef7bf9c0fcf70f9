/** The words of a title, as they are compared. */

export interface Word {
  /** Lower case, without accents or apostrophes, and in its usual spelling. */
  key: string;
  start: number;
  end: number;
  isCapitalised: boolean;
  /** What stands between it and the next word. */
  gap: string;
}

const SPELLINGS: ReadonlyMap<string, string> = new Map([
  ["&", "and"],
  ["regs", "regulations"],
  ["regulation", "regulations"],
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
      gap: "",
    });
  }
  if (words.length > 0) words[words.length - 1].gap = text.slice(words[words.length - 1].end, to);
  return words;
}

/** A title's words, without its opening "The" and its year. */
export function titleKeys(title: string): string[] {
  const keys = wordsIn(title).map(({ key }) => key);
  return keys.slice(keys[0] === "the" ? 1 : 0, /^\d{4}$/.test(keys.at(-1) ?? "") ? -1 : undefined);
}
