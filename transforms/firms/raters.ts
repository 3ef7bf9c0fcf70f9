import { distinct, groupedBy } from "../values/collections.ts";
import { siteOf } from "../web/sites.ts";
import { type Firm, SRA } from "./firm-ids.ts";
import { firmKey } from "./firm-names.ts";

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

/**
 * A window that was fixed earlier, as it applies to the editions held now. Later editions do not count. An edition
 * that a correction has withdrawn drops out, and a directory with none of its fixed editions is taken as it is.
 */
export function fixedWindow(firms: readonly Firm[], fixed: RaterWindow): RaterWindow {
  const listings = firms.flatMap(({ decisions }) => decisions);
  const stillHeld = Object.entries(fixed).flatMap(([source, years]) => {
    const held = years.filter((year) => listings.some((one) => one.source === source && one.year === year));
    return held.length > 0 ? [[source, held]] : [];
  });
  return { ...raterWindow(firms), ...Object.fromEntries(stillHeld) };
}

/** As in "all of Legal 500 2024, 2025, or all of Chambers 2025". */
export function describeWindow(window: RaterWindow): string {
  return Object.entries(window)
    .map(([source, years]) => `all of ${source} ${years.join(", ")}`)
    .join(", or ");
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
