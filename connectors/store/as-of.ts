/** Shows a reader the store as it was after an earlier run. */
import { merge } from "../../transforms/records/merge.ts";
import { DOCUMENT_COLUMNS, rowOf } from "./documents/document-rows.ts";
import { recordsOf } from "./documents/records.ts";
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
  assignments: null,
  milestones: null,
  hit_counts: null,
  sources: null,
  downloads: null,
};

/** The last run that had ended by then. One that was killed has ended by the time that another starts. */
export function lastRunEndedBy(store: Store, instant: string): number {
  const sql =
    "SELECT max(CASE WHEN finished <= @instant THEN id ELSE id - 1 END) AS run FROM runs WHERE started <= @instant";
  return store.get<{ run: number | null }>(sql, { instant })?.run ?? 0;
}

/** The last run up to `limit` that changed anything a dataset comes from. */
export function lastChange(store: Store, limit: number): RunMark | undefined {
  const changes = Object.entries(HISTORIES).flatMap(([table, end]) =>
    // Records are many, and in the order of their runs.
    table === "records"
      ? "SELECT * FROM (SELECT run FROM records WHERE run <= @limit ORDER BY rowid DESC LIMIT 1)"
      : ["run", ...(end ? [end] : [])].map(
          (column) => `SELECT max(${column}) FROM ${table} WHERE ${column} <= @limit`,
        ),
  );
  return store.get(
    `SELECT id AS run, started FROM runs WHERE id = (SELECT max(run) FROM (${changes.join(" UNION ALL ")}))`,
    { limit },
  );
}

export function hasRun(store: Store, { run, started }: RunMark): boolean {
  return store.get("SELECT 1 FROM runs WHERE id = ? AND started = ?", run, started) !== undefined;
}

/**
 * SQLite looks for a name among temporary tables first, so views of the same names make every query
 * see the past. Only documents that have gained a record since are merged again. The file is not changed.
 */
export function rewind(store: Store, run: number): void {
  store.withTemporaryTables(() => {
    store.run(
      `CREATE TEMP TABLE changed_since AS SELECT DISTINCT document AS key FROM main.records WHERE run > ${run}`,
    );
    for (const [table, end] of Object.entries(HISTORIES)) {
      const columns = store.all<{ name: string }>("SELECT name FROM pragma_table_info(?)", table);
      const asThen = columns.map(({ name }) =>
        name === end ? `CASE WHEN ${end} <= ${run} THEN ${end} END AS ${end}` : name,
      );
      store.run(
        `CREATE TEMP VIEW ${table} AS SELECT ${asThen.join(", ")} FROM main.${table} WHERE run <= ${run}`,
      );
    }
    store.run("CREATE TEMP TABLE merged_then AS SELECT * FROM main.documents WHERE false");
    const insert = `INSERT INTO merged_then (key, collection, ${DOCUMENT_COLUMNS.join(", ")}) VALUES (?, ?, ${DOCUMENT_COLUMNS.map(() => "?").join(", ")})`;
    for (const { key, collection } of store.all<{ key: number; collection: string }>(
      "SELECT key, collection FROM changed_since CROSS JOIN main.documents USING (key)",
    )) {
      const records = recordsOf(store, key, collection).map(({ body }) => JSON.parse(body));
      const row = records.length > 0 ? rowOf(merge(records)) : undefined;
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
