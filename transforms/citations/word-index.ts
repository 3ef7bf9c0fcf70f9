/**
 * Finds the titles that have a word. A name without its year is sought in every title of its kind, and to make
 * strings of all their words would take longer than the rest of a search. So words are known by their hashes.
 */
import { keyOf, stemOf } from "./words.ts";

const NOT_PLAIN = /[^ -&(-~]/;
const BUCKETS = 4096;

/** The hashes of a word's singular and plural. */
export type WordForms = readonly number[];

export function formsOf(stem: string): WordForms {
  return [stem, `${stem}s`, `${stem}es`, `${stem.slice(0, -1)}ies`]
    .filter((form) => stemOf(form) === stem)
    .map((form) => [...form].reduce((hash, letter) => hashWith(hash, letter.charCodeAt(0)), 0));
}

export class WordIndex {
  /** Each bucket is a chain of entries, one for each word of each title. Entry 0 ends every chain. */
  readonly #firstEntry = new Int32Array(BUCKETS);
  readonly #nextEntry: Int32Array;
  readonly #hashOfEntry: Int32Array;
  readonly #placeOfEntry: Int32Array;
  #entries = 0;

  constructor(titles: readonly string[]) {
    const texts = titles.map((title) => (NOT_PLAIN.test(title) ? keyOf(title) : title));
    const room = 1 + (texts.reduce((sum, { length }) => sum + length, 0) >> 1);
    this.#nextEntry = new Int32Array(room);
    this.#hashOfEntry = new Int32Array(room);
    this.#placeOfEntry = new Int32Array(room);
    for (let place = 0; place < texts.length; place++) this.#addWords(texts[place], place);
  }

  /** The places in the list of the titles that have the word. One that has both its forms comes twice. */
  placesWith(forms: WordForms): number[] {
    const places: number[] = [];
    for (const hash of forms) {
      for (let entry = this.#firstEntry[hash & (BUCKETS - 1)]; entry > 0; entry = this.#nextEntry[entry]) {
        const place = this.#placeOfEntry[entry];
        if (this.#hashOfEntry[entry] === hash && place !== places.at(-1)) places.push(place);
      }
    }
    return places;
  }

  /** All but the title's kind and year. */
  #addWords(text: string, place: number): void {
    const lastSpace = text.lastIndexOf(" ", text.length - "s 2000".length);
    let hash = 0;
    for (let at = 0; at <= lastSpace; at++) {
      const code = text.charCodeAt(at);
      if (isLetterOrDigit(code)) hash = hashWith(hash, code);
      else if (hash !== 0) {
        const entry = ++this.#entries;
        this.#hashOfEntry[entry] = hash;
        this.#placeOfEntry[entry] = place;
        this.#nextEntry[entry] = this.#firstEntry[hash & (BUCKETS - 1)];
        this.#firstEntry[hash & (BUCKETS - 1)] = entry;
        hash = 0;
      }
    }
  }
}

/** The sixth bit makes a capital small, and digits have it already. */
function hashWith(hash: number, code: number): number {
  return (Math.imul(hash, 131) + (code | 32)) | 0;
}

function isLetterOrDigit(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57);
}
