/**
 * One cheap pass over the bytes of an XML file, which cuts out the bulk so that `sax` need parse only the rest.
 * It checks the markup that it cuts, so that damage there is not missed.
 */
import { grouped } from "../text/text.ts";
import { DEPTHS, LimitError, requireDepth, requireSize } from "../values/limits.ts";
import {
  endOfName,
  endOfSpace,
  endOfStartTag,
  GREATER,
  isOtherMarkup,
  malformed,
  otherMarkupAt,
  SLASH,
  truncated,
} from "./markup.ts";
import { NameTable } from "./name-table.ts";
import { WordCounter } from "./word-counter.ts";

/**
 * What becomes of an element, by its name without a prefix.
 * - `drop`: it is taken out whole.
 * - `empty`: only its tags stay.
 * - `count`: it is emptied once its words are counted.
 * - `keep`: it stays, although its parent is emptied.
 * - `defer`: it is taken out whole, to be parsed only if it is needed.
 */
export type Treatment = "drop" | "empty" | "count" | "keep" | "defer";

export interface PruningRules {
  elements: Readonly<Record<string, Treatment>>;
  /** The only attributes that stay. Default: all. */
  attributes?: readonly string[];
}

export interface Pruned {
  xml: string;
  words: number;
  deferred: CutElement[];
  /** The elements whose words were counted. */
  counted: CutElement[];
}

/** An element from its start tag to its end tag: a view of the file's bytes. */
interface CutElement {
  name: string;
  bytes: Buffer;
}

interface ElementRule {
  name: string;
  treatment: Treatment;
  /** Its tags go with its content. */
  isTakenOut: boolean;
}

const MAX_CUT_ELEMENTS = 200_000;

export function pruner(rules: PruningRules): (bytes: Buffer) => Pruned {
  const elements = new NameTable(
    Object.entries(rules.elements).map(([name, treatment]) => [
      name,
      { name, treatment, isTakenOut: treatment === "drop" || treatment === "defer" },
    ]),
  );
  const attributes = rules.attributes && new NameTable(rules.attributes.map((name) => [name, true]));
  return (bytes) => new Scan(bytes, elements, attributes).run();
}

export function prune(bytes: Buffer, elements: PruningRules["elements"]): Pruned {
  return pruner({ elements })(bytes);
}

/** Where the name of each open element starts and ends. One scan runs at a time, so they share these. */
const nameStarts = new Int32Array(DEPTHS.XML);
const nameEnds = new Int32Array(DEPTHS.XML);

class Scan {
  readonly #bytes: Buffer;
  readonly #elements: NameTable<ElementRule>;
  readonly #attributes: NameTable<boolean> | undefined;
  readonly #counter = new WordCounter();
  readonly #result: Pruned = { xml: "", words: 0, deferred: [], counted: [] };
  /** The start and end of each stretch that stays. */
  readonly #kept: number[] = [];
  #keptBytes = 0;
  /** The start of the stretch that is being kept, or -1 within a cut. */
  #keptFrom = 0;
  #depth = 0;
  /** The treated element that the scan is inside. */
  #cut: { rule: ElementRule; depth: number; start: number; wordsBefore: number } | undefined;

  constructor(bytes: Buffer, elements: NameTable<ElementRule>, attributes?: NameTable<boolean>) {
    this.#bytes = bytes;
    this.#elements = elements;
    this.#attributes = attributes;
  }

