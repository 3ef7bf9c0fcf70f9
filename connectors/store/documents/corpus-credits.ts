/** The source and licence that each corpus states. A correction is a new row, so that past builds repeat. */
import type { CorpusCredit } from "../../../transforms/records/records.ts";
import type { Store } from "../store.ts";

/** Empty for a corpus that has stated neither. */
export function creditOf(store: Store, collection: string): CorpusCredit {
  const row = store.get<{ source: string | null; licence: string | null }>(
    "SELECT source, licence FROM corpus_credits WHERE collection = ? ORDER BY run DESC LIMIT 1",
    collection,
  );
  return { source: row?.source ?? undefined, licence: row?.licence ?? undefined };
}

/** What is not given stays as it was. */
export function setCredit(store: Store, run: number, collection: string, given: CorpusCredit): void {
  const had = creditOf(store, collection);
  const { source = had.source, licence = had.licence } = given;
  if (source === had.source && licence === had.licence) return;
  store.run("DELETE FROM corpus_credits WHERE collection = ? AND run = ?", collection, run);
  store.run(
    "INSERT INTO corpus_credits VALUES (?, ?, ?, ?)",
    collection,
    source ?? null,
    licence ?? null,
    run,
  );
}
