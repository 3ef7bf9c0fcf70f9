import { distinct, groupedBy } from "../values/collections.ts";
import { siteOf } from "../web/sites.ts";
import { type Firm, firmKey, SRA } from "./firm-ids.ts";

/** For each directory, the years in all of which a firm must be listed to be a rater. */
export type RaterWindow = Record<string, number[]>;

/** The years given, or else every edition held. The register of all solicitors counts only when there is no directory. */
export function raterWindow(firms: readonly Firm[], years?: { from: number; to: number }): RaterWindow {
  const editions = groupedBy(
    firms.flatMap(({ decisions }) => decisions),
    ({ source }) => source,
  );
  if (editions.size > 1) editions.delete(SRA);
  const stated = years && Array.from({ length: years.to - years.from + 1 }, (_, i) => years.from + i);
  return Object.fromEntries(
    [...editions].map(([source, listings]) => [
      source,
      stated ?? distinct(listings.map(({ year }) => year)).sort(),
    ]),
  );
}

export function isListedThroughout({ decisions }: Firm, window: RaterWindow): boolean {
  return Object.entries(window).some(([source, years]) =>
    years.every((year) => decisions.some((listing) => listing.source === source && listing.year === year)),
  );
}

/**
 * Who stands behind a rater as evidence names it: by firm ID, site or name. Undefined for a known firm that
 * is no rater. One that no directory knows stands for itself. A site that firms share counts as one of them.
 */
export function raterIdentifier(
  firms: readonly (Firm & { rater: boolean })[],
): (rater: string) => string | undefined {
  const known = new Map<string, string | undefined>();
  for (const { fid, names, sites, rater } of firms
    .toReversed()
    .sort((a, b) => Number(a.rater) - Number(b.rater))) {
    for (const key of [
      ...names.map((name) => `name ${firmKey(name)}`),
      ...sites.map((site) => `site ${site.key}`),
      `fid ${fid}`,
    ])
      known.set(key, rater ? fid : undefined);
  }
  const identify = (rater: string): string | undefined => {
    const site = `site ${rater.includes(".") || rater.includes(":") ? siteOf(rater)?.key : ""}`;
    const key = [`fid ${rater}`, site, `name ${firmKey(rater)}`].find((candidate) => known.has(candidate));
    return key === undefined ? firmKey(rater).replaceAll(" ", "-") || rater : known.get(key);
  };
  const remembered = new Map<string, string | undefined>();
  return (rater) => {
    if (!remembered.has(rater)) remembered.set(rater, identify(rater));
    return remembered.get(rater);
  };
}
