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
  const { ids, titles } = titlesIn(store);
  if (ids.length === 0)
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      `${store.path} holds no instruments to resolve citations against. Fill it with "sigleg refresh --backfill" or "sigleg ingest".`,
    );
  // A draft's title, with the draft's year, names what it became.
  function* instruments(): Generator<{ id: string; title: string | null }> {
    const renamed: { id: string; title: string | null }[] = [];
    for (let place = 0; place < ids.length; place++) {
      const id = ids[place];
      const made = replaced.size > 0 ? replaced.get(id) : undefined;
      if (made) renamed.push({ id: made, title: titles[place] });
      yield { id, title: made ? null : titles[place] };
    }
    yield* renamed;
  }
  const find = citationFinder(instruments(), await loadAliases(aliases));
  return (text, context) =>
    find(text, context).map((mention) =>
      mention.id && replaced.has(mention.id) ? { ...mention, id: replaced.get(mention.id) ?? null } : mention,
    );
}
