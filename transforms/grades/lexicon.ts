/** A block's terms and their rarity, and the tf-idf rows that they give. */
import { allocate, type SparseMatrix } from "../matrix/sparse.ts";
import { ABSENT, tallied } from "../matrix/tally.ts";
import { KeyTable } from "./key-table.ts";
import { MOST_TERMS, type Passage, TERMS_OF, type TermBlock } from "./terms.ts";

/** By column. */
export interface Lexicon {
  keys: Int32Array;
  /** Inverse document frequency, ln((1 + n) / (1 + df)) + 1, in sixteenths. */
  idf: Uint8Array;
}

export const IDF_STEPS = 16;
/** With fewer passages than this, even a term that only one has gets a column. */
const MANY_PASSAGES = 500;

export function fitLexicon(
  block: TermBlock,
  passages: readonly Passage[],
): { lexicon: Lexicon; rows: SparseMatrix } {
  const table = new KeyTable();
  const listed = listKeys(block, passages);
  table.addAll(entriesOf(listed));
  const counts = tallied({ ...listed, columns: table.size });
  const frequencies = new Int32Array(table.size);
  for (let k = 0; k < counts.starts[counts.rows]; k++) frequencies[counts.indices[k]]++;

  const fewest = passages.length < MANY_PASSAGES ? 1 : 2;
  const keys = table.keys();
  const idf = new Uint8Array(table.size);
  const renumbered = new Int32Array(table.size).fill(ABSENT);
  let kept = 0;
  for (let column = 0; column < table.size; column++) {
    if (frequencies[column] < fewest) continue;
    keys[kept] = keys[column];
    idf[kept] = Math.round(IDF_STEPS * (Math.log((1 + passages.length) / (1 + frequencies[column])) + 1));
    renumbered[column] = kept++;
  }
  const lexicon = { keys: keys.slice(0, kept), idf: idf.slice(0, kept) };
  return { lexicon, rows: weighed(block, renumber(counts, renumbered), lexicon) };
}

/** Terms that the lexicon lacks are ignored. `table` holds its keys. */
export function encodeBlock(
  block: TermBlock,
  passages: readonly Passage[],
  lexicon: Lexicon,
  table: KeyTable,
): SparseMatrix {
  const listed = listKeys(block, passages);
  table.findAll(entriesOf(listed));
  return weighed(block, tallied({ ...listed, columns: table.size }), lexicon);
}

/** Rows that hold keys for columns, one for each occurrence. Looked up in one run, their cache misses overlap. */
function listKeys(block: TermBlock, passages: readonly Passage[]): SparseMatrix {
  const room = passages.reduce((sum, passage) => sum + MOST_TERMS[block](passage), 0);
  const listed = allocate(passages.length, 0, room);
  const { starts, indices } = listed;
  const termsOf = TERMS_OF[block];
  let next = 0;
  const list = (key: number): void => {
    indices[next++] = key;
  };
  for (let row = 0; row < passages.length; row++) {
    termsOf(passages[row], list);
    starts[row + 1] = next;
  }
  return listed;
}

function entriesOf({ rows, starts, indices }: SparseMatrix): Int32Array {
  return indices.subarray(0, starts[rows]);
}

/** In place. */
function renumber(counts: SparseMatrix, renumbered: Int32Array): SparseMatrix {
  const { starts, indices, values } = counts;
  let next = 0;
  for (let row = 0, k = 0; row < counts.rows; row++) {
    for (const end = starts[row + 1]; k < end; k++) {
      if (renumbered[indices[k]] === ABSENT) continue;
      indices[next] = renumbered[indices[k]];
      values[next++] = values[k];
    }
    starts[row + 1] = next;
  }
  return counts;
}

/** In place: (1 + ln count) · idf, in rows of length one. The levels of `form` stay as they are, ones. */
function weighed(block: TermBlock, counts: SparseMatrix, { idf }: Lexicon): SparseMatrix {
  const { starts, indices, values } = counts;
  for (let row = 0; block !== "form" && row < counts.rows; row++) {
    const end = starts[row + 1];
    let squares = 0;
    for (let k = starts[row]; k < end; k++) {
      values[k] = (values[k] === 1 ? 1 : 1 + Math.log(values[k])) * idf[indices[k]];
      squares += values[k] * values[k];
    }
    const scale = 1 / Math.sqrt(squares);
    for (let k = starts[row]; k < end; k++) values[k] *= scale;
  }
  counts.columns = idf.length;
  return counts;
}
