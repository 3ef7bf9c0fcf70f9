/** Appends source records, and keeps each document equal to the merge of its records. */
import { merge } from "../../transforms/merge.ts";
import { LEGISLATION } from "../../transforms/records.ts";
import { type DocumentRow, type PreparedRecord, rowOf } from "./document-rows.ts";
import { addLabel, DEFAULT_LABEL_SET, withdrawCorpusLabel } from "./labels.ts";
import type { Store } from "./store.ts";

export type Change = "added" | "updated" | "unchanged";

export interface SourcedRecord {
  source: string;
  record: PreparedRecord;
}

const COLUMNS: readonly (keyof DocumentRow)[] = [
  "id",
  "type",
  "year",
  "date",
  "view",
  "form",
  "has_xml",
  "title",
  "subjects",
  "facts",
  "features",
  "title_lemmas",
  "summary_lemmas",
  "note_lemmas",
  "summary",
  "note",
];
const PLACES = COLUMNS.map(() => "?").join(", ");
const INSERT = `INSERT INTO documents (collection, ${COLUMNS.join(", ")}) VALUES (?, ${PLACES})`;
const UPDATE = `UPDATE documents SET (${COLUMNS.join(", ")}) = (${PLACES}) WHERE key = ?`;

/** Saves all or none, and says what each did to its document. */
export function saveRecords(store: Store, run: number, records: readonly SourcedRecord[]): Change[] {
  return store.transaction(() => {
    const saved = records.map((record) => saveRecord(store, run, record));
    // The index is far quicker to fill in one statement, in key order.
    store.run(
      `INSERT OR REPLACE INTO search (rowid, title, subjects, text)
       SELECT key, title, subjects, coalesce(nullif(note, ''), summary) FROM documents
       WHERE key IN (SELECT value FROM json_each(?)) ORDER BY key`,
      JSON.stringify(saved.filter(({ change }) => change !== "unchanged").map(({ key }) => key)),
    );
    return saved.map(({ change }) => change);
  });
}

function saveRecord(
  store: Store,
  run: number,
  { source, record }: SourcedRecord,
): { key: number; change: Change } {
  const { collection, row, body } = record;
  const known = store.get<{ key: number }>(
    "SELECT key FROM documents WHERE collection = ? AND id = ?",
    collection,
    row.id,
  );
  const key =
    known?.key ??
    store.run(
      INSERT,
      collection,
      COLUMNS.map((column) => row[column]),
    ).key;
  const earlier = known ? recordsOf(store, key, collection) : [];
  if (earlier.some((stored) => stored.body === body)) return { key, change: "unchanged" };

  store.run("INSERT INTO records VALUES (?, ?, ?, ?)", key, run, source, body);
  for (const pair of record.successions ?? [])
    store.run("INSERT OR IGNORE INTO successions VALUES (?, ?)", pair);
  if (!known) {
    if (record.positive) markPositive(store, run, key, collection);
    return { key, change: "added" };
  }

  const records = recordsOf(store, key, collection).map((stored) => JSON.parse(stored.body));
  let isRelabelled = false;
  if (collection !== LEGISLATION) {
    const isPositive = records.some(({ positive }) => positive);
    isRelabelled = isPositive
      ? markPositive(store, run, key, collection)
      : withdrawCorpusLabel(store, run, key, collection);
  }
  const before = store.get<DocumentRow>("SELECT * FROM documents WHERE key = ?", key) as DocumentRow;
  const after = rowOf(merge(records), [before, row]);
  if (COLUMNS.every((column) => before[column] === after[column]))
    return { key, change: isRelabelled ? "updated" : "unchanged" };
  store.run(
    UPDATE,
    COLUMNS.map((column) => after[column]),
    key,
  );
  store.run("DELETE FROM scores WHERE document = ?", key);
  return { key, change: "updated" };
}

/** A corpus is its owner's working file, so there only the edition ingested last counts. */
function recordsOf(store: Store, key: number, collection: string): { body: string }[] {
  const records = store.all<{ run: number; body: string }>(
    "SELECT run, body FROM records WHERE document = ? ORDER BY run",
    key,
  );
  return collection === LEGISLATION ? records : records.filter(({ run }) => run === records.at(-1)?.run);
}

function markPositive(store: Store, run: number, key: number, corpus: string): boolean {
  return addLabel(store, run, key, DEFAULT_LABEL_SET, {
    rater: null,
    source: corpus,
    date: null,
    signal: null,
  });
}
