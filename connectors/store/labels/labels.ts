import { basename } from "node:path";
import type { Evidence } from "../../../transforms/records/records.ts";
import type { Store } from "../store.ts";
import type { ImportScope } from "./imported-rows.ts";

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

/** False when the same evidence already stands. `file` is the path of the table that gave it, if one did. */
export function addLabel(
  store: Store,
  run: number,
  document: number,
  set: string,
  { rater, source, date, signal, url = null, context = null }: Omit<Evidence, "id">,
  file: string | null = null,
): boolean {
  const sql = `INSERT OR IGNORE INTO labels (document, label_set, rater, source, date, signal, url, context, run, file)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
  return store.run(sql, document, set, rater, source, date, signal, url, context, run, file).changes > 0;
}

/** The rowid of this evidence, if `file` gave it. */
export function standingLabel(
  store: Store,
  document: number,
  set: string,
  { rater, date, signal }: Omit<Evidence, "id">,
  file: string,
): number | undefined {
  const sql = `SELECT rowid FROM labels WHERE document = ? AND label_set = ? AND source = ? AND ifnull(rater, '') = ?
    AND ifnull(date, '') = ? AND ifnull(signal, '') = ? AND file = ? AND withdrawn_in_run IS NULL`;
  return store.get<{ rowid: number }>(
    sql,
    document,
    set,
    basename(file),
    rater ?? "",
    date ?? "",
    signal ?? "",
    file,
  )?.rowid;
}

export function labelSetScope(collection: string, set: string): ImportScope {
  // So put, it reads only the index of documents, and in most stores none of that.
  const others = "SELECT key FROM documents WHERE collection < ? OR collection > ?";
  return {
    table: "labels",
    condition: `label_set = ? AND document NOT IN (${others})`,
    values: [set, collection, collection],
  };
}

export function withdrawLabel(store: Store, run: number, label: number): void {
  store.run("UPDATE labels SET withdrawn_in_run = ? WHERE rowid = ?", run, label);
}

export function withdrawCorpusLabel(store: Store, run: number, document: number, corpus: string): boolean {
  const sql =
    "UPDATE labels SET withdrawn_in_run = ? WHERE document = ? AND source = ? AND withdrawn_in_run IS NULL";
  return store.run(sql, run, document, corpus).changes > 0;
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
