/** Counts the words of XML text as it is stepped over. A word is a run without spaces that has an ASCII letter or digit. */
import {
  AMPERSAND,
  characterAt,
  endOfSpace,
  entityAt,
  isDashOrQuoteAt,
  LESS,
  mayStartSpace,
  SPACE,
} from "./markup.ts";

// Bit 0 starts a word and bit 1 continues one, so that counting needs no branch.
const SEPARATOR = 0;
const ALPHANUMERIC = 1;
const PUNCTUATION = 2;
/** Markup, or the first byte of a character that may be one of Unicode's spaces. */
const SPECIAL = 4;

const BYTE_CLASS: Uint8Array = Uint8Array.from({ length: 256 }, (_, byte): number => {
  if (byte === LESS || byte === AMPERSAND || mayStartSpace(byte)) return SPECIAL;
  return byte > 0x7f ? PUNCTUATION : classOf(byte);
});

export class WordCounter {
  words = 0;
  /** 1 within a word that has been counted. */
  #inWord = 0;

  /** Counts up to the next `<`, and gives its position, or the length of the bytes. */
  countToMarkup(bytes: Buffer, from: number): number {
    const { length } = bytes;
    // Half of all text is indentation, which is quicker to step over than to count.
    let at = this.#inWord === 0 ? endOfSpace(bytes, from) : from;
    if (at === length || bytes[at] === LESS) return at;
    while (true) {
      let inWord = this.#inWord;
      let words = 0;
      for (; at < length; at++) {
        const kind = BYTE_CLASS[bytes[at]];
        if (kind === SPECIAL) break;
        words += kind & ~inWord & 1;
        inWord = (kind & 1) | (inWord & (kind >> 1));
      }
      this.words += words;
      this.#inWord = inWord;
      if (at >= length || bytes[at] === LESS) return Math.min(at, length);
      if (isDashOrQuoteAt(bytes, at)) {
        at += 3;
        continue;
      }
      const { codePoint, end } = bytes[at] === AMPERSAND ? entityAt(bytes, at) : characterAt(bytes, at);
      this.#count(codePoint);
      at = end;
    }
  }

  countText(text: string): void {
    for (let at = 0; at < text.length; at++) this.#count(text.charCodeAt(at));
  }

  /** A tag ends a word, as between the cells of a table. */
  endWord(): void {
    this.#inWord = 0;
  }

  #count(codePoint: number): void {
    const kind = classOf(codePoint);
    if (kind === ALPHANUMERIC && this.#inWord === 0) this.words++;
    if (kind !== PUNCTUATION) this.#inWord = kind;
  }
}

function classOf(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  if (codePoint <= SPACE || /\s/.test(character)) return SEPARATOR;
  return /[a-zA-Z0-9]/.test(character) ? ALPHANUMERIC : PUNCTUATION;
}
