/** Firm IDs, after appendix D of Zubek, Dasgupta and Doyle (2020). */

import { compareText } from "../text/text.ts";
import { distinct, groupedBy } from "../values/collections.ts";
import { type Site, siteOf } from "../web/sites.ts";
import { bareName, firmKey } from "./firm-names.ts";

/** One firm in one edition of one directory. */
export interface Listing {
  source: string;
  year: number;
  name: string;
  website: string | null;
  companyNumber: string | null;
  partners: number | null;
  offices: string | null;
  practiceAreas: string | null;
}

/** A user's word that listings under a name, in one year or in all, are a given firm. */
export interface Assignment {
  name: string;
  year: number | null;
  fid: string;
}

export interface Decision extends Listing {
  fid: string;
  because: string;
}

export interface Firm {
  fid: string;
  /** The latest first. */
  names: string[];
  sites: Site[];
  decisions: Decision[];
}

export const LEGAL_500 = "Legal 500";
export const CHAMBERS = "Chambers";
export const SRA = "SRA";

const SOURCE_ORDER: readonly string[] = [LEGAL_500, CHAMBERS];

const CLUES: readonly { name: string; of(listing: Listing): string | null | undefined }[] = [
  { name: "name", of: ({ name }) => firmKey(name) },
  { name: "website", of: ({ website }) => website && siteOf(website)?.key },
  { name: "company number", of: ({ companyNumber }) => companyNumber },
];

/** Editions are taken year by year, so a later one never changes an earlier decision. Row order plays no part. */
export function identifyFirms(listings: readonly Listing[], assignments: readonly Assignment[] = []): Firm[] {
  const assigned = new Map(assignments.map(({ name, year, fid }) => [`${firmKey(name)} ${year}`, fid]));
  const holders = CLUES.map(() => new Map<string, Set<string>>());
  const taken = new Set<string>();
  const decisions: Decision[] = [];
  const decide = (listing: Listing, fid: string, because: string): void => {
    decisions.push({ ...listing, fid, because });
    for (const [i, clue] of CLUES.entries()) {
      const value = clue.of(listing);
      if (value) holders[i].set(value, (holders[i].get(value) ?? new Set<string>()).add(fid));
    }
  };
  const recognise = (listing: Listing, clues: number): boolean => {
    const own =
      assigned.get(`${firmKey(listing.name)} ${listing.year}`) ??
      assigned.get(`${firmKey(listing.name)} null`);
    if (own) decide(listing, own, "assigned by you");
    return (
      own !== undefined ||
      CLUES.slice(0, clues).some(({ name, of }, i) => {
        const [fid, ...others] = holders[i].get(of(listing) ?? "") ?? [];
        if (fid && others.length === 0) decide(listing, fid, `same ${name}`);
        return fid && others.length === 0;
      })
    );
  };

  for (const edition of groupedBy(
    listings.toSorted(inOrder),
    ({ year, source }) => `${year} ${source}`,
  ).values()) {
    // Known names go first, so that a site which two firms now share is seen to be shared.
    for (const listing of edition.filter((candidate) => !recognise(candidate, 1))) {
      if (recognise(listing, CLUES.length)) continue;
      const shared = CLUES.filter(({ of }, i) => holders[i].has(of(listing) ?? "")).map(({ name }) => name);
      const fid = freshId(listing, taken);
      taken.add(fid);
      decide(listing, fid, shared.length > 0 ? `new: several firms have its ${shared.join(" and ")}` : "new");
    }
  }
  return [...groupedBy(decisions, ({ fid }) => fid)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([fid, own]) => firmOf(fid, own));
}

function firmOf(fid: string, decisions: Decision[]): Firm {
  const latestFirst = decisions.toReversed();
  const sites = groupedBy(
    latestFirst.flatMap(({ website }) => siteOf(website ?? "") ?? []),
    ({ key }) => key,
  );
  return {
    fid,
    names: distinct(latestFirst.map(({ name }) => name)),
    sites: [...sites.values()].map(([latest]) => latest),
    decisions,
  };
}

/** Made from the name that the firm first had, and so free of any numbering. */
function freshId({ name, year }: Listing, taken: ReadonlySet<string>): string {
  const slug = bareName(name).replaceAll(" ", "-") || "firm";
  let fid = slug;
  for (let attempt = 1; taken.has(fid); attempt++)
    fid = attempt === 1 ? `${slug}-${year}` : `${slug}-${year}-${attempt}`;
  return fid;
}

function inOrder(a: Listing, b: Listing): number {
  const rank = ({ source }: Listing): number =>
    SOURCE_ORDER.includes(source) ? SOURCE_ORDER.indexOf(source) : SOURCE_ORDER.length;
  return (
    a.year - b.year ||
    rank(a) - rank(b) ||
    compareText(a.source, b.source) ||
    compareText(a.name, b.name) ||
    compareText(JSON.stringify(a), JSON.stringify(b))
  );
}
