import type { Evidence } from "../../transforms/records.ts";
import type { Store } from "./store.ts";

export const DEFAULT_LABEL_SET = "default";

export interface StoredEvidence extends Evidence {
  set: string;
}

const STANDING = `SELECT documents.id, label_set AS "set", rater, source, labels.date, signal
  FROM labels CROSS JOIN documents ON documents.key = labels.document WHERE withdrawn_in_run IS NULL`;

/** False when the same evidence already stands. */
export function addLabel(
  store: Store,
  run: number,
  document: number,
  set: string,
  { rater, source, date, signal }: Omit<Evidence, "id">,
): boolean {
  return (
    store.run(
      "INSERT OR IGNORE INTO labels VALUES (?, ?, ?, ?, ?, ?, ?, NULL)",
      document,
      set,
      rater,
      source,
      date,
      signal,
      run,
    ).changes > 0
  );
}

export function withdrawCorpusLabel(store: Store, run: number, document: number, corpus: string): boolean {
  const sql =
    "UPDATE labels SET withdrawn_in_run = ? WHERE document = ? AND source = ? AND withdrawn_in_run IS NULL";
  return store.run(sql, run, document, corpus).changes > 0;
}

/** Withdraws what one source gave to a set, and returns how many rows that was. */
export function withdrawSource(
  store: Store,
  run: number,
  collection: string,
  set: string,
  source: string,
): number {
  return store.run(
    `UPDATE labels SET withdrawn_in_run = ? WHERE label_set = ? AND source = ? AND withdrawn_in_run IS NULL
     AND (SELECT collection FROM documents WHERE key = document) = ?`,
    run,
    set,
    source,
    collection,
  ).changes;
}

export function evidenceIn(store: Store, collection: string, set: string): StoredEvidence[] {
  return store.all(
    `${STANDING} AND collection = ? AND label_set = ? ORDER BY documents.id, source, rater`,
    collection,
    set,
  );
}

export function evidenceFor(store: Store, documents: readonly number[]): StoredEvidence[] {
  return store.all(
    `${STANDING} AND document IN (SELECT value FROM json_each(?)) ORDER BY label_set, source, rater`,
    JSON.stringify(documents),
  );
}

export interface LabelSource {
  collection: string;
  set: string;
  source: string;
  rows: number;
}

export function labelSources(store: Store): LabelSource[] {
  return store.all(
    `SELECT collection, label_set AS "set", source, count(*) AS rows
     FROM labels CROSS JOIN documents ON documents.key = labels.document
     WHERE withdrawn_in_run IS NULL GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`,
  );
}
