/** A hash table that numbers pairs of word numbers. A Map would need a string or a boxed number built for every bigram. */

import { ABSENT } from "../matrix/tally.ts";

/** A slot holds two word numbers, and then their column plus one, or zero where it is free. */
const SLOT = 3;

export class TermTable {
  size = 0;
  /** The two words of each column. */
  terms: Int32Array;
  /** Never more than half full. */
  #slots: Int32Array;
  #mask: number;

  constructor(expected = 0) {
    const length = 1 << (33 - Math.clz32(expected + 512));
    this.terms = new Int32Array(length);
    this.#slots = new Int32Array(SLOT * length);
    this.#mask = length - 1;
  }

  /** A new pair is added if `grows`, and otherwise is `ABSENT`. */
  columnOf(first: number, second: number, grows: boolean): number {
    const slots = this.#slots;
    const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
    let slot = (hash ^ (hash >>> 15)) & this.#mask;
    for (; slots[SLOT * slot + 2] > 0; slot = (slot + 1) & this.#mask)
      if (slots[SLOT * slot] === first && slots[SLOT * slot + 1] === second)
        return slots[SLOT * slot + 2] - 1;
    return grows ? this.#add(SLOT * slot, first, second) : ABSENT;
  }

  #add(at: number, first: number, second: number): number {
    this.terms[2 * this.size] = first;
    this.terms[2 * this.size + 1] = second;
    this.#slots[at] = first;
    this.#slots[at + 1] = second;
    this.#slots[at + 2] = ++this.size;
    if (2 * this.size === this.terms.length) this.#grow();
    return this.size - 1;
  }

  #grow(): void {
    const { terms } = this;
    this.terms = new Int32Array(4 * terms.length);
    this.#slots = new Int32Array(SLOT * this.terms.length);
    this.#mask = this.terms.length - 1;
    this.size = 0;
    for (let i = 0; i < terms.length; i += 2) this.columnOf(terms[i], terms[i + 1], true);
  }
}