  run(): Pruned {
    const bytes = this.#bytes;
    const counter = this.#counter;
    for (let at = counter.countToMarkup(bytes, 0); at < bytes.length; at = counter.countToMarkup(bytes, at)) {
      if (isOtherMarkup(bytes, at)) {
        const { end, text = "" } = otherMarkupAt(bytes, at);
        counter.countText(text);
        at = end;
      } else {
        counter.endWord();
        at = bytes[at + 1] === SLASH ? this.#endTag(at) : this.#startTag(at);
      }
    }
    if (this.#depth > 0) throw truncated();
    this.#stopKeeping(bytes.length);
    this.#result.xml = joined(bytes, this.#kept, this.#keptBytes);
    return this.#result;
  }

  #startTag(start: number): number {
    const bytes = this.#bytes;
    const depth = this.#depth++;
    const nameEnd = endOfName(bytes, start + 1);
    if (nameEnd === start + 1) throw malformed(bytes, nameEnd, "a bare < in the text");
    if (depth === DEPTHS.XML) requireDepth("XML", depth + 1);
    nameStarts[depth] = start + 1;
    nameEnds[depth] = nameEnd;

    const cut = this.#cut;
    const rule = !cut || depth === cut.depth + 1 ? this.#elements.find(bytes, start + 1, nameEnd) : undefined;
    const treatment = rule?.treatment;
    const opensCut = rule !== undefined && !cut && treatment !== "keep";
    if (opensCut && rule.isTakenOut) this.#stopKeeping(start);
    if (cut && treatment === "keep" && !cut.rule.isTakenOut) this.#keptFrom = start;

    const end =
      bytes[nameEnd] === GREATER
        ? nameEnd + 1
        : endOfStartTag(bytes, nameEnd, this.#keptFrom >= 0 ? this.#sift : undefined);
    if (opensCut) {
      this.#stopKeeping(end);
      this.#cut = { rule, depth, start, wordsBefore: this.#counter.words };
    }
    if (bytes[end - 2] === SLASH) this.#close(end, end);
    return end;
  }

  readonly #sift = (nameStart: number, nameEnd: number, end: number): void => {
    if (!this.#attributes || this.#attributes.find(this.#bytes, nameStart, nameEnd)) return;
    // The space before it goes too.
    this.#stopKeeping(nameStart - 1);
    this.#keptFrom = end;
  };

  #endTag(start: number): number {
    const bytes = this.#bytes;
    const open = this.#depth - 1;
    let at = start + 2;
    let matches = open >= 0;
    if (matches) {
      let expected = nameStarts[open];
      const nameEnd = nameEnds[open];
      for (; expected < nameEnd && bytes[at] === bytes[expected]; at++) expected++;
      at = endOfSpace(bytes, at);
      matches = expected === nameEnd && bytes[at] === GREATER;
    }
    if (!matches) {
      const tag = bytes.toString("utf8", start, endOfName(bytes, start + 2));
      throw malformed(bytes, at, `${tag}> closes the wrong element`);
    }
    this.#close(start, at + 1);
    return at + 1;
  }

  /** Ends the innermost element, whose end tag lies between the two positions. */
  #close(tagStart: number, end: number): void {
    const depth = --this.#depth;
    const cut = this.#cut;
    if (!cut || depth > cut.depth + 1) return;
    if (depth > cut.depth) {
      this.#stopKeeping(end);
      return;
    }
    const { name, treatment, isTakenOut } = cut.rule;
    const { deferred, counted } = this.#result;
    if (treatment === "count") this.#result.words += this.#counter.words - cut.wordsBefore;
    if (treatment === "count" || treatment === "defer") {
      const element = { name, bytes: this.#bytes.subarray(cut.start, end) };
      (treatment === "defer" ? deferred : counted).push(element);
    }
    if (deferred.length + counted.length > MAX_CUT_ELEMENTS)
      throw new LimitError(
        `it has more than the limit of ${grouped(MAX_CUT_ELEMENTS)} notes, links and parts`,
      );
    this.#keptFrom = isTakenOut ? end : tagStart;
    this.#cut = undefined;
  }

  #stopKeeping(at: number): void {
    if (this.#keptFrom >= 0 && at > this.#keptFrom) {
      this.#kept.push(this.#keptFrom, at);
      this.#keptBytes += at - this.#keptFrom;
      requireSize("XML outside the body and schedules", this.#keptBytes);
    }
    this.#keptFrom = -1;
  }
}

function joined(bytes: Buffer, stretches: readonly number[], length: number): string {
  const kept = Buffer.allocUnsafe(length);
  // The stretches are many and short, so a loop beats a call of `copy` for each.
  for (let i = 0, filled = 0; i < stretches.length; i += 2)
    for (let at = stretches[i], end = stretches[i + 1]; at < end; at++) kept[filled++] = bytes[at];
  return kept.toString();
}
