import {
  allocate,
  columnFrequencies,
  rowsWhere,
  type SparseMatrix,
  selectColumns,
  trimmed,
} from "../matrix/sparse.ts";
import { tallied } from "../matrix/tally.ts";
import { TermTable } from "./ngrams-table.ts";
import { bytesOfWords, hashWith, WordTable } from "./word-table.ts";

/** Column `c` counts the words numbered `terms[2c]` and `terms[2c + 1]`; a unigram has no second. */
export interface Vocabulary {
  words: string[];
  terms: Int32Array;
  /** Each word is paired with its text's first, and not with its neighbour. */
  pairsWithFirst?: boolean;
}

export interface TermChoice extends Pick<Vocabulary, "pairsWithFirst"> {
  unigrams: boolean;
  /** Terms found in fewer texts than this get no column. */
  minTexts: number;
}

/** Texts whose words have been numbered. They may overlap, so that words are looked up once for all that read them. */
export interface Passages {
  words: readonly string[];
  numbers: Int32Array;
  /** Where each passage starts and ends in `numbers`. */
  from: Int32Array;
  to: Int32Array;
}

/** Joined lemmas, or passages made of them. */
export type Texts = readonly string[] | Passages;

interface Index extends Pick<TermChoice, "pairsWithFirst" | "unigrams"> {
  table: TermTable;
  /** Whether new terms are added, or ignored. */
  grows: boolean;
}

const NO_WORD = -1;
const SPACE = 0x20;

/** The texts lie one after another in `numbers`. */
export function passagesOf(texts: Texts): Passages {
  if ("numbers" in texts) return texts;
  const table = new WordTable();
  // A word and its space take two characters or more.
  const numbers = new Int32Array(texts.reduce((sum, text) => sum + ((text.length + 1) >> 1), 0));
  const starts = new Int32Array(texts.length + 1);
  for (let place = 0; place < texts.length; place++)
    starts[place + 1] = numberWords(texts[place], table, numbers, starts[place]);
  return { words: table.words, numbers, from: starts.subarray(0, -1), to: starts.subarray(1) };
}

/** Writes the numbers from a place on, and gives the place after them. */
function numberWords(lemmas: string, table: WordTable, numbers: Int32Array, from: number): number {
  if (lemmas === "") return from;
  const { bytes, length } = bytesOfWords(lemmas);
  let next = from;
  for (let start = 0, end = 0; start < length; start = ++end) {
    let hash = 0;
    for (; bytes[end] !== SPACE; end++) hash = hashWith(hash, bytes[end]);
    numbers[next++] = table.numberOf(bytes, start, end, hash);
  }
  return next;
}

/** Learns the bigrams (and unigrams) of the texts, and counts them. */
export function fitTerms(
  texts: Texts,
  { unigrams, minTexts, pairsWithFirst }: TermChoice,
): { vocabulary: Vocabulary; counts: SparseMatrix } {
  const passages = passagesOf(texts);
  const table = new TermTable();
  const counts = count(passages, rowsWhere(passages.words.length), {
    table,
    pairsWithFirst,
    grows: true,
    unigrams,
  });

  const frequencies = columnFrequencies(counts, rowsWhere(counts.rows));
  const kept = rowsWhere(table.size, (column) => frequencies[column] >= minTexts);
  const allWords = passages.words;
  const renumbered = new Int32Array(allWords.length).fill(NO_WORD);
  const vocabulary: Vocabulary = { words: [], terms: new Int32Array(2 * kept.length), pairsWithFirst };
  for (let i = 0; i < vocabulary.terms.length; i++) {
    const word = table.terms[2 * kept[i >> 1] + (i & 1)];
    if (word !== NO_WORD && renumbered[word] === NO_WORD)
      renumbered[word] = vocabulary.words.push(allWords[word]) - 1;
    vocabulary.terms[i] = word === NO_WORD ? NO_WORD : renumbered[word];
  }
  return { vocabulary, counts: kept.length === table.size ? counts : selectColumns(counts, kept) };
}

/** A function that counts the vocabulary's terms in new texts and ignores all others. */
export function termCounter({ words, terms, pairsWithFirst }: Vocabulary): (texts: Texts) => SparseMatrix {
  const numbers = new Map<string, number>();
  for (let number = 0; number < words.length; number++) numbers.set(words[number], number);
  const table = new TermTable(terms.length / 2);
  for (let i = 0; i < terms.length; i += 2) table.columnOf(terms[i], terms[i + 1], true);
  const index: Index = { table, pairsWithFirst, grows: false, unigrams: terms.includes(NO_WORD) };
  return (texts) => {
    const passages = passagesOf(texts);
    return count(
      passages,
      Int32Array.from(passages.words.map((word) => numbers.get(word) ?? NO_WORD)),
      index,
    );
  };
}

export function termAt({ words, terms }: Vocabulary, column: number): string {
  const [first, second] = terms.subarray(2 * column, 2 * column + 2);
  return second === NO_WORD ? words[first] : `${words[first]} ${words[second]}`;
}

/** `inTable` gives each word of the passages its number in the index's table. */
function count(passages: Passages, inTable: Int32Array, index: Index): SparseMatrix {
  const { from, to } = passages;
  const wordCount = to.reduce((sum, end, row) => sum + end - from[row], 0);
  const listed = allocate(from.length, 0, index.unigrams ? 2 * wordCount : wordCount);
  for (let row = 0; row < from.length; row++) listColumns(passages, row, inTable, index, listed);
  return trimmed(tallied({ ...listed, columns: index.table.size }));
}

function listColumns(
  { numbers, from, to }: Passages,
  row: number,
  inTable: Int32Array,
  { table, pairsWithFirst, grows, unigrams }: Index,
  { starts, indices }: SparseMatrix,
): void {
  let next = starts[row];
  let previous = NO_WORD;
  for (let place = from[row], end = to[row]; place < end; place++) {
    const word = inTable[numbers[place]];
    if (word !== NO_WORD && unigrams) indices[next++] = table.columnOf(word, NO_WORD, grows);
    if (word !== NO_WORD && previous !== NO_WORD) indices[next++] = table.columnOf(previous, word, grows);
    if (!pairsWithFirst || place === from[row]) previous = word;
  }
  starts[row + 1] = next;
}
