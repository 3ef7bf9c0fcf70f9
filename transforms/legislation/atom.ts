/** Reads the Atom feeds of legislation.gov.uk. */

import { idInAddress } from "../records/identity.ts";
import type { Reading } from "../records/readings.ts";
import type { InstrumentRecord } from "../records/records.ts";
import { parseDate, parseInstant } from "../values/dates.ts";
import { prune } from "../xml/prune.ts";
import { childAt, childrenOf, descendantsOf, parseXml, textOf, type XmlElement } from "../xml/tree.ts";
import { subjectsAndKeywords, successionIn, valueAt } from "./publisher-metadata.ts";

export interface Feed {
  kind: "listing" | "log" | "other";
  page: number | undefined;
  /** The entries on all pages, where the feed says. */
  total: number | undefined;
  hasNext: boolean;
  entries: XmlElement[];
}

export function parseFeed(bytes: Buffer): Feed {
  const feed = parseXml(prune(bytes, { facets: "drop" }).xml);
  const entries = childrenOf(feed, "entry");
  const total = Number(textOf(childAt(feed, "totalResults")));
  return {
    kind: kindOf(textOf(childAt(feed, "id")) ?? "", entries),
    page: Number(textOf(childAt(feed, "page"))) || undefined,
    total: Number.isInteger(total) ? total : undefined,
    hasNext: childrenOf(feed, "link").some((link) => link.attributes.rel === "next"),
    entries,
  };
}

function kindOf(feedId: string, entries: readonly XmlElement[]): Feed["kind"] {
  if (feedId.includes("/update/") || entries.some((entry) => childAt(entry, "Event"))) return "log";
  if (feedId.includes("/changes/")) return "other";
  const ids = [feedId, ...entries.map((entry) => textOf(childAt(entry, "id")) ?? "")];
  return ids.some((id) => /\/\/[\w.]*legislation[\w.]*\.gov\.uk\//.test(id)) ? "listing" : "other";
}

export function readListingEntry(entry: XmlElement): Reading<InstrumentRecord> {
  const address = textOf(childAt(entry, "id"));
  if (!address) return { status: "failed", reason: "an entry has no id", excerpt: textOf(entry) };
  const id = idInAddress(address);
  if (!id) return { status: "skipped", reason: "an Act or other legislation, not a statutory instrument" };
  const formats = childrenOf(entry, "link").flatMap(({ attributes: { rel, type } }) =>
    rel === "alternate" ? type : [],
  );
  const summary = englishIn(childAt(entry, "summary"));
  const record: InstrumentRecord = {
    id,
    form: "listing",
    revised: false,
    modified: parseInstant(textOf(childAt(entry, "updated"))),
    facts: {
      title: englishIn(childAt(entry, "title")),
      made: parseDate(childAt(entry, "CreationDate")?.attributes.Date),
      published: parseDate(textOf(childAt(entry, "published"))),
      summary,
      ...subjectsAndKeywords(
        childrenOf(entry, "category").flatMap((category) => category.attributes.term ?? []),
        childrenOf(entry, "Subject").flatMap((subject) => valueAt(subject) ?? []),
      ),
      hasXml: formats.length > 0 ? formats.includes("application/xml") : undefined,
    },
    ...successionIn(entry),
  };
  return { status: "read", record };
}

/** Welsh instruments give each text in both languages. */
export function englishIn(element: XmlElement | undefined): string | undefined {
  const versions = childrenOf(descendantsOf(element, "div")[0]);
  return textOf(versions.find((version) => version.attributes["xml:lang"] === "en") ?? element);
}
