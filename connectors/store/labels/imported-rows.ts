/** Queries on any table whose rows keep the file that gave them, in `file`, and end with `withdrawn_in_run`. */
import type { Store } from "../store.ts";

/** Which rows an import may replace: those of one label set, say. */
export interface ImportScope {
  table: string;
  /** A condition in SQL, with a value for each of its question marks. */
  condition?: string;
  values?: readonly unknown[];
}

/** Absolute paths, or bare names for rows from a store of format 1. */
export function importedFiles(store: Store, scope: ImportScope): string[] {
  const sql = `SELECT DISTINCT file FROM ${scope.table} WHERE file IS NOT NULL AND ${standing(scope)}`;
  return store.all<{ file: string }>(sql, scope.values ?? []).map(({ file }) => file);
}

/** Every path that the store had read from by the time of a file's last rows. */
export function pathsReadUntil(store: Store, { table }: ImportScope, file: string): string[] {
  const sql = `SELECT DISTINCT path FROM sources WHERE run <= (SELECT max(run) FROM ${table} WHERE file = ?) ORDER BY path`;
  return store.all<{ path: string }>(sql, file).map(({ path }) => path);
}

/** The rowids of what a file gave. */
export function rowsOfFile(store: Store, scope: ImportScope, file: string): number[] {
  const sql = `SELECT json_group_array(rowid) AS keys FROM ${scope.table} WHERE file = ? AND ${standing(scope)}`;
  return JSON.parse(store.get<{ keys: string }>(sql, file, scope.values ?? [])?.keys ?? "[]");
}

export function moveFile(store: Store, scope: ImportScope, from: string, to: string): void {
  const sql = `UPDATE ${scope.table} SET file = ? WHERE file = ? AND ${standing(scope)}`;
  store.run(sql, to, from, scope.values ?? []);
}

export function withdrawRows(
  store: Store,
  run: number,
  { table }: ImportScope,
  rowids: readonly number[],
): void {
  const sql = `UPDATE ${table} SET withdrawn_in_run = ? WHERE rowid IN (SELECT value FROM json_each(?))`;
  store.run(sql, run, JSON.stringify(rowids));
}

export function keysById(store: Store, collection: string): Map<string, number> {
  const rows = store.all<{ id: string; key: number }>(
    "SELECT id, key FROM documents WHERE collection = ?",
    collection,
  );
  return new Map(rows.map(({ id, key }) => [id, key]));
}

function standing({ condition = "true" }: ImportScope): string {
  return `withdrawn_in_run IS NULL AND (${condition})`;
}
