/** The prose of CLML, as paragraphs. */
import { tidy } from "../text/text.ts";
import { type ParagraphReader, type ProseRules, paragraphReader } from "../xml/paragraphs.ts";
import type { XmlElement } from "../xml/tree.ts";

const INLINE: ReadonlySet<string> = new Set(
  `Abbreviation Acronym Addition Citation CitationSubRef CommentaryRef Definition Emphasis ExternalLink
  FootnoteRef Inferior InlineAmendment InternalLink MarginNoteRef Proviso Repeal SmallCaps Span Strong
  Substitution Superior Term Underline`.split(/\s+/),
);

/** A reader of CLML's bytes. */
export function clmlParagraphs(rules: Omit<ProseRules, "inline" | "spaces"> = {}): ParagraphReader {
  return paragraphReader({ inline: [...INLINE], spaces: ["Character"], ...rules });
}

/** A parsed element's text as one line; undefined when there is none. */
export function lineOf(element: XmlElement | undefined): string | undefined {
  const render = (node: XmlElement | string): string => {
    if (typeof node === "string") return node;
    const text = node.children.map(render).join("");
    return INLINE.has(node.name) ? text : ` ${text} `;
  };
  return (element && tidy(render(element))) || undefined;
}
