import {
  allocate,
  columnFrequencies,
  rowsWhere,
  type SparseMatrix,
  selectColumns,
  trimmed,
} from "../matrix/sparse.ts";
import { splitLemmas } from "./lemmas.ts";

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

const NO_WORD = -1;
const ABSENT = -1;

/** Learns the bigrams (and unigrams) of the texts, which are joined lemmas, and counts them. */
export function fitTerms(
  texts: readonly string[],
  { unigrams, minTexts, pairsWithFirst }: TermChoice,
): { vocabulary: Vocabulary; counts: SparseMatrix } {
  const numbers = new Map<string, number>();
  const table = new TermTable();
  const numberOf = (word: string): number => {
    const known = numbers.get(word);
    if (known === undefined) numbers.set(word, numbers.size);
    return known ?? numbers.size - 1;
  };
  const counts = count(texts, pairsWithFirst, numberOf, (first, second) =>
    second === NO_WORD && !unigrams ? ABSENT : table.add(first, second),
  );
  counts.columns = table.size;

  const frequencies = columnFrequencies(counts, rowsWhere(counts.rows));
  const kept = rowsWhere(table.size, (column) => frequencies[column] >= minTexts);
  const allWords = [...numbers.keys()];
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
export function termCounter({
  words,
  terms,
  pairsWithFirst,
}: Vocabulary): (texts: readonly string[]) => SparseMatrix {
  const numbers = new Map(words.map((word, number) => [word, number]));
  const table = new TermTable(terms.length / 2);
  for (let i = 0; i < terms.length; i += 2) table.add(terms[i], terms[i + 1]);
  return (texts) => ({
    ...count(
      texts,
      pairsWithFirst,
      (word) => numbers.get(word) ?? NO_WORD,
      (first, second) => table.find(first, second),
    ),
    columns: table.size,
  });
}

export function termAt({ words, terms }: Vocabulary, column: number): string {
  const [first, second] = terms.subarray(2 * column, 2 * column + 2);
  return second === NO_WORD ? words[first] : `${words[first]} ${words[second]}`;
}

function count(
  texts: readonly string[],
  pairsWithFirst: boolean | undefined,
  numberOf: (word: string) => number,
  columnOf: (first: number, second: number) => number,
): SparseMatrix {
  // A lemma and its space take three characters or more, and give two terms at most.
  const counts = allocate(
    texts.length,
    0,
    texts.reduce((sum, text) => sum + 2 * Math.ceil((text.length + 1) / 3), 0),
  );
  const { starts, indices, values } = counts;
  let entryAfter: Int32Array = new Int32Array(1024);
  let next = 0;
  const tally = (column: number, rowStart: number): void => {
    if (column === ABSENT) return;
    if (column >= entryAfter.length) entryAfter = grown(entryAfter, 2 * column);
    if (entryAfter[column] <= rowStart) {
      indices[next] = column;
      entryAfter[column] = ++next;
    }
    values[entryAfter[column] - 1]++;
  };
  for (let row = 0; row < texts.length; row++) {
    const lemmas = splitLemmas(texts[row]);
    let previous = NO_WORD;
    for (let i = 0; i < lemmas.length; i++) {
      const word = numberOf(lemmas[i]);
      if (word !== NO_WORD) {
        tally(columnOf(word, NO_WORD), starts[row]);
        if (previous !== NO_WORD) tally(columnOf(previous, word), starts[row]);
      }
      if (i === 0 || !pairsWithFirst) previous = word;
    }
    starts[row + 1] = next;
  }
  return trimmed(counts);
}

function grown(array: Int32Array, length: number): Int32Array {
  const larger = new Int32Array(length);
  larger.set(array);
  return larger;
}

/** Numbers pairs of word numbers. A Map would need a string or a boxed number built for every bigram. */
class TermTable {
  size = 0;
  terms: Int32Array;
  /** A column plus one, or zero where free. Never more than half full. */
  #slots: Int32Array;

  constructor(expected = 0) {
    const length = 1 << (33 - Math.clz32(expected + 512));
    this.terms = new Int32Array(length);
    this.#slots = new Int32Array(length);
  }

  find(first: number, second: number): number {
    return this.#slots[this.#slotOf(first, second)] - 1;
  }

  add(first: number, second: number): number {
    const slot = this.#slotOf(first, second);
    if (this.#slots[slot] > 0) return this.#slots[slot] - 1;
    this.terms[2 * this.size] = first;
    this.terms[2 * this.size + 1] = second;
    this.#slots[slot] = ++this.size;
    if (2 * this.size === this.#slots.length) this.#grow();
    return this.size - 1;
  }

  #slotOf(first: number, second: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (slots[slot] > 0) {
      const at = 2 * (slots[slot] - 1);
      if (this.terms[at] === first && this.terms[at + 1] === second) break;
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  #grow(): void {
    this.#slots = new Int32Array(4 * this.#slots.length);
    this.terms = grown(this.terms, this.#slots.length);
    for (let column = 0; column < this.size; column++) {
      this.#slots[this.#slotOf(this.terms[2 * column], this.terms[2 * column + 1])] = column + 1;
    }
  }
}
