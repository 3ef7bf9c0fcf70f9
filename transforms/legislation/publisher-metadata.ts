/** The `ukm:` elements that the publisher writes alike in CLML and in Atom feeds. */

import { idInAddress } from "../records/identity.ts";
import type { Reading } from "../records/readings.ts";
import type { InstrumentRecord } from "../records/records.ts";
import { tidy } from "../text/text.ts";
import { distinct } from "../values/collections.ts";
import { latestOf } from "../values/dates.ts";
import { childAt, childrenOf, type XmlElement } from "../xml/tree.ts";

export function valueAt(parent: XmlElement | undefined, ...path: string[]): string | undefined {
  return childAt(parent, ...path)?.attributes.Value?.trim() || undefined;
}

export function successionIn(parent: XmlElement): Pick<InstrumentRecord, "supersedes" | "supersededBy"> {
  const idsIn = (name: string): string[] | undefined =>
    ifAny(childrenOf(parent, name).flatMap((link) => idInAddress(link.attributes.URI) ?? []));
  return { supersedes: idsIn("Supersedes"), supersededBy: idsIn("SupersededBy") };
}

/** Separates printed headings, which are upper case and may be joined by semicolons, from topic terms. */
export function subjectsAndKeywords(
  terms: readonly string[],
  knownHeadings: readonly string[] = [],
): { subjects?: string[]; keywords?: string[] } {
  const isHeading = (term: string): boolean => term === term.toUpperCase();
  const headings = knownHeadings.length > 0 ? knownHeadings : terms.filter(isHeading);
  const split = (list: readonly string[]): string[] | undefined =>
    ifAny(list.flatMap((term) => term.split(";").map(tidy).filter(Boolean)));
  if (headings.length === 0) return { subjects: split(terms) };
  return { subjects: split(headings), keywords: split(terms.filter((term) => !isHeading(term))) };
}

/** The XML dates itself only to the day, which cannot order a correction made on the day of issue. */
export function datedNoEarlierThan(
  reading: Reading<InstrumentRecord>,
  instant: string | undefined,
): Reading<InstrumentRecord> {
  return reading.status === "read"
    ? { ...reading, record: { ...reading.record, modified: latestOf(reading.record.modified, instant) } }
    : reading;
}

/** The distinct values, or undefined where having none means not knowing. */
export function ifAny<T>(values: readonly T[]): T[] | undefined {
  return values.length > 0 ? distinct(values) : undefined;
}
