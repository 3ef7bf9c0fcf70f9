import { tidy } from "../text/text.ts";
import type { XmlElement } from "../xml/tree.ts";

export const INLINE: ReadonlySet<string> = new Set(
  `Abbreviation Acronym Addition Citation CitationSubRef CommentaryRef Definition Emphasis ExternalLink
  FootnoteRef Inferior InlineAmendment InternalLink MarginNoteRef Proviso Repeal SmallCaps Span Strong
  Substitution Superior Term Underline`.split(/\s+/),
);
const BREAK = "\u2029";

/** The paragraphs of CLML prose. `markerAfter` may leave a mark where an element ends. */
export function paragraphsOf(
  elements: readonly XmlElement[],
  markerAfter: (element: XmlElement) => string = () => "",
): string[] {
  const render = (node: XmlElement | string): string => {
    if (typeof node === "string") return node;
    if (node.name === "Character") return " ";
    const text = node.children.map(render).join("") + markerAfter(node);
    return INLINE.has(node.name) ? text : BREAK + text + BREAK;
  };
  return elements.map(render).join(BREAK).split(BREAK).map(tidy).filter(Boolean);
}

/** CLML prose as one line; undefined when there is none. */
export function lineOf(element: XmlElement | undefined): string | undefined {
  return (element && paragraphsOf([element]).join(" ")) || undefined;
}
