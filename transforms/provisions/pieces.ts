/** A section's lines as pieces: the words that each marker, note or paragraph opens. */
import { isClosed, isTitle, type Line, refersOnward } from "./lines.ts";
import { labelOpening, type Marker, opensWithMarker } from "./markers.ts";

export interface Piece {
  marker?: Marker;
  text: string;
  /** `note` opens a note, and `title` may head the provision after it. */
  kind: "wrapped" | "paragraph" | "note" | "title";
}

/** A heading, and then what may be the first of its children. */
const RUN_IN = /^((?:(?!\. \p{Lu}\p{Ll}).){1,250}?(?:[.:—–-] ?| ))(?=\((?:1|a|i|A|I)\) ?[\p{Lu}(“"[])/u;
const HISTORY_IN_BRACKETS = String.raw`\[(?:(?:L|PL|Acts?|Laws|Added|Amended|Formerly|am)\.? (?:by |Sp )?\d|\d{4},? (?:c|ex|1st)\b|\d+ FR \d|Part \d+:)`;
const NOTE = new RegExp(
  [
    String.raw`^\d?(?:History|HISTORY|Notes?|NOTES?|Source|SOURCE|Credits?|Cross References?|Effective Date|Editor['’]?s Notes?|Authority)\b ?(?:[.:—–-] ?\S|[:—–-]|\.—)`,
    String.raw`^\d{4} (?:Amendment|Repeal)`,
    String.raw`^\((?:Added |Amended |Pub\. ?L\.|P\.A\. |Source: |[A-Z][a-z]+\.? \d{1,2}, \d{4},)`,
    String.raw`^(?:(?:Added|Amended|Renumbered|Redesignated|Enacted) (?:by|from)\b.{0,80}?(?:\d{4}|:$)|(?:Acts|Laws|Stats\.|R\.S\.(?:C\.)?|S\.[A-Z]\.|RSA),? \d{4}\b)`,
    String.raw`^(?:Code )?\d{4}(?:-\d\d)*(?:,? (?:cc?h?\.? ?[\dA-Z]|§))|^\d+ Del\. Laws|^[⁰¹²³⁴-⁹]`,
    `^${HISTORY_IN_BRACKETS}`,
  ].join("|"),
);
/** All after one of these is the publisher's. */
const ANNOTATIONS =
  /^(?:(?:Case|Revision|Editorial|Historical and \w+|Statutory|Revisor['’]?s) Notes?(?: and Related Subsidiaries)?|Annotations?|Notes of Decisions|Law Journals and Reviews|Attorney General Opinions|Cross References)[.:]?$/i;
const TRAILING_HISTORY = new RegExp(`(?<=[.;:]["”]?) (?=${HISTORY_IN_BRACKETS})`);
const DEFINITION = /^(?:The terms? |An? )?["“‘]([^"”’]{1,80}?),?["”’]/;

/** With `termsAreMarkers`, each definition opens a provision, so that its own list has something to belong to. */
export function piecesOf(
  lines: readonly Line[],
  termsAreMarkers: boolean,
): { pieces: Piece[]; annotations: string[] } {
  const end = lines.findIndex(({ text, isWrapped }) => !isWrapped && ANNOTATIONS.test(text));
  const pieces: Piece[] = [];
  let previous = "";
  let note: Marker["note"];
  let lastTerm: string | undefined;
  for (const line of end < 0 ? lines : lines.slice(0, end)) {
    const historyAt = line.text.includes(" [") ? line.text.search(TRAILING_HISTORY) : -1;
    const text = historyAt < 0 ? line.text : line.text.slice(0, historyAt);
    const followsSentence =
      previous === "" ||
      isClosed(previous) ||
      previous.endsWith(")") ||
      (isTitle(previous) && !line.isWrapped);
    const term =
      termsAreMarkers && !line.isWrapped && labelOpening(previous) !== previous
        ? DEFINITION.exec(text)?.[1]
        : undefined;
    const opening = {
      place:
        (refersOnward(previous) && !isClosed(previous)) || (line.isWrapped && !followsSentence)
          ? "mid-sentence"
          : "line",
      isIntroduced: /[:—–]$/.test(previous.slice(-1)),
      indent: line.indent < 0 ? undefined : line.indent,
      note,
    } as const;

    if (NOTE.test(text) && (followsSentence || (!line.isWrapped && text.length > 16))) {
      pieces.push({ text, kind: "note" });
      note = "just before";
    } else if (term && term !== lastTerm) {
      pieces.push({ marker: { ...opening, label: ` “${term}”` }, text, kind: "paragraph" });
      [lastTerm, note] = [term, undefined];
    } else if (opensWithMarker(text)) {
      pieces.push(...markedPieces(text, opening));
      note = undefined;
    } else {
      const isHeading =
        !line.isWrapped && previous !== "" && (line.isEmphasised || (followsSentence && isTitle(text)));
      pieces.push({ text, kind: line.isWrapped ? "wrapped" : isHeading ? "title" : "paragraph" });
      if (note && !line.isWrapped) note = "earlier";
    }
    if (historyAt >= 0) {
      pieces.push({ text: line.text.slice(historyAt + 1), kind: "note" });
      note = "just before";
    }
    previous = line.text;
  }
  return { pieces, annotations: end < 0 ? [] : lines.slice(end).map(({ text }) => text) };
}

function markedPieces(line: string, first: Omit<Marker, "label">): Piece[] {
  const pieces: Piece[] = [];
  let [rest, marker] = [line, first];
  for (let label = labelOpening(rest); label; label = labelOpening(rest)) {
    rest = rest.slice(label.length).trim();
    const runIn = opensWithMarker(rest) ? "" : RUN_IN.exec(rest)?.[1];
    const text = runIn === undefined || refersOnward(runIn.trim()) || pieces.length > 12 ? rest : runIn;
    const kind = marker.place === "line" ? "paragraph" : "wrapped";
    pieces.push({ marker: { ...marker, label }, text: text.trim(), kind });
    rest = rest.slice(text.length);
    marker = { place: text ? "run-in" : "chained", isIntroduced: false };
  }
  return pieces;
}
