/** The query variants of Zubek, Dasgupta and Doyle, Predicting the Impact of Legislative Texts, section 3.2. */
import { tidy } from "../text/text.ts";

export const PAPER_VARIANTS = ["quoted", "brackets-out", "subset-quoted", "subset-brackets-out"] as const;
/** `firms` asks for the quoted title on the raters' own sites, several to a query. */
export type Variant = (typeof PAPER_VARIANTS)[number] | "firms";
export const VARIANTS: readonly Variant[] = [...PAPER_VARIANTS, "firms"];

const SUBSET: readonly string[] = ["com", "co.uk"];
const SITES_PER_QUERY = 8;

export function queriesFor(title: string, variant: Variant, sites: readonly string[]): string[] {
  const name = tidy(title.replace(/["“”]/g, "").replace(/^The /i, ""));
  const parts = variant.endsWith("brackets-out")
    ? name
        .split(/[()]|(?<=\S) (?=\S+ \d{4}$)/)
        .map(tidy)
        .filter(Boolean)
    : [name];
  const phrases = parts.map((part) => `"${part}"`).join(" ");
  const within = (hosts: readonly string[]): string =>
    `${phrases} (${hosts.map((host) => `site:${host}`).join(" OR ")})`;
  if (variant === "firms") {
    return Array.from({ length: Math.ceil(sites.length / SITES_PER_QUERY) }, (_, i) =>
      within(sites.slice(i * SITES_PER_QUERY, (i + 1) * SITES_PER_QUERY)),
    );
  }
  return [variant.startsWith("subset") ? within(SUBSET) : `${phrases} -site:gov.uk`];
}

/** Providers sometimes ignore `site:`, so each result's host is checked. */
export function isInScope({ hostname }: URL, variant: Variant): boolean {
  const isUnder = (suffix: string): boolean => `.${hostname}`.endsWith(`.${suffix}`);
  return !isUnder("gov.uk") && (!variant.startsWith("subset") || SUBSET.some(isUnder));
}
