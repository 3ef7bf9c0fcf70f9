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

const NEWLINE = 0x0a;
const BLANK = /[\s\p{Cc}]/u;
const IS_PLAIN: Uint8Array = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > SPACE && byte !== 0x7f && byte !== LESS && byte !== AMPERSAND && !mayStartSpace(byte)),
);

/** One writer is at work at a time, so those that fit share this. */
const room: Buffer = Buffer.allocUnsafe(64 * 1024);

/** Text as it is written, with single spaces, no control characters, and a line for each paragraph. */
export class ParagraphWriter {
  isMuted = false;
  readonly #bytes: Buffer;
  #length = 0;
  /** The space or line break that is owed before the next character, or nought. */
  #gap = 0;

  constructor(size: number) {
    const needed = Math.max(size, 0) + 1;
    this.#bytes = needed <= room.length ? room.subarray(0, needed) : Buffer.allocUnsafe(needed);
  }

  /** Copies up to the next `<`, and gives its position. */
  copyToMarkup(source: Buffer, from: number, to: number): number {
    let at = from;
    if (this.isMuted) while (at < to && source[at] !== LESS) at++;
    while (at < to && source[at] !== LESS) {
      const byte = source[at];
      if (IS_PLAIN[byte] === 1) {
        at = this.#copyWords(source, at, to);
      } else if (byte < 0x80 && byte !== AMPERSAND) {
        this.#gap ||= SPACE;
        at = endOfSpace(source, at + 1);
      } else if (at + 3 <= to && isDashOrQuoteAt(source, at)) {
        this.#payGap();
        for (const end = at + 3; at < end; at++) this.#bytes[this.#length++] = source[at];
      } else {
        const { codePoint, end } = byte === AMPERSAND ? entityAt(source, at) : characterAt(source, at);
        this.#put(String.fromCodePoint(codePoint));
        at = end;
      }
    }
    return at;
  }

  write(text: string): void {
    if (this.isMuted || text === "") return;
    if (BLANK.test(text)) for (const character of text) this.#put(character);
    else this.#put(text);
  }

  endParagraph(): void {
    this.#gap = NEWLINE;
  }

  all(): string[] {
    return this.#length === 0 ? [] : this.#bytes.toString("utf8", 0, this.#length).split("\n");
  }

  /** Copies plain bytes, and the single spaces between them. */
  #copyWords(source: Buffer, from: number, to: number): number {
    this.#payGap();
    const bytes = this.#bytes;
    let length = this.#length;
    let at = from;
    for (; at < to; at++) {
      const byte = source[at];
      if (IS_PLAIN[byte] === 0 && !(byte === SPACE && at + 1 < to && IS_PLAIN[source[at + 1]] === 1)) break;
      bytes[length++] = byte;
    }
    this.#length = length;
    return at;
  }

  /** What stands for markup is never longer than the markup, so only a last piece can fail to fit. */
  #put(text: string): void {
    if (BLANK.test(text)) this.#gap ||= SPACE;
    else if (this.#length < this.#bytes.length) {
      this.#payGap();
      this.#length += this.#bytes.write(text, this.#length);
    }
  }

  #payGap(): void {
    if (this.#gap !== 0 && this.#length > 0) this.#bytes[this.#length++] = this.#gap;
    this.#gap = 0;
  }
}
