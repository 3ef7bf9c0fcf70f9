import {
  allocate,
  columnFrequencies,
  rowsWhere,
  type SparseMatrix,
  selectColumns,
  trimmed,
} from "../matrix/sparse.ts";
import { ABSENT, TermTable, WordTable } from "./ngrams-tables.ts";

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

interface Index extends Pick<TermChoice, "pairsWithFirst" | "unigrams"> {
  words: WordTable;
  table: TermTable;
  /** Whether new words and terms are added, or ignored. */
  grows: boolean;
}

const NO_WORD = ABSENT;

/** Learns the bigrams (and unigrams) of the texts, which are joined lemmas, and counts them. */
export function fitTerms(
  texts: readonly string[],
  { unigrams, minTexts, pairsWithFirst }: TermChoice,
): { vocabulary: Vocabulary; counts: SparseMatrix } {
  const words = new WordTable();
  const table = new TermTable();
  const counts = count(texts, { words, table, pairsWithFirst, grows: true, unigrams });

  const frequencies = columnFrequencies(counts, rowsWhere(counts.rows));
  const kept = rowsWhere(table.size, (column) => frequencies[column] >= minTexts);
  const allWords = words.words;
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
  const index: Index = {
    words: new WordTable(),
    table: new TermTable(terms.length / 2),
    pairsWithFirst,
    grows: false,
    unigrams: terms.includes(NO_WORD),
  };
  index.words.numbersIn(words.join(" "), true);
  for (let i = 0; i < terms.length; i += 2) index.table.columnOf(terms[i], terms[i + 1], true);
  return (texts) => count(texts, index);
}

export function termAt({ words, terms }: Vocabulary, column: number): string {
  const [first, second] = terms.subarray(2 * column, 2 * column + 2);
  return second === NO_WORD ? words[first] : `${words[first]} ${words[second]}`;
}

function count(texts: readonly string[], index: Index): SparseMatrix {
  // A lemma and its space take three characters or more, and give two terms at most.
  const room = texts.reduce((sum, text) => sum + 2 * Math.ceil((text.length + 1) / 3), 0);
  const counts = allocate(texts.length, 0, room);
  let entryAfter = new Int32Array(0);
  for (let row = 0; row < texts.length; row++) {
    const words = index.words.numbersIn(texts[row], index.grows);
    const mostColumns = index.table.size + 2 * words.length;
    if (mostColumns > entryAfter.length) entryAfter = new Int32Array(2 * mostColumns);
    countRow(words, index, counts, row, entryAfter);
  }
  return trimmed({ ...counts, columns: index.table.size });
}

/** `entryAfter` holds, for each column, one more than the place of its last entry. So a row finds its own without a search. */
function countRow(
  words: Int32Array,
  { table, pairsWithFirst, grows, unigrams }: Index,
  { starts, indices, values }: SparseMatrix,
  row: number,
  entryAfter: Int32Array,
): void {
  const start = starts[row];
  let next = start;
  // Each word has two turns: for its unigram, and for the pair that ends in it.
  for (let turn = 0; turn < 2 * words.length; turn++) {
    const place = turn >> 1;
    const isPair = (turn & 1) === 1;
    if (words[place] === NO_WORD || (isPair ? place === 0 : !unigrams)) continue;
    const first = words[isPair ? (pairsWithFirst ? 0 : place - 1) : place];
    const column = first === NO_WORD ? ABSENT : table.columnOf(first, isPair ? words[place] : NO_WORD, grows);
    if (column === ABSENT) continue;
    if (entryAfter[column] <= start) {
      indices[next] = column;
      entryAfter[column] = ++next;
    }
    values[entryAfter[column] - 1]++;
  }
  starts[row + 1] = next;
}
