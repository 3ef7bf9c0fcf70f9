/** Hash tables that number words and pairs of words. A Map would need a string or a boxed number built for every one. */

export const ABSENT = -1;

/** A slot holds two word numbers, and then their column plus one, or zero where it is free. */
const SLOT = 3;

/** Numbers pairs of word numbers. */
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

const SPACE = 32;

/** Numbers words where they lie in a text, without cutting them out. */
export class WordTable {
  readonly words: string[] = [];
  /** In pairs: a word's hash, and its number plus one, or zero where free. Never more than half full. */
  #slots = new Int32Array(2 * 1024);
  #numbers: Int32Array = new Int32Array(1024);

  /**
   * The number of each word of a text whose words are joined by single spaces. A new word is added if `grows`, and
   * otherwise is `ABSENT`. The next call overwrites the result.
   */
  numbersIn(text: string, grows: boolean): Int32Array {
    if (text.length > this.#numbers.length) this.#numbers = new Int32Array(2 * text.length);
    const numbers = this.#numbers;
    let count = 0;
    for (let from = 0, to = 0; from < text.length; from = ++to) {
      let hash = 0;
      for (; to < text.length; to++) {
        const code = text.charCodeAt(to);
        if (code === SPACE) break;
        hash = Math.imul(hash ^ code, 0x01000193);
      }
      numbers[count++] = this.#numberOf(text, from, to, hash, grows);
    }
    return numbers.subarray(0, count);
  }

  #numberOf(text: string, from: number, to: number, hash: number, grows: boolean): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; slots[slot + 1] > 0; slot = (slot + 2) & mask) {
      const number = slots[slot + 1] - 1;
      if (slots[slot] === hash && isAt(this.words[number], text, from, to)) return number;
    }
    if (!grows) return ABSENT;
    slots[slot] = hash;
    slots[slot + 1] = this.words.push(text.slice(from, to));
    if (4 * this.words.length === slots.length) this.#grow();
    return this.words.length - 1;
  }

  #grow(): void {
    const before = this.#slots;
    const slots = new Int32Array(4 * before.length);
    const mask = slots.length - 2;
    for (let old = 0; old < before.length; old += 2) {
      if (before[old + 1] === 0) continue;
      let slot = (before[old] ^ (before[old] >>> 15)) & mask;
      while (slots[slot + 1] > 0) slot = (slot + 2) & mask;
      slots.set(before.subarray(old, old + 2), slot);
    }
    this.#slots = slots;
  }
}

function isAt(word: string, text: string, from: number, to: number): boolean {
  if (word.length !== to - from) return false;
  for (let i = 0; i < word.length; i++) if (word.charCodeAt(i) !== text.charCodeAt(from + i)) return false;
  return true;
}
