/** Appends source records, and keeps each document equal to what its records make. */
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
import { keyOf } from "./documents.ts";

/** Makes a document of its records. `known` are documents whose lemmas it may reuse. */
export type Derive = (
  records: readonly SourceRecord[],
  known?: readonly LemmatisedDocument[],
) => LemmatisedDocument;

export interface StoredRecord {
  run: number;
  source: string;
  /** The record as JSON. */
  body: string;
}

const PLACES = DOCUMENT_COLUMNS.map(() => "?").join(", ");
const INSERT = `INSERT INTO documents (collection, ${DOCUMENT_COLUMNS.join(", ")}) VALUES (?, ${PLACES})`;
// Naming the id would rewrite its index.
const UPDATED_COLUMNS = DOCUMENT_COLUMNS.filter((column) => column !== "id");
const UPDATE = `UPDATE documents SET ${UPDATED_COLUMNS.map((column) => `${column} = ?`).join(", ")} WHERE key = ?`;
const DOCUMENTS_PER_TRANSACTION = 5000;

/** Saves all or none, and says what each did to its document. */
export function appendRecords(
  store: Store,
  run: number,
  records: readonly Sourced<PreparedRecord>[],
  derive: Derive,
): Change[] {
  return store.transaction(() => {
    const changed: number[] = [];
    const changes = records.map((given): Change => {
      const { collection, row } = given.record;
      const key = keyOf(store, collection, row.id);
      if (key === undefined) {
        changed.push(addDocument(store, run, given));
        return "added";
      }
      const isUpdated =
        collection === LEGISLATION
          ? addToInstrument(store, run, key, given, derive)
          : replaceRow(store, run, key, given);
      if (isUpdated) changed.push(key);
      return isUpdated ? "updated" : "unchanged";
    });
    reindex(store, changed);
    return changes;
  });
}

/** The record that a row of a corpus now has. */
export function standingRow(store: Store, collection: string, id: string): StoredRecord | undefined {
  const key = keyOf(store, collection, id);
  return key === undefined ? undefined : recordsOf(store, key).at(-1);
}

/** The row that a document's records make; undefined when it has none, as in a store rewound to before it came. */
export function derivedRow(
  store: Store,
  key: number,
  collection: string,
  derive: Derive,
): DocumentRow | undefined {
  const records = recordsThatCount(recordsOf(store, key), collection);
  return records.length > 0 ? documentRow(derive(records)) : undefined;
}

/** Derives every document again from its records. Other jobs may write between its transactions. */
export function remergeAll(store: Store, derive: Derive): void {
  const documents = store.all<{ key: number; collection: string }>("SELECT key, collection FROM documents");
  for (let start = 0; start < documents.length; start += DOCUMENTS_PER_TRANSACTION) {
    store.transaction(() => {
      const changed = documents
        .slice(start, start + DOCUMENTS_PER_TRANSACTION)
        .filter(({ key, collection }) => {
          const row = derivedRow(store, key, collection, derive);
          return row && updateDocument(store, key, storedRow(store, key), row);
        });
      reindex(
        store,
        changed.map(({ key }) => key),
      );
    });
  }
}

function addDocument(store: Store, run: number, given: Sourced<PreparedRecord>): number {
  const { collection, row, positive } = given.record;
  const { key } = store.run(
    INSERT,
    collection,
    DOCUMENT_COLUMNS.map((column) => row[column]),
  );
  addRecord(store, run, key, given);
  if (positive) markPositive(store, run, key, collection);
  return key;
}

function addToInstrument(
  store: Store,
  run: number,
  key: number,
  given: Sourced<PreparedRecord>,
  derive: Derive,
): boolean {
  const { body, row } = given.record;
  const earlier = recordsOf(store, key);
  if (withoutReparsed(earlier).some((stored) => stored.body === body)) return false;
  addRecord(store, run, key, given);
  const records = recordsThatCount([...earlier, { run, source: given.source, body }], LEGISLATION);
  const before = storedRow(store, key);
  return updateDocument(store, key, before, documentRow(derive(records, [before, row].map(documentOf))));
}

function replaceRow(store: Store, run: number, key: number, given: Sourced<PreparedRecord>): boolean {
  const { collection, body, row, positive } = given.record;
  const earlier = recordsOf(store, key);
  if (earlier.at(-1)?.body !== body) addRecord(store, run, key, given);
  else if (earlier.length === 1) return false;
  const isRelabelled = positive
    ? markPositive(store, run, key, collection)
    : withdrawCorpusLabel(store, run, key, collection);
  return updateDocument(store, key, storedRow(store, key), row) || isRelabelled;
}

function addRecord(
  store: Store,
  run: number,
  key: number,
  { source, record }: Sourced<PreparedRecord>,
): void {
  store.run("INSERT INTO records VALUES (?, ?, ?, ?)", key, run, source, record.body);
  for (const pair of record.successions ?? [])
    store.run("INSERT OR IGNORE INTO successions VALUES (?, ?, ?)", pair, run);
}

/** False where nothing differs. */
function updateDocument(store: Store, key: number, before: DocumentRow, after: DocumentRow): boolean {
  if (UPDATED_COLUMNS.every((column) => before[column] === after[column])) return false;
  store.run(
    UPDATE,
    UPDATED_COLUMNS.map((column) => after[column]),
    key,
  );
  store.run("DELETE FROM scores WHERE document = ?", key);
  return true;
}

function storedRow(store: Store, key: number): DocumentRow {
  return store.get<DocumentRow>("SELECT * FROM documents WHERE key = ?", key) as DocumentRow;
}

/** In their order of arrival. */
function recordsOf(store: Store, key: number): StoredRecord[] {
  return store.all("SELECT run, source, body FROM records WHERE document = ? ORDER BY rowid", key);
}

/** A corpus is its owner's working file, so there only the last record counts. */
function recordsThatCount(records: readonly StoredRecord[], collection: string): SourceRecord[] {
  const counting = collection === LEGISLATION ? withoutReparsed(records) : records.slice(-1);
  return counting.map(({ body }) => JSON.parse(body));
}

/** A source that another version of the parser has read since counts only as it was read last. */
function withoutReparsed(records: readonly StoredRecord[]): StoredRecord[] {
  const parserOf = ({ body }: StoredRecord): number => JSON.parse(body).parser;
  const replaces = (later: StoredRecord, record: StoredRecord): boolean =>
    later.source === record.source && later.run !== record.run && parserOf(later) !== parserOf(record);
  return records.filter(
    (record, place) => !records.slice(place + 1).some((later) => replaces(later, record)),
  );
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
