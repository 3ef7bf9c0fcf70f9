/** Numbers the words of UTF-8 text in the order that they arrive. A Map would need a string cut for every occurrence. */

const FIRST_WORDS = 1024;
const USUAL_WORD_BYTES = 8;

/** One text is read at a time, so all but the longest share this. */
const room: Buffer = Buffer.allocUnsafe(256 * 1024);

/** A text's bytes and then a space, so that every word has an end. They last until the next call. */
export function bytesOfWords(text: string): { bytes: Buffer; length: number } {
  const bytes = 3 * text.length < room.length ? room : Buffer.allocUnsafe(Buffer.byteLength(text) + 1);
  const end = bytes.write(text);
  bytes[end] = 0x20;
  return { bytes, length: end + 1 };
}

/** A word's hash starts at nought, and takes in each byte so. */
export function hashWith(hash: number, byte: number): number {
  return Math.imul(hash + byte + 1, 0x9e3779b1);
}

export class WordTable {
  /** By number. */
  readonly words: string[] = [];
  /** In pairs: a hash, and its word's number plus one, which is zero where the slot is free. Never over half full. */
  #slots = new Int32Array(4 * FIRST_WORDS);
  /** The words' bytes end to end, and where each starts. */
  #bytes: Buffer = Buffer.allocUnsafe(USUAL_WORD_BYTES * FIRST_WORDS);
  readonly #starts: number[] = [0];

  /** The number of the word that lies between two positions. A new word is added. */
  numberOf(bytes: Buffer, start: number, end: number, hash: number): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (; slots[slot + 1] > 0; slot = (slot + 2) & mask)
      if (slots[slot] === hash && this.#isAt(slots[slot + 1] - 1, bytes, start, end))
        return slots[slot + 1] - 1;
    slots[slot] = hash;
    slots[slot + 1] = this.words.length + 1;
    return this.#add(bytes, start, end);
  }

  #isAt(number: number, bytes: Buffer, start: number, end: number): boolean {
    const own = this.#bytes;
    let at = this.#starts[number];
    if (this.#starts[number + 1] - at !== end - start) return false;
    for (let i = start; i < end; i++) if (own[at++] !== bytes[i]) return false;
    return true;
  }

  #add(bytes: Buffer, start: number, end: number): number {
    const number = this.words.push(bytes.toString("utf8", start, end)) - 1;
    let at = this.#starts[number];
    const needed = at + end - start;
    if (needed > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], 2 * needed);
    for (let i = start; i < end; i++) this.#bytes[at++] = bytes[i];
    this.#starts.push(at);
    if (4 * this.words.length > this.#slots.length) this.#grow();
    return number;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(4 * old.length);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] ^ (old[from] >>> 15)) & mask;
      while (slots[slot + 1] > 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.#slots = slots;
  }
}
