/**
 * One cheap pass over the bytes of an XML file, which cuts out the bulk that needs no real parser.
 * It still checks that every tag is closed, so that damage inside a cut is not missed.
 */

import { grouped } from "../text/text.ts";
import { DEPTHS, LimitError, requireDepth, requireSize } from "../values/limits.ts";

/**
 * What becomes of an element, by its name without a prefix.
 * - `drop`: it is emptied.
 * - `count`: it is emptied once its words are counted.
 * - `keep`: it stays, although its parent is emptied.
 * - `defer`: it is taken out whole, to be parsed only if it is wanted.
 */
export type Treatment = "drop" | "count" | "keep" | "defer";

export interface Pruned {
  xml: string;
  words: number;
  deferred: Deferred[];
}

export interface Deferred {
  name: string;
  bytes: Buffer;
}

const MAX_CUTS = 200_000;

const LESS = 0x3c;
const GREATER = 0x3e;
const SLASH = 0x2f;
const COLON = 0x3a;
const SPACE = 0x20;
const BANG = 0x21;
const QUESTION = 0x3f;
const DOUBLE_QUOTE = 0x22;
const SINGLE_QUOTE = 0x27;

// Bit 0 starts a word and bit 1 continues one, so that counting needs no branch.
const SEPARATOR = 0;
const ALPHANUMERIC = 1;
const PUNCTUATION = 2;
const MARKUP = 4;
const BYTE_CLASS: Uint8Array = Uint8Array.from({ length: 256 }, (_, byte): number => {
  const character = String.fromCharCode(byte);
  if (character === "<" || character === "&") return MARKUP;
  // 0xC2 opens the no-break space.
  if (byte <= SPACE || byte === 0xc2) return SEPARATOR;
  return /[a-z0-9]/i.test(character) ? ALPHANUMERIC : PUNCTUATION;
});

const ENTITY = /^&(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);/;

export function prune(bytes: Buffer, treatments: Readonly<Record<string, Treatment>>): Pruned {
  const nameOf = new Map(Object.keys(treatments).map((name) => [hashOf(name), name]));
  const length = bytes.length;
  const openNames = new Int32Array(DEPTHS.XML);
  const kept: Buffer[] = [];
  const deferred: Deferred[] = [];
  let keptBytes = 0;
  const keep = (from: number, to: number): void => {
    keptBytes += to - from;
    requireSize("XML outside the body and schedules", keptBytes);
    if (kept.push(bytes.subarray(from, to)) > MAX_CUTS)
      throw new LimitError(`it has more than the limit of ${grouped(MAX_CUTS)} notes, links and parts`);
  };
  let depth = 0;
  let words = 0;
  // While inside a treated element: its depth, its treatment, and where it opened.
  let hiddenDepth = -1;
  let hiddenAs: Treatment = "drop";
  let hiddenFrom = 0;
  let insideKept = false;
  let keptFrom = 0;

  for (let at = 0; at < length; ) {
    let runWords = 0;
    for (let inWord = 0; at < length; at++) {
      const kind = BYTE_CLASS[bytes[at]];
      if (kind === MARKUP) break;
      runWords += kind & ~inWord & 1;
      inWord = (kind & 1) | (inWord & (kind >> 1));
    }
    if (hiddenDepth >= 0 && hiddenAs === "count") words += runWords;
    if (at + 1 >= length) break;
    const second = bytes[at + 1];
    if (bytes[at] !== LESS || second === BANG || second === QUESTION) {
      at = endOfOtherMarkup(bytes, at);
      continue;
    }

    const tagStart = at;
    const closing = second === SLASH;
    let name = 0;
    for (at += closing ? 2 : 1; at < length; at++) {
      const byte = bytes[at];
      if (byte <= SPACE || byte === GREATER || byte === SLASH) break;
      name = byte === COLON ? 0 : nextHash(name, byte);
    }
    if (name === 0 && at < length) throw malformed(bytes, tagStart, "a bare < in the text");
    at = at < length && bytes[at] === GREATER ? at + 1 : endOfTag(bytes, at);

    const isEmpty = bytes[at - 2] === SLASH;
    if (!closing) {
      if (depth === openNames.length) requireDepth("XML", depth + 1);
      const treated = hiddenDepth < 0 || depth === hiddenDepth + 1 ? nameOf.get(name) : undefined;
      const treatment = treated === undefined ? undefined : treatments[treated];
      if (hiddenDepth >= 0 && treatment === "keep") {
        insideKept = true;
        keptFrom = tagStart;
      } else if (
        hiddenDepth < 0 &&
        treatment &&
        treatment !== "keep" &&
        (!isEmpty || treatment === "defer")
      ) {
        keep(keptFrom, treatment === "defer" ? tagStart : at);
        hiddenDepth = depth;
        hiddenAs = treatment;
        hiddenFrom = tagStart;
      }
      openNames[depth++] = name;
    }
    if (closing || isEmpty) {
      if (depth === 0 || openNames[--depth] !== name) {
        throw malformed(bytes, tagStart, `${bytes.toString("utf8", tagStart, at)} closes the wrong element`);
      }
      if (depth === hiddenDepth) {
        if (hiddenAs === "defer")
          deferred.push({ name: nameOf.get(name) ?? "", bytes: bytes.subarray(hiddenFrom, at) });
        keptFrom = hiddenAs === "defer" ? at : tagStart;
        hiddenDepth = -1;
      } else if (insideKept && depth === hiddenDepth + 1) {
        keep(keptFrom, at);
        insideKept = false;
      }
    }
  }
  if (depth > 0) throw truncated();
  keep(keptFrom, length);
  return { xml: Buffer.concat(kept).toString(), words, deferred };
}

function nextHash(hash: number, byte: number): number {
  return (Math.imul(hash, 31) + byte) | 0;
}

function hashOf(name: string): number {
  let hash = 0;
  for (let i = 0; i < name.length; i++) hash = nextHash(hash, name.charCodeAt(i));
  return hash;
}

function endOfTag(bytes: Buffer, from: number): number {
  const length = bytes.length;
  for (let at = from; at < length; at++) {
    const byte = bytes[at];
    if (byte === GREATER) return at + 1;
    if (byte === LESS) throw malformed(bytes, at, "a tag is left open");
    if (byte === DOUBLE_QUOTE || byte === SINGLE_QUOTE) {
      do at++;
      while (at < length && bytes[at] !== byte);
    }
  }
  throw truncated();
}

/** Steps over an entity, comment, CDATA section, processing instruction or document type. */
function endOfOtherMarkup(bytes: Buffer, at: number): number {
  const opening = bytes.toString("latin1", at, at + 12);
  if (opening[0] === "&") {
    const entity = ENTITY.exec(opening);
    if (entity) return at + entity[0].length;
    if (at + opening.length === bytes.length) throw truncated();
    throw malformed(bytes, at, "a bare & or an unknown entity");
  }
  let terminator = opening[1] === "?" ? "?>" : ">";
  if (opening.startsWith("<!--")) terminator = "-->";
  if (opening.startsWith("<![CDATA[")) terminator = "]]>";
  const end = bytes.indexOf(terminator, at);
  if (end < 0) throw truncated();
  return end + terminator.length;
}

function truncated(): Error {
  return new Error("it is truncated: the XML ends before its elements are closed");
}

function malformed(bytes: Buffer, at: number, cause: string): Error {
  let line = 1;
  for (let i = 0; i < at; i++) if (bytes[i] === 0x0a) line++;
  return new Error(`its XML is malformed on line ${line}: ${cause}`);
}
