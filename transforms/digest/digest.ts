import { compareText } from "../text/text.ts";
import { type Description, describe } from "./description.ts";

export interface DigestEntry extends Description {
  id: string;
  title: string | null;
  link: string;
  /** `update`: it was issued before, and its text has since shown that it matters more to this reader. */
  kind: "new" | "update" | "withdrawn";
  draft: boolean;
  /** Scored without its text. It can be significant only under a model that scores titles, as the starter does. */
  provisional: boolean;
  score: number;
  significant: boolean;
  /** Practice areas, the likeliest first. */
  areas: string[];
  /** It amends, commences, revokes or is made under something that the profile watches. */
  watched: boolean;
  /** Sentences on a watch that it meets, firms that cite it, or a mark that moved it. */
  reasons: string[];
  /** Under a profile: the filters that could not be applied, because the facts are not known. */
  unchecked?: string[];
}

/** A day on which an instrument, or a part of it, comes into force. */
export interface DiaryEntry extends Pick<DigestEntry, "id" | "title" | "link" | "citation"> {
  date: string;
  /** Other parts come into force on other days. */
  staged: boolean;
}

export interface Digest {
  /** Counts up from 1. Null for an empty digest or one worked out for a period. */
  number: number | null;
  /** The period that it covers, as UTC instants or dates. */
  since: string;
  until: string;
  profile: string | null;
  model: { name: string; cutoff: number; about: string };
  /** Highest score first. */
  entries: DigestEntry[];
  /** What matters to this reader and comes into force in the next two weeks, whenever it was issued. */
  comingIntoForce: DiaryEntry[];
  /** Present if one of the profile's watches may be misspelt. */
  warnings?: string[];
}

export function byScore(a: Pick<DigestEntry, "id" | "score">, b: Pick<DigestEntry, "id" | "score">): number {
  return b.score - a.score || compareText(a.id, b.id);
}

export function isHighlighted({ watched, significant }: DigestEntry): boolean {
  return watched || significant;
}

/** Fills in what a digest saved by release 0.1 lacks. */
export function completed(digest: Digest): Digest {
  if (digest.comingIntoForce) return digest;
  const entries = digest.entries.map((entry) => {
    const { id, title, made, inForce } = entry;
    const facts = { title: title ?? undefined, made: made ?? undefined, inForce: inForce ?? undefined };
    return { ...describe({ id, facts }), ...entry, areas: [], watched: false };
  });
  return { ...digest, entries, comingIntoForce: [] };
}
