/** Appends source records, and keeps each document equal to the merge of its records. */

import { deriveDocument } from "../../../transforms/records/derive.ts";
import type { Change } from "../../../transforms/records/ledger.ts";
import type { Sourced } from "../../../transforms/records/readings.ts";
import {
  LEGISLATION,
  type LemmatisedDocument,
  type SourceRecord,
} from "../../../transforms/records/records.ts";
import { addLabel, DEFAULT_LABEL_SET, withdrawCorpusLabel } from "../labels/labels.ts";
import type { Store } from "../store.ts";
import {
  DOCUMENT_COLUMNS,
  type DocumentRow,
  documentOf,
  documentRow,
  type PreparedRecord,
} from "./document-rows.ts";

const PLACES = DOCUMENT_COLUMNS.map(() => "?").join(", ");
const INSERT = `INSERT INTO documents (collection, ${DOCUMENT_COLUMNS.join(", ")}) VALUES (?, ${PLACES})`;
const UPDATE = `UPDATE documents SET (${DOCUMENT_COLUMNS.join(", ")}) = (${PLACES}) WHERE key = ?`;

/** Makes a document of its records. `known` are documents whose lemmas it may reuse. */
export type Derive = (
  records: readonly SourceRecord[],
  known?: readonly LemmatisedDocument[],
) => LemmatisedDocument;

/** @deprecated Use saveDocuments. */
export function saveRecords(
  store: Store,
  run: number,
  records: readonly Sourced<PreparedRecord>[],
): Change[] {
  return appendRecords(store, run, records, deriveDocument);
}

/** Saves all or none, and says what each did to its document. */
export function appendRecords(
  store: Store,
  run: number,
  records: readonly Sourced<PreparedRecord>[],
  derive: Derive,
): Change[] {
  return store.transaction(() => {
    const saved = records.map((record) => saveRecord(store, run, record, derive));
    reindex(
      store,
      saved.filter(({ change }) => change !== "unchanged").map(({ key }) => key),
    );
    return saved.map(({ change }) => change);
  });
}

function saveRecord(
  store: Store,
  run: number,
  { source, record }: Sourced<PreparedRecord>,
  derive: Derive,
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
      DOCUMENT_COLUMNS.map((column) => row[column]),
    ).key;
  const earlier = known ? recordsOf(store, key, collection) : [];
  if (earlier.some((stored) => stored.body === body)) return { key, change: "unchanged" };

  store.run("INSERT INTO records VALUES (?, ?, ?, ?)", key, run, source, body);
  for (const pair of record.successions ?? [])
    store.run("INSERT OR IGNORE INTO successions VALUES (?, ?, ?)", pair, run);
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
  const after = documentRow(derive(records, [before, row].map(documentOf)));
  if (DOCUMENT_COLUMNS.every((column) => before[column] === after[column]))
    return { key, change: isRelabelled ? "updated" : "unchanged" };
  store.run(
    UPDATE,
    DOCUMENT_COLUMNS.map((column) => after[column]),
    key,
  );
  store.run("DELETE FROM scores WHERE document = ?", key);
  return { key, change: "updated" };
}

/**
 * The records that count. A source that has been parsed again counts as it was parsed last. A corpus is its
 * owner's working file, so there only the edition ingested last counts.
 */
export function recordsOf(store: Store, key: number, collection: string): { body: string }[] {
  const records = store.all<{ run: number; source: string; body: string }>(
    "SELECT run, source, body FROM records WHERE document = ? ORDER BY run",
    key,
  );
  if (collection !== LEGISLATION) return records.filter(({ run }) => run === records.at(-1)?.run);
  const parserOf = ({ body }: { body: string }): number => JSON.parse(body).parser;
  return records.filter(
    (record) =>
      !records.some(
        (other) =>
          other.source === record.source && other.run > record.run && parserOf(other) !== parserOf(record),
      ),
  );
}

/** The row that a document's records make; undefined when it has none, as in a store rewound to before it came. */
export function derivedRow(
  store: Store,
  key: number,
  collection: string,
  derive: Derive,
): DocumentRow | undefined {
  const records = recordsOf(store, key, collection).map(({ body }): SourceRecord => JSON.parse(body));
  return records.length > 0 ? documentRow(derive(records)) : undefined;
}

/** Derives every document again from its records. */
export function remergeAll(store: Store, derive: Derive = deriveDocument): void {
  store.transaction(() => {
    const documents = store.all<{ key: number; collection: string }>("SELECT key, collection FROM documents");
    for (const { key, collection } of documents) {
      const row = derivedRow(store, key, collection, derive) as DocumentRow;
      store.run(
        UPDATE,
        DOCUMENT_COLUMNS.map((column) => row[column]),
        key,
      );
    }
    reindex(
      store,
      documents.map(({ key }) => key),
    );
  });
}

/** The index is far quicker to fill in one statement, in key order. */
function reindex(store: Store, keys: readonly number[]): void {
  store.run(
    `INSERT OR REPLACE INTO search (rowid, title, subjects, text)
     SELECT key, title, subjects, coalesce(nullif(note, ''), summary) FROM documents
     WHERE key IN (SELECT value FROM json_each(?)) ORDER BY key`,
    JSON.stringify(keys),
  );
}

function markPositive(store: Store, run: number, key: number, corpus: string): boolean {
  return addLabel(store, run, key, DEFAULT_LABEL_SET, {
    rater: null,
    source: corpus,
    date: null,
    signal: null,
  });
}
