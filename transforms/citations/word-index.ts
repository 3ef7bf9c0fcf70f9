/**
 * Finds the titles that have a word. A name without its year is sought in every title of its kind, and to make
 * strings of all their words would take longer than the rest of a search. So words are known by their hashes.
 */
import { keyOf, stemOf } from "./words.ts";

const NOT_PLAIN = /[^ -&(-~]/;
const BUCKETS = 4096;
const ENTRY = 3;
const USUAL_WORDS = 12;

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
  /** Entries end to end, each known by where it starts: a hash, its title's place, and the next entry. */
  #entries: Int32Array;
  #end = ENTRY;

  constructor(titles: readonly string[]) {
    this.#entries = new Int32Array(ENTRY * USUAL_WORDS * (titles.length + 1));
    for (const [place, title] of titles.entries())
      this.#addWords(NOT_PLAIN.test(title) ? keyOf(title) : title, place);
  }

  has(forms: WordForms): boolean {
    const entries = this.#entries;
    for (const hash of forms)
      for (let entry = this.#firstEntry[hash & (BUCKETS - 1)]; entry > 0; entry = entries[entry + 2])
        if (entries[entry] === hash) return true;
    return false;
  }

  /** The places in the list of the titles that have the word. One that has both its forms comes twice. */
  placesWith(forms: WordForms): number[] {
    const entries = this.#entries;
    const places: number[] = [];
    for (const hash of forms) {
      for (let entry = this.#firstEntry[hash & (BUCKETS - 1)]; entry > 0; entry = entries[entry + 2]) {
        const place = entries[entry + 1];
        if (entries[entry] === hash && place !== places.at(-1)) places.push(place);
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
        this.#add(hash, place);
        hash = 0;
      }
    }
  }

  #add(hash: number, place: number): void {
    const entry = this.#end;
    if (entry === this.#entries.length) {
      const larger = new Int32Array(2 * entry);
      larger.set(this.#entries);
      this.#entries = larger;
    }
    this.#entries[entry] = hash;
    this.#entries[entry + 1] = place;
    this.#entries[entry + 2] = this.#firstEntry[hash & (BUCKETS - 1)];
    this.#firstEntry[hash & (BUCKETS - 1)] = entry;
    this.#end += ENTRY;
  }
}

/** The sixth bit makes a capital small, and digits have it already. */
function hashWith(hash: number, code: number): number {
  return (Math.imul(hash, 131) + (code | 32)) | 0;
}

function isLetterOrDigit(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57);
}
