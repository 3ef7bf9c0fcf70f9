/** A note may name an instrument by its title or its number alone. The store can often give the other. */
import { documentById } from "../../connectors/store/documents/documents.ts";
import { instrumentsTitled } from "../../connectors/store/monitoring/digest-lookups.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { DigestEntry } from "../../transforms/digest/digest.ts";
import { distinctRelations } from "../../transforms/legislation/effects/affects.ts";
import { isAct, isOnlyANumber } from "../../transforms/legislation/effects/enactments.ts";
import type { Affected } from "../../transforms/records/facts.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { distinct } from "../../transforms/values/collections.ts";

export function withAffectedIdentified(store: Store, entries: readonly DigestEntry[]): DigestEntry[] {
  const unnumbered = entries
    .flatMap(({ affects }) => affects)
    .filter(({ id, title }) => !id && !isAct(title));
  const ids = idsByTitle(store, distinct(unnumbered.map(({ title }) => title)));
  const identified = ({ relation, title, id }: Affected): Affected => {
    if (!id) return { relation, title, id: ids.get(title) ?? null };
    const held = isOnlyANumber(title) ? documentById(store, LEGISLATION, id)?.facts.title : undefined;
    return { relation, title: held ? withoutThe(held) : title, id };
  };
  return entries.map((entry) => ({ ...entry, affects: distinctRelations(entry.affects.map(identified)) }));
}

/** Null for a title that two instruments share. */
function idsByTitle(store: Store, titles: readonly string[]): Map<string, string | null> {
  const ids = new Map<string, string | null>();
  for (const year of distinct(titles.map((title) => title.slice(-4)))) {
    const ofThatYear = titles.filter((title) => title.endsWith(year));
    for (const { id, title } of instrumentsTitled(store, Number(year), ofThatYear)) {
      const key = withoutThe(title ?? "");
      ids.set(key, ids.has(key) ? null : id);
    }
  }
  return ids;
}

function withoutThe(title: string): string {
  return title.replace(/^The /, "");
}
