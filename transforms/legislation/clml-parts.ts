/** Cuts an instrument's XML into what `sax` parses, and the parts that are read from their bytes. */
import { requireSize } from "../values/limits.ts";
import { GREATER } from "../xml/markup.ts";
import { type Pruned, pruner, type Treatment } from "../xml/prune.ts";
import { clmlParagraphs } from "./clml-prose.ts";
import type { NoteLookup } from "./enabling-acts.ts";

const TREATMENTS: Readonly<Record<string, Treatment>> = {
  Body: "count",
  Schedules: "count",
  SignedSection: "keep",
  Footnote: "defer",
  Commentary: "defer",
  link: "defer",
  SecondaryPreamble: "defer",
  ExplanatoryNotes: "defer",
  Contents: "empty",
  AlternativeNumber: "drop",
  Attachments: "drop",
  DocumentCategory: "drop",
  DocumentMinorType: "drop",
  EarlierOrders: "drop",
  EURetained: "drop",
  MarginNotes: "drop",
  Primary: "drop",
  Resources: "drop",
  Statistics: "drop",
  // Outside the parts above, it only labels the dates under the title.
  Text: "drop",
  UnappliedEffects: "drop",
  Versions: "drop",
  format: "drop",
  publisher: "drop",
  type: "drop",
};

/** Most of what `sax` would spend on a tag goes on its attributes, so it is given only those that are read. */
const ATTRIBUTES: readonly string[] = [
  "Date",
  "IdURI",
  "NumberOfProvisions",
  "RestrictExtent",
  "Stage",
  "URI",
  "Value",
  "scheme",
];

/** A footnote gives its citation first, and may then list amendments at length. */
const NOTE_OPENING_BYTES = 2000;

export const pruneClml: (bytes: Buffer) => Pruned = pruner({ elements: TREATMENTS, attributes: ATTRIBUTES });
const paragraphsIn = clmlParagraphs();

export function deferredParts({ deferred }: Pruned, part: string): Buffer[] {
  const parts = deferred.filter(({ name }) => name === part).map(({ bytes }) => bytes);
  requireSize(
    "XML outside the body and schedules",
    parts.reduce((sum, { length }) => sum + length, 0),
  );
  return parts;
}

export function noteLookup({ deferred }: Pruned): NoteLookup {
  const notes = deferred.filter(({ name }) => name === "Footnote" || name === "Commentary");
  const byId = new Map<string | undefined, Buffer>();
  let indexed = 0;
  return (id) => {
    // The notes that are asked for are mostly the first few of hundreds.
    for (; !byId.has(id) && indexed < notes.length; indexed++) {
      const { bytes } = notes[indexed];
      byId.set(
        /\sid\s*=\s*["']([^"']*)/.exec(bytes.toString("latin1", 0, bytes.indexOf(GREATER)))?.[1],
        bytes,
      );
    }
    const note = byId.get(id);
    return note && paragraphsIn(note, 0, NOTE_OPENING_BYTES).join(" ");
  };
}
