import { titlesIn } from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import type { Store } from "../../connectors/store/store.ts";
import { loadAliases } from "../../connectors/tables/reference.ts";
import { type CitationFinder, citationFinder } from "../../transforms/citations/finder.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { SiglegError } from "../../transforms/values/errors.ts";

export interface FinderOptions {
  /** A table of short names and the instruments that they stand for, laid over the one that ships. */
  aliases?: string;
}

/** A citation of a draft resolves to the instrument that it became. */
export async function loadFinder(store: Store, { aliases }: FinderOptions): Promise<CitationFinder> {
  const replaced = replacements(store, LEGISLATION);
  const titles = titlesIn(store);
  // A draft's title, with the draft's year, names what it became.
  for (const draft of replaced.size > 0 ? titles.filter(({ id }) => replaced.has(id)) : []) {
    titles.push({ id: replaced.get(draft.id) ?? draft.id, title: draft.title });
    draft.title = null;
  }
  if (titles.length === 0)
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      `${store.path} holds no instruments to resolve citations against. Fill it with "sigleg refresh --backfill" or "sigleg ingest".`,
    );
  const find = citationFinder(titles, await loadAliases(aliases));
  return (text, context) =>
    find(text, context).map((mention) =>
      mention.id && replaced.has(mention.id) ? { ...mention, id: replaced.get(mention.id) ?? null } : mention,
    );
}
