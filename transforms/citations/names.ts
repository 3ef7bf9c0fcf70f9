/** Citations by title, whole or shortened. Each is found from its year, reading backwards. */
import { type Mention, mentionOf } from "./mention.ts";
import type { TitleIndex } from "./title-index.ts";
import { JOINERS, keyOf, type Word, wordsIn } from "./words.ts";

export interface Named {
  mention: Mention;
  year: string;
  /** The name's words, whether or not any title fits them. */
  keys: string[];
}

const YEAR = /(?:19|20)\d\d(?!\w|\/\d)/g;
/** Most titles are short, so a short look back is tried first. */
const LOOKS_BACK: readonly number[] = [120, 700];
const KINDS: ReadonlySet<string> = new Set(["regulations", "order", "rules", "scheme", "ireland"]);
/** Capitalised words that may stand before a name without being part of it. */
const LEAD_INS: ReadonlySet<string> = new Set([
  ...JOINERS,
  ...`about after against also although amended as before both british but draft english how if its new our per re revised see
  since these this those under understanding uk uks what when while why within your`.split(/\s+/),
]);
const ELSEWHERE: ReadonlySet<string> = new Set(
  "australian canadian ec eu european gibraltar guernsey indian ireland irelands irish jersey manx scottish singapore".split(
    " ",
  ),
);

export function namesIn(text: string, index: TitleIndex): Named[] {
  const found: Named[] = [];
  for (const { 0: year, index: at } of text.matchAll(YEAR)) {
    const kind = wordBefore(text, at);
    const named =
      KINDS.has(kind) || index.hasEnding(kind, year) ? nameEndingAt(text, at, year, index) : undefined;
    if (!named) continue;
    // A title may hold another: "The Hats Order 2001 (Revocation) Order 2005".
    while (
      found.length > 0 &&
      found[found.length - 1].mention.end > named.mention.start &&
      named.mention.form === "title"
    )
      found.pop();
    found.push(named);
  }
  return found;
}

function wordBefore(text: string, at: number): string {
  const isLetter = (place: number): boolean => ((text.charCodeAt(place) | 0x20) - 0x61) >>> 0 < 26;
  let end = at;
  while (end > 0 && at - end < 40 && /[\s,.)]/.test(text[end - 1])) end--;
  let start = end;
  while (start > 0 && end - start < 20 && isLetter(start - 1)) start--;
  return keyOf(text.slice(start, end));
}

function nameEndingAt(text: string, at: number, year: string, index: TitleIndex): Named | undefined {
  let words: Word[] = [];
  for (const distance of LOOKS_BACK) {
    words = wordsIn(text, Math.max(0, at - distance), at);
    if (at <= distance || (startOfRun(words) > 2 && index.depthOf(words, year) < words.length - 2)) break;
  }
  if (words.length < 2) return undefined;
  const named = (first: number, form: Mention["form"], ids: readonly string[]): Named => {
    const opening = words[first - 1]?.key === "the" && words[first - 1].isCapitalised ? first - 1 : first;
    return {
      mention: mentionOf(text, words[opening].start, at + year.length, form, ids),
      year,
      keys: words.slice(first).map(({ key }) => key),
    };
  };

  const whole = index
    .wholeTitles(words, year)
    .find(({ first }) => first < words.length - 1 && canOpenName(words, first));
  if (whole) return named(whole.first, "title", whole.ids);

  const last = words[words.length - 1];
  // One "Regulation" is the EU's word.
  if (!KINDS.has(last.key) || /^regulation$/i.test(text.slice(last.start, last.end))) return undefined;
  const runStart = startOfRun(words);
  const openings = words.flatMap(({ key, isCapitalised }, place) => {
    const before = words.slice(runStart, place);
    const followsLeadIn = before
      .slice(before.findLastIndex((word) => word.key === "the") + 1)
      .every((word) => LEAD_INS.has(word.key));
    return place >= runStart &&
      place < words.length - 1 &&
      isCapitalised &&
      !LEAD_INS.has(key) &&
      followsLeadIn &&
      canOpenName(words, place)
      ? place
      : [];
  });
  for (const first of openings) {
    const keys = words.slice(first).map(({ key }) => key);
    // One word and a kind, as in "Building Regulations", fits too much.
    const ids =
      keys.filter((key) => !JOINERS.has(key)).length > 2 && last.key !== "ireland"
        ? index.shortenedTo(keys, year)
        : [];
    if (ids.length > 0) return named(first, "short title", ids);
  }
  return openings.length > 0 ? named(openings[openings.length - 1], "short title", []) : undefined;
}

/** Where the closing run of capitalised words, joiners and bracketed parts begins. */
function startOfRun(words: readonly Word[]): number {
  let brackets = bracketsClosedBy(words[words.length - 1].gap);
  let place = words.length - 1;
  for (; place > 0; place--) {
    const { key, isCapitalised, gap } = words[place - 1];
    brackets += bracketsClosedBy(gap);
    const isInName =
      brackets > 0 ||
      isCapitalised ||
      JOINERS.has(key) ||
      /^\d/.test(key) ||
      gap === "-" ||
      words[place - 2]?.gap === "-";
    const endsSentence = brackets <= 0 && key !== "no" && /[;:!?“"•]|(?<!etc)\.\s|\n\s*\n/.test(gap);
    if (!isInName || endsSentence || brackets < 0) break;
  }
  return place;
}

/** False where the words from `first` are only the tail of a longer name, which may be another country's. */
function canOpenName(words: readonly Word[], first: number): boolean {
  let brackets = 0;
  for (let place = first; place < words.length; place++) {
    brackets -= bracketsClosedBy(words[place].gap);
    if (brackets < 0) return false;
  }
  const before = words[first - 1];
  if (before?.gap === "-" || (before?.isCapitalised && before.key.length > 3 && /^\) ?\(?$/.test(before.gap)))
    return false;
  if (!before?.isCapitalised || before.gap !== " " || LEAD_INS.has(before.key) || /\d|ing$/.test(before.key))
    return true;
  const opensSentence = first === 1 || /[.:!?\n]/.test(words[first - 2].gap);
  return opensSentence && !ELSEWHERE.has(before.key);
}

function bracketsClosedBy(gap: string): number {
  return gap === " " ? 0 : gap.split(")").length - gap.split("(").length;
}
