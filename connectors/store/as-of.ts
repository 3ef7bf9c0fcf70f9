/**
 * Shows a reader the store as it was when an earlier run ended. Runs overlap, so a row belongs to that
 * past if its own run had ended by then: runs that have ended never write again.
 */
import { DOCUMENT_COLUMNS } from "./documents/document-rows.ts";
import { type Derive, derivedRow } from "./documents/records.ts";
import type { Store } from "./store.ts";

/** A run, told from one of the same number in another store by when it started. */
export interface RunMark {
  run: number;
  started: string;
}

/** The tables that a dataset comes from, each with the column, if any, that ends a row. */
const HISTORIES: Readonly<Record<string, string | null>> = {
  records: null,
  successions: null,
  withdrawals: "restored_in_run",
  labels: "withdrawn_in_run",
  listings: "withdrawn_in_run",
  grades: "withdrawn_in_run",
  corpus_credits: null,
  assignments: null,
  milestones: null,
  hit_counts: "withdrawn_in_run",
  sources: null,
  downloads: null,
};

/** The last run, of those that had ended by `instant`, to change anything that a dataset comes from. */
export function lastChange(store: Store, instant = "9999"): RunMark | undefined {
  const sql = `SELECT id AS run, started FROM runs
    WHERE end_order <= (SELECT max(end_order) FROM runs WHERE coalesce(finished, found_dead) <= ?) AND ${changedData("id")}
    ORDER BY end_order DESC LIMIT 1`;
  return store.get(sql, instant);
}

export function hasRun(store: Store, { run, started }: RunMark): boolean {
  return store.get("SELECT 1 FROM runs WHERE id = ? AND started = ?", run, started) !== undefined;
}

/**
 * SQLite looks for a name among temporary tables first, so views of the same names make every query
 * see the past. Only documents that have gained a record since are merged again. The file is not changed.
 */
export function rewind(store: Store, { run }: RunMark, derive: Derive): void {
  const later = `SELECT id FROM runs WHERE end_order IS NULL OR end_order > (SELECT end_order FROM runs WHERE id = ${run})`;
  if (!store.get(`SELECT 1 FROM (${later}) WHERE ${changedData("id")}`)) return;
  store.withTemporaryTables(() => {
    store.run("CREATE TEMP TABLE later_runs (id INTEGER PRIMARY KEY)");
    store.run(`INSERT INTO later_runs ${later}`);
    store.run(
      `CREATE TEMP TABLE changed_since AS SELECT DISTINCT document AS key FROM main.records WHERE run IN later_runs`,
    );
    for (const [table, end] of Object.entries(HISTORIES)) {
      const columns = store.all<{ name: string }>("SELECT name FROM pragma_table_info(?)", table);
      const asThen = columns.map(({ name }) =>
        name === end ? `CASE WHEN ${end} NOT IN later_runs THEN ${end} END AS ${end}` : name,
      );
      // A view has no rowid of its own, and queries use it for the order of arrival.
      if (hasRowid(store, table)) asThen.push("rowid AS rowid");
      store.run(
        `CREATE TEMP VIEW ${table} AS SELECT ${asThen.join(", ")} FROM main.${table} WHERE run NOT IN later_runs`,
      );
    }
    store.run("CREATE TEMP TABLE merged_then AS SELECT * FROM main.documents WHERE false");
    const insert = `INSERT INTO merged_then (key, collection, ${DOCUMENT_COLUMNS.join(", ")}) VALUES (?, ?, ${DOCUMENT_COLUMNS.map(() => "?").join(", ")})`;
    for (const { key, collection } of store.all<{ key: number; collection: string }>(
      "SELECT key, collection FROM changed_since CROSS JOIN main.documents USING (key)",
    )) {
      const row = derivedRow(store, key, collection, derive);
      if (row)
        store.run(
          insert,
          key,
          collection,
          DOCUMENT_COLUMNS.map((column) => row[column]),
        );
    }
    store.run("CREATE UNIQUE INDEX temp.changed_by_key ON changed_since (key)");
    store.run("CREATE UNIQUE INDEX temp.merged_by_key ON merged_then (key)");
    store.run("CREATE UNIQUE INDEX temp.merged_by_id ON merged_then (collection, id)");
    store.run(
      "CREATE TEMP VIEW documents AS SELECT * FROM main.documents WHERE key NOT IN changed_since UNION ALL SELECT * FROM merged_then",
    );
  });
}

/** An SQL condition: the run in this column added or ended a row. */
function changedData(run: string): string {
  // Records are many, and have an index.
  const inRecords = `EXISTS (SELECT 1 FROM records WHERE records.run = ${run})`;
  const others = Object.entries(HISTORIES)
    .filter(([table]) => table !== "records")
    .flatMap(([table, end]) =>
      (end ? ["run", end] : ["run"]).map((column) => `SELECT ${column} FROM ${table}`),
    );
  return `(${inRecords} OR ${run} IN (${others.join(" UNION ")}))`;
}

function hasRowid(store: Store, table: string): boolean {
  return (
    store.get("SELECT 1 FROM pragma_table_list(?) WHERE schema = 'main' AND NOT wr", table) !== undefined
  );
}
