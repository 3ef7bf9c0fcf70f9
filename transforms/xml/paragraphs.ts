/** Takes the tags out of prose that `prune` has checked and cut, which needs no tree. */
import { SiglegError } from "../values/errors.ts";
import { endOfName, endOfStartTag, GREATER, isOtherMarkup, otherMarkupAt, SLASH } from "./markup.ts";
import { NameTable } from "./name-table.ts";
import { ParagraphWriter } from "./paragraph-writer.ts";

/** By elements' names. Any other element starts and ends a paragraph. */
export interface ProseRules {
  /** They lie within a paragraph. */
  inline: readonly string[];
  /** They stand for a space. */
  spaces?: readonly string[];
  /** They are left out, with all that they hold. */
  omitted?: readonly string[];
  /** Leave those out only where they are children of the outermost element. */
  omitsChildrenOnly?: boolean;
  /** Where one of these inline elements ends, the value of the given attribute is put, as in `⟦f00001⟧`. */
  marks?: Readonly<Record<string, string>>;
}

/** Gives the tidied paragraphs between two positions. The first must not be inside a tag, but elements may be left open. */
export type ParagraphReader = (bytes: Buffer, from?: number, to?: number) => string[];

interface Role {
  kind: "inline" | "space" | "omitted";
  /** The attribute whose value marks the element's place. */
  mark: string | undefined;
}

/** Deeper than any element. */
const NOWHERE = 1 << 29;

export function paragraphReader(rules: ProseRules): ParagraphReader {
  const { inline, spaces = [], omitted = [], omitsChildrenOnly = false, marks = {} } = rules;
  const roles = new NameTable<Role>([
    ...inline.map((name): [string, Role] => [name, { kind: "inline", mark: marks[name] }]),
    ...spaces.map((name): [string, Role] => [name, { kind: "space", mark: undefined }]),
    ...omitted.map((name): [string, Role] => [name, { kind: "omitted", mark: undefined }]),
  ]);

  const copy = (bytes: Buffer, from: number, to: number, text: ParagraphWriter): void => {
    const openMarks: string[] = [];
    let depth = 0;
    let omittedAt = NOWHERE;
    for (let at = text.copyToMarkup(bytes, from, to); at < to; at = text.copyToMarkup(bytes, at, to)) {
      if (isOtherMarkup(bytes, at)) {
        const other = otherMarkupAt(bytes, at);
        text.write(other.text ?? "");
        at = other.end;
        continue;
      }
      const isEndTag = bytes[at + 1] === SLASH;
      const nameStart = at + (isEndTag ? 2 : 1);
      const nameEnd = endOfName(bytes, nameStart);
      const role = roles.find(bytes, nameStart, nameEnd);
      at = bytes[nameEnd] === GREATER ? nameEnd + 1 : endOfStartTag(bytes, nameEnd);
      const closes = isEndTag || bytes[at - 2] === SLASH;

      if (!isEndTag) {
        depth++;
        if (role?.kind === "omitted" && (!omitsChildrenOnly || depth === 2))
          omittedAt = Math.min(omittedAt, depth);
        if (role?.mark) openMarks.push(markIn(bytes, nameEnd, role.mark));
      }
      if (role === undefined || role.kind === "omitted") text.endParagraph();
      else if (role.kind === "space") text.write(" ");
      else if (closes && role.mark) text.write(openMarks.pop() ?? "");
      if (closes && depth-- === omittedAt) omittedAt = NOWHERE;
      text.isMuted = depth >= omittedAt;
    }
  };

  return (bytes, from = 0, limit = bytes.length) => {
    const to = Math.min(limit, bytes.length);
    const text = new ParagraphWriter(to - from);
    try {
      copy(bytes, from, to, text);
    } catch (error) {
      // The file is known to be well formed, so the stretch began inside a comment, where anything may stand.
      if (!(error instanceof SiglegError)) throw error;
    }
    return text.all();
  };
}

/** From the end of a tag's name. */
function markIn(bytes: Buffer, from: number, attribute: string): string {
  let mark = "";
  endOfStartTag(bytes, from, (nameStart, nameEnd, end) => {
    if (nameEnd - nameStart !== attribute.length) return;
    const written = bytes.toString("utf8", nameStart, end);
    if (written.startsWith(attribute)) mark ||= `⟦${written.slice(written.search(/["']/) + 1, -1)}⟧`;
  });
  return mark;
}
