/** Steps over one piece of XML markup in UTF-8 bytes, and checks that it is well formed. */

import sax from "sax";
import { SiglegError } from "../values/errors.ts";

export const LESS = 0x3c;
export const GREATER = 0x3e;
export const SLASH = 0x2f;
export const AMPERSAND = 0x26;
export const SPACE = 0x20;
/** Not `SPACE`, since V8 reads an exported constant afresh on each turn of a loop. */
const LAST_BLANK = 0x20;
const EQUALS = 0x3d;
const DOUBLE_QUOTE = 0x22;
const SINGLE_QUOTE = 0x27;
const NEWLINE = 0x0a;
const BANG = 0x21;
const QUESTION = 0x3f;

/** A byte outside ASCII passes for a letter. */
const byteTable = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, byte) =>
    Number(byte > 0x7f || pattern.test(String.fromCharCode(byte))),
  );
const STARTS_NAME = byteTable(/[a-z_:]/i);
const CONTINUES_NAME = byteTable(/[\w:.-]/);

const ENTITY = /^&(?:#(\d+)|#x([\da-f]+)|(\w+));/i;
const LONGEST_ENTITY = 32;
const NAMED_ENTITIES = (sax as unknown as { ENTITIES: Record<string, string> }).ENTITIES;

/** Gives `from` itself where no name starts there. */
export function endOfName(bytes: Buffer, from: number): number {
  const { length } = bytes;
  let at = from;
  if (at < length && STARTS_NAME[bytes[at]] === 1)
    while (at < length && CONTINUES_NAME[bytes[at]] === 1) at++;
  return at;
}

export function endOfSpace(bytes: Buffer, from: number): number {
  const { length } = bytes;
  let at = from;
  while (at < length && bytes[at] <= LAST_BLANK) at++;
  return at;
}

/** From the end of an attribute's name to just after the quotation mark that closes its value. */
function endOfValue(bytes: Buffer, from: number): number {
  const equals = bytes[from] === EQUALS ? from : endOfSpace(bytes, from);
  if (bytes[equals] !== EQUALS) throw malformed(bytes, equals, "an attribute has no value");
  const opening = endOfSpace(bytes, equals + 1);
  const quote = bytes[opening];
  if (quote !== DOUBLE_QUOTE && quote !== SINGLE_QUOTE)
    throw malformed(bytes, opening, "an attribute's value is not in quotation marks");
  for (let at = opening + 1, { length } = bytes; at < length; at++) {
    const byte = bytes[at];
    // Letters and digits, which are most of any value, come after both quotation marks and the ampersand.
    if (byte > SINGLE_QUOTE) continue;
    if (byte === quote) return at + 1;
    if (byte === AMPERSAND) entityAt(bytes, at);
  }
  throw truncated();
}

/** From the end of a tag's name to just after the tag. `onAttribute` hears where each name lies, and where its value ends. */
export function endOfStartTag(
  bytes: Buffer,
  from: number,
  onAttribute?: (nameStart: number, nameEnd: number, end: number) => void,
): number {
  for (let at = from; ; ) {
    const start = endOfSpace(bytes, at);
    if (bytes[start] === GREATER) return start + 1;
    if (bytes[start] === SLASH && bytes[start + 1] === GREATER) return start + 2;
    const nameEnd = endOfName(bytes, start);
    if (start === at || nameEnd === start)
      throw malformed(bytes, bytes[start] === SLASH ? start + 1 : start, "a tag is left open");
    at = endOfValue(bytes, nameEnd);
    onAttribute?.(start, nameEnd, at);
  }
}

/** Whether a byte opens a character of the ranges that hold Unicode's spaces and control characters. */
export function mayStartSpace(byte: number): boolean {
  return [0xc2, 0xe1, 0xe2, 0xe3, 0xef].includes(byte);
}

/** Whether the three bytes here are one of U+2010 to U+2027, which are nearly all that a statute has beyond ASCII. */
export function isDashOrQuoteAt(bytes: Buffer, at: number): boolean {
  return bytes[at] === 0xe2 && bytes[at + 1] === 0x80 && bytes[at + 2] >= 0x90 && bytes[at + 2] <= 0xa7;
}

/** Decodes a character of two or three bytes. */
export function characterAt(bytes: Buffer, at: number): { codePoint: number; end: number } {
  const lead = bytes[at];
  const second = bytes[at + 1] & 0x3f;
  if (lead < 0xe0) return { codePoint: ((lead & 0x1f) << 6) | second, end: at + 2 };
  return { codePoint: ((lead & 0x0f) << 12) | (second << 6) | (bytes[at + 2] & 0x3f), end: at + 3 };
}

/** The character that an entity stands for. It knows the names that `sax` knows, and none that a file declares. */
export function entityAt(bytes: Buffer, at: number): { codePoint: number; end: number } {
  const text = bytes.toString("latin1", at, at + LONGEST_ENTITY);
  const [whole = "", decimal, hexadecimal, name] = ENTITY.exec(text) ?? [];
  const codePoint = name
    ? Object.hasOwn(NAMED_ENTITIES, name) && NAMED_ENTITIES[name].codePointAt(0)
    : Number(decimal ?? `0x${hexadecimal}`);
  if (codePoint && isXmlCharacter(codePoint)) return { codePoint, end: at + whole.length };
  const isCutOff = /^&#?\w*$/.test(text) && at + text.length === bytes.length;
  throw isCutOff ? truncated() : malformed(bytes, at, "a bare & or an unknown entity");
}

function isXmlCharacter(codePoint: number): boolean {
  if (codePoint < SPACE) return "\t\n\r".includes(String.fromCharCode(codePoint));
  const isSurrogate = codePoint >= 0xd800 && codePoint <= 0xdfff;
  return !isSurrogate && codePoint !== 0xfffe && codePoint !== 0xffff && codePoint <= 0x10ffff;
}

export function isOtherMarkup(bytes: Buffer, at: number): boolean {
  return bytes[at + 1] === BANG || bytes[at + 1] === QUESTION;
}

/** A comment, CDATA section, processing instruction or declaration. Only a CDATA section has `text`. */
export function otherMarkupAt(bytes: Buffer, at: number): { end: number; text?: string } {
  const opening = bytes.toString("latin1", at, at + "<![CDATA[".length);
  const after = (terminator: string, from: number): number => {
    const found = bytes.indexOf(terminator, from);
    if (found < 0) throw truncated();
    return found + terminator.length;
  };
  if (opening === "<![CDATA[") {
    const end = after("]]>", at + opening.length);
    return { end, text: bytes.toString("utf8", at + opening.length, end - "]]>".length) };
  }
  if (!opening.startsWith("<!--")) return { end: after(opening[1] === "?" ? "?>" : ">", at + 2) };
  const dashes = after("--", at + "<!--".length);
  if (bytes[dashes] !== GREATER) throw malformed(bytes, dashes, "a comment holds two hyphens");
  return { end: dashes + 1 };
}

export function truncated(): Error {
  return new SiglegError("BAD_INPUT", "it is truncated: the XML ends before its elements are closed");
}

/** A fault at the very end of the bytes is the mark of a file that was cut short. */
export function malformed(bytes: Buffer, at: number, cause: string): Error {
  if (at >= bytes.length) return truncated();
  let line = 1;
  for (let i = 0; i < at; i++) if (bytes[i] === NEWLINE) line++;
  return new SiglegError("BAD_INPUT", `its XML is malformed on line ${line}: ${cause}`);
}
