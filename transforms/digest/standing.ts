/** How prominently a reader was told of an instrument, and so whether its later text is news to them. */
import { type DigestEntry, isHighlighted } from "./digest.ts";

/** From the least prominent. */
const STANDINGS = ["unchecked", "listed", "significant", "watched"] as const;

export type Standing = (typeof STANDINGS)[number];

export function standingOf({ watched, significant, unchecked = [] }: DigestEntry): Standing {
  if (watched) return "watched";
  if (unchecked.length > 0) return "unchecked";
  return significant ? "significant" : "listed";
}

/**
 * True where it now stands higher than when it was issued, or where it matters and all that the reader had
 * was its title. `before` is undefined if it was left out of this reader's digest.
 */
export function isUpdate(entry: DigestEntry, before: Standing | undefined, wasProvisional: boolean): boolean {
  if (entry.temporary && !isHighlighted(entry)) return false;
  const hasRisen = STANDINGS.indexOf(standingOf(entry)) > STANDINGS.indexOf(before ?? "unchecked");
  return hasRisen || (wasProvisional && !entry.provisional && isHighlighted(entry));
}
