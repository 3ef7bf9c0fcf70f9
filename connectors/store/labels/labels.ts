import type { Evidence } from "../../../transforms/records/records.ts";
import type { Store } from "../store.ts";

export const DEFAULT_LABEL_SET = "default";
/** The source of all harvested evidence. */
export const WEB_SOURCE = "the web";

export interface StoredEvidence extends Evidence {
  set: string;
  /** The day that it entered the store. */
  seen: string;
}

const STANDING = `SELECT documents.id, label_set AS "set", rater, source, labels.date, signal, url, context,
    substr(started, 1, 10) AS seen
  FROM labels CROSS JOIN documents ON documents.key = labels.document JOIN runs ON runs.id = run WHERE withdrawn_in_run IS NULL`;

/** False when the same evidence already stands. */
export function addLabel(
  store: Store,
  run: number,
  document: number,
  set: string,
  { rater, source, date, signal, url = null, context = null }: Omit<Evidence, "id">,
): boolean {
  return (
    store.run(
      "INSERT OR IGNORE INTO labels VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
      document,
      set,
      rater,
      source,
      date,
      signal,
      url,
      context,
      run,
    ).changes > 0
  );
}

export function webLabelsOf(
  store: Store,
  set: string,
  rater: string,
): { label: number; document: number; url: string; date: string | null; context: string | null }[] {
  return store.all(
    "SELECT rowid AS label, document, url, date, context FROM labels WHERE rater = ? AND url IS NOT NULL AND label_set = ? AND source = ? AND withdrawn_in_run IS NULL",
    rater,
    set,
    WEB_SOURCE,
  );
}

export function withdrawLabel(store: Store, run: number, label: number): void {
  store.run("UPDATE labels SET withdrawn_in_run = ? WHERE rowid = ?", run, label);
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
    `${STANDING} AND collection = ? AND label_set = ? ORDER BY documents.id, source, rater, url`,
    collection,
    set,
  );
}

export function evidenceFor(store: Store, documents: readonly number[]): StoredEvidence[] {
  return store.all(
    `${STANDING} AND document IN (SELECT value FROM json_each(?)) ORDER BY label_set, source, rater, url`,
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
