import type { LemmatisedDocument, View } from "../../../transforms/records/records.ts";
import type { Period } from "../../../transforms/values/period.ts";
import type { Store } from "../store.ts";
import { type DocumentRow, documentOf } from "./document-rows.ts";

export interface StoredDocument extends LemmatisedDocument {
  key: number;
}

export interface Holding {
  collection: string;
  year: number | null;
  type: string | null;
  view: View | null;
  hasXml: number | null;
  count: number;
}

export interface SearchHit {
  id: string;
  title: string | null;
  date: string | null;
}

/** Learners read lemmas, so the prose, which is most of a row, stays on disk. */
const WITHOUT_PROSE = `key, id, type, year, date, view, form, has_xml, title, subjects, facts, features,
  title_lemmas, summary_lemmas, note_lemmas`;
const WHOLE = `${WITHOUT_PROSE}, summary, note`;

export function collectionsIn(store: Store): string[] {
  const after = (name: string): string[] => {
    const next = store.get<{ name: string | null }>(
      "SELECT min(collection) AS name FROM documents WHERE collection > ?",
      name,
    )?.name;
    return next ? [next, ...after(next)] : [];
  };
  return after("");
}

export function keyOf(store: Store, collection: string, id: string): number | undefined {
  return store.get<{ key: number }>(
    "SELECT key FROM documents WHERE collection = ? AND id = ?",
    collection,
    id,
  )?.key;
}

export function documentById(store: Store, collection: string, id: string): StoredDocument | undefined {
  return store
    .arrays(`SELECT ${WHOLE} FROM documents WHERE collection = ? AND id = ?`, collection, id)
    .map(stored)
    .at(0);
}

/** By year and then id, without the summary and note. */
export function documentsIn(store: Store, collection: string, period?: Period): StoredDocument[] {
  return store.arrays(...inOrder(WITHOUT_PROSE, collection, period)).map(stored);
}

/** The same documents, a batch at a time, and whole unless told. */
export function* documentBatches(
  store: Store,
  collection: string,
  period: Period | undefined,
  size: number,
  { withProse = true }: { withProse?: boolean } = {},
): Generator<StoredDocument[]> {
  const sql = `SELECT ${withProse ? WHOLE : WITHOUT_PROSE}
    FROM (SELECT value FROM json_each(?)) CROSS JOIN documents ON key = value`;
  const keys = store.column<number>(...inOrder("key", collection, period));
  for (let start = 0; start < keys.length; start += size) {
    const batch = keys.slice(start, start + size);
    // In a store that is rewound, the rows come in another order.
    const rows = new Map(store.arrays(sql, JSON.stringify(batch)).map((row) => [row[0], row]));
    yield batch.map((key) => stored(rows.get(key) ?? []));
  }
}

function within(period: Period | undefined): string {
  return period ? `AND ${period.by} BETWEEN ? AND ?` : "";
}

function inOrder(columns: string, collection: string, period?: Period): [sql: string, ...unknown[]] {
  const sql = `SELECT ${columns} FROM documents WHERE collection = ? ${within(period)}
    ORDER BY year, length(id), id`;
  return [sql, collection, period ? [period.from, period.to] : []];
}

/** Instruments that appeared between two days, going by the day of making where the other is not known. */
export function idsIssuedIn(store: Store, first: string, last: string): string[] {
  const sql = `SELECT id FROM documents WHERE collection = 'legislation' AND year BETWEEN ? - 1 AND ? + 1
    AND coalesce(facts ->> 'published', date) BETWEEN ? AND ?`;
  return store
    .all<{ id: string }>(sql, Number.parseInt(first, 10), Number.parseInt(last, 10), first, last)
    .map(({ id }) => id);
}

export function titlesIn(store: Store): { ids: string[]; titles: (string | null)[] } {
  // The plus sign has SQLite read the table in order, which is quicker than hopping there from an index.
  const sql =
    "SELECT json_group_array(id), json_group_array(title) FROM documents WHERE +collection = 'legislation'";
  // Two lists as JSON come sooner than a row for each instrument does.
  const [ids, titles] = store.arrays<string[]>(sql)[0].map((list) => JSON.parse(list));
  return { ids, titles };
}

export function holdingsOf(store: Store): Holding[] {
  return store.all(
    "SELECT collection, year, type, view, has_xml AS hasXml, count(*) AS count FROM documents GROUP BY 1, 2, 3, 4, 5",
  );
}

export function countDocuments(store: Store, collection: string, period?: Period): number {
  const sql = `SELECT count(*) AS count FROM documents WHERE collection = ? ${within(period)}`;
  return store.get<{ count: number }>(sql, collection, period ? [period.from, period.to] : [])?.count ?? 0;
}

export function hasFullViews(store: Store, collection: string): boolean {
  return (
    store.get("SELECT 1 FROM documents WHERE collection = ? AND view = 'full'", collection) !== undefined
  );
}

export function sourcesOf(store: Store, key: number): string[] {
  return store
    .all<{ source: string }>("SELECT DISTINCT source FROM records WHERE document = ? ORDER BY source", key)
    .map(({ source }) => source);
}

/** Documents that hold every word, or every "quoted phrase", best first. Nothing else is query syntax. */
export function searchDocuments(
  store: Store,
  collection: string,
  words: string,
  limit: number,
  period?: Period,
): SearchHit[] {
  const phrases = (words.match(/"[^"]+"|[^\s"]+/g) ?? []).filter((phrase) => /[\p{L}\p{N}]/u.test(phrase));
  if (phrases.length === 0) return [];
  return store.all(
    `SELECT id, title, date FROM (SELECT rowid AS hit, bm25(search, 8, 3, 1) AS rank FROM search WHERE search MATCH ?)
     CROSS JOIN documents ON key = hit WHERE collection = ? ${within(period)} ORDER BY rank, id LIMIT ?`,
    phrases.map((phrase) => `"${phrase.replace(/["\0]/g, "")}"`).join(" "),
    collection,
    period ? [period.from, period.to] : [],
    limit,
  );
}

/** From the columns of `WHOLE` or `WITHOUT_PROSE`, in their order. */
function stored(values: readonly unknown[]): StoredDocument {
  const [key, id, type, year, date, view, form, has_xml, title, subjects, facts, features] = values;
  const [title_lemmas, summary_lemmas, note_lemmas, summary = null, note = null] = values.slice(12);
  const row = {
    id,
    type,
    year,
    date,
    view,
    form,
    has_xml,
    title,
    subjects,
    facts,
    features,
    title_lemmas,
    summary_lemmas,
    note_lemmas,
    summary,
    note,
  };
  const document = documentOf(row as DocumentRow) as StoredDocument;
  document.key = key as number;
  return document;
}
