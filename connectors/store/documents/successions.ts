/** A draft, or an instrument known by its ISBN, counts once: as whatever replaced it. */
import { candidateIds, isNumbered } from "../../../transforms/records/identity.ts";
import { LEGISLATION } from "../../../transforms/records/records.ts";
import type { Store } from "../store.ts";
import { keyOf } from "./documents.ts";

/** The last in line of those in the store that replace `id`, or `id` itself when none does. */
export function currentId(store: Store, id: string): string {
  if (isNumbered(id)) return id;
  const line = new Set([id]);
  for (const earlier of line) {
    if (isNumbered(earlier)) continue;
    for (const { later } of store.all<{ later: string }>(
      "SELECT later FROM successions WHERE earlier = ? ORDER BY later",
      earlier,
    ))
      line.add(later);
  }
  const held = [...line].slice(1).filter((later) => keyOf(store, LEGISLATION, later) !== undefined);
  return held.find(isNumbered) ?? held.at(-1) ?? id;
}

/** Each document in the store that another replaces, with the one that does. */
export function replacements(store: Store, collection: string): Map<string, string> {
  if (collection !== LEGISLATION) return new Map();
  const held = store.all<{ id: string }>(
    "SELECT DISTINCT id FROM successions CROSS JOIN documents ON collection = ? AND id = earlier",
    LEGISLATION,
  );
  return new Map(
    held
      .map(({ id }): [string, string] => [id, currentId(store, id)])
      .filter(([id, current]) => id !== current),
  );
}

/** The document that a user means by an id, an address or a citation. */
export function resolveReference(
  store: Store,
  collection: string,
  reference: string,
): { id: string; key: number } | undefined {
  const candidates =
    collection === LEGISLATION
      ? candidateIds(reference).map((id) => currentId(store, id))
      : [reference, reference.trim(), ...candidateIds(reference)];
  for (const id of candidates) {
    const key = keyOf(store, collection, id);
    if (key !== undefined) return { id, key };
  }
  return undefined;
}
