import type { Mention } from "./mention.ts";

/**
 * The mentions in order. Where two overlap the longer stands, as a title may hold another, except that what
 * resolves beats what does not, and an alias settles a name that fits no one title.
 */
export function withoutOverlaps(mentions: Mention[]): Mention[] {
  const kept: Mention[] = [];
  for (const mention of mentions.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = kept.at(-1);
    if (!last || mention.start >= last.end) kept.push(mention);
    else if (displaces(mention, last)) kept[kept.length - 1] = mention;
  }
  return kept;
}

function displaces(later: Mention, earlier: Mention): boolean {
  if (!later.id) return false;
  if (later.form === "alias") return settles(later, earlier);
  // Without its year, a name inside another is only a part of that one.
  if (earlier.id || (later.end <= earlier.end && !/\d/.test(later.text))) return false;
  // "The Hats Order 2001 (Revocation) Order 2005" does not cite the first, even if the second is unknown.
  return !/^\s*\(/.test(earlier.text.slice(later.end - earlier.start));
}

function settles(alias: Mention, name: Mention): boolean {
  if (name.form === "alias") return !name.id;
  if (name.form !== "short title" || name.problem === "contradicted") return false;
  const isWholeName = name.text.replace(/^The\s+/i, "").startsWith(alias.text) || /^[A-Z]+$/.test(alias.text);
  return isWholeName && (alias.end === name.end || !name.id);
}
