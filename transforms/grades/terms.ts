/**
 * The terms that the graded learner reads, in blocks. A term is known by a 32-bit hash, its key, so a model
 * holds no words and loads at once. An explanation takes its words from the document.
 */
import type { LemmatisedDocument } from "../records/records.ts";
import { ROLES, type TitleForm, TRAITS, titleForm } from "./title-form.ts";

/** A document as the blocks read it. */
export interface Passage {
  /** The key of each lemma: the title's, and then the text's. */
  words: Int32Array;
  titleLength: number;
  /** Only an instrument has one. */
  form?: TitleForm;
}

/** `first` and `second` are the places of the term's words. In the block `form`, `first` is that of its trait. */
export type Visit = (key: number, first: number, second?: number) => void;

const TERM_BLOCKS = ["text", "title", "opening", "pairs", "byRole", "form"] as const;
export type TermBlock = (typeof TERM_BLOCKS)[number];

const OPENING_WORDS = 8;
/** Pairs grow with the square of a title's length. */
const MOST_PAIRED_WORDS = 30;
const MOST_LEVELS = 32;
const SPACE = 32;
const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
const UNPAIRED: ReadonlySet<number> = new Set(wordKeys("the and of"));

/** For each block, a function that visits its terms in a passage. */
export const TERMS_OF: Readonly<Record<TermBlock, (passage: Passage, visit: Visit) => void>> = {
  text: ({ words }, visit) => wordsAndBigrams(words, 0, words.length, visit),
  title: ({ words, titleLength }, visit) => wordsAndBigrams(words, 0, titleLength, visit),
  opening: ({ words, titleLength }, visit) =>
    wordsAndBigrams(words, titleLength, Math.min(words.length, titleLength + OPENING_WORDS), visit),
  pairs: titlePairs,
  byRole: wordsByRole,
  form: traitLevels,
};

/** For each block, a bound on how many terms it visits, so that room can be made for them at once. */
export const MOST_TERMS: Readonly<Record<TermBlock, (passage: Passage) => number>> = {
  text: ({ words }) => 2 * words.length,
  title: ({ titleLength }) => 2 * titleLength,
  opening: () => 2 * OPENING_WORDS,
  pairs: ({ titleLength }) => (titleLength * Math.min(titleLength, MOST_PAIRED_WORDS)) >> 1,
  byRole: ({ words, form }) => (form ? words.length : 0),
  form: ({ form }) => (form ? MOST_LEVELS : 0),
};

export function byTermBlock<T>(make: (block: TermBlock) => T): Record<TermBlock, T> {
  return Object.fromEntries(TERM_BLOCKS.map((block) => [block, make(block)])) as Record<TermBlock, T>;
}

/** `text` is joined lemmas. */
export function passageOf(document: LemmatisedDocument, text: string): Passage {
  const words = wordKeys(document.lemmas.title);
  const titleLength = words.length;
  const form = document.type === null ? undefined : titleForm(document, titleLength);
  return { words: new Int32Array(wordKeys(text, words)), titleLength, form };
}

/** Adds the FNV-1a hash of each word to `keys`, without making a string of any. */
export function wordKeys(lemmas: string, keys: number[] = []): number[] {
  let hash = FNV_OFFSET;
  for (let i = 0; i < lemmas.length; i++) {
    const code = lemmas.charCodeAt(i);
    if (code === SPACE) keys.push(hash);
    hash = code === SPACE ? FNV_OFFSET : Math.imul(hash ^ code, FNV_PRIME);
  }
  if (lemmas !== "") keys.push(hash);
  return keys;
}

function pairKey(first: number, second: number): number {
  return Math.imul(first ^ (first >>> 15), 0x85ebca6b) ^ second;
}

function wordsAndBigrams(words: Int32Array, from: number, to: number, visit: Visit): void {
  for (let i = from; i < to; i++) {
    visit(words[i], i);
    if (i > from) visit(pairKey(words[i - 1], words[i]), i - 1, i);
  }
}

/** Every two words of the title, in either order and however far apart. */
function titlePairs({ words, titleLength }: Passage, visit: Visit): void {
  const earlier: number[] = [];
  for (let i = 0; i < Math.min(titleLength, MOST_PAIRED_WORDS); i++) {
    if (UNPAIRED.has(words[i]) || words.indexOf(words[i]) < i) continue;
    for (const j of earlier) visit(pairKey(Math.min(words[i], words[j]), Math.max(words[i], words[j])), j, i);
    earlier.push(i);
  }
}

/** So that "employment" can weigh more in a commencement than in a revocation. */
function wordsByRole({ words, form }: Passage, visit: Visit): void {
  if (!form) return;
  const role = ROLES.indexOf(form.role);
  for (let i = 0; i < words.length; i++) visit(pairKey(words[i], role), i);
}

function traitLevels({ form }: Passage, visit: Visit): void {
  if (!form) return;
  const role = ROLES.indexOf(form.role);
  for (let place = 0; place < TRAITS.length; place++) {
    const { levels, byRole } = TRAITS[place];
    for (const level of levels(form)) visit((place << 16) | (level << 8) | (byRole ? role : 0), place);
  }
}
