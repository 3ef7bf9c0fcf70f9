import { existsSync } from "node:fs";
import Database from "better-sqlite3";
import { codeOf, messageOf, SiglegError } from "../../transforms/values/errors.ts";
import { stampAsLeft, TURN_MILLISECONDS, whileOpening } from "./lock.ts";
import { APPLICATION_ID, MIGRATIONS } from "./schema.ts";

/** A reader mostly sees a page once, and filling a large cache costs more than asking the system again. */
const CACHE_KILOBYTES = { reading: 4096, writing: 32_768 } as const;

/** An open SQLite file. The modules beside this one hold the queries. */
export class Store {
  /** The store's name, for messages. */
  readonly path: string;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();
  readonly #isWriter: boolean;

  /** A reader never waits for a writer, and sees the store as it was at its first query. */
  static forReading(path: string, name: string = path): Store {
    const version = versionOf(path, name);
    if (version === 0) {
      throw new SiglegError(
        "NOT_FOUND",
        `There is no store at ${name}. Make one with "sigleg refresh" or "sigleg ingest", or name another with --db.`,
      );
    }
    if (version < MIGRATIONS.length) Store.forWriting(path).close();
    return new Store(
      name,
      new Database(path).exec(
        `PRAGMA cache_size = -${CACHE_KILOBYTES.reading}; PRAGMA query_only = ON; BEGIN`,
      ),
      false,
    );
  }

  /** Makes or upgrades the store as needed. Writers take turns, one transaction at a time. */
  static forWriting(path: string, onCreate?: () => void): Store {
    // Checked before the lock too, so that nothing is left beside a file that is refused.
    versionOf(path);
    return whileOpening(path, (isAsLeft) => {
      const version = versionOf(path);
      const database = new Database(path, { timeout: TURN_MILLISECONDS });
      try {
        // Reading every page takes a second or two, which a daily job should not pay each time.
        if (version > 0 && !isAsLeft) requireSound(database);
        database.exec(
          `PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -${CACHE_KILOBYTES.writing}`,
        );
        if (version < MIGRATIONS.length) migrate(database, MIGRATIONS.slice(version), MIGRATIONS.length);
        if (version === 0) onCreate?.();
        return new Store(path, database, true);
      } catch (error) {
        database.close();
        throw error;
      }
    });
  }

  private constructor(path: string, database: Database.Database, isWriter: boolean) {
    this.path = path;
    this.#database = database;
    this.#isWriter = isWriter;
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.#prepared(sql).all(...parameters) as Row[];
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.#prepared(sql).get(...parameters) as Row | undefined;
  }

  /** Rows as arrays, which are made far faster than objects. The query must be used for nothing else. */
  arrays<Row extends unknown[]>(sql: string, ...parameters: unknown[]): Row[] {
    return this.#prepared(sql)
      .raw()
      .all(...parameters) as Row[];
  }

  /** The values of a query's one column. The query must be used for nothing else. */
  column<Value>(sql: string, ...parameters: unknown[]): Value[] {
    return this.#prepared(sql)
      .pluck()
      .all(...parameters) as Value[];
  }

  run(sql: string, ...parameters: unknown[]): { changes: number; key: number } {
    const { changes, lastInsertRowid } = this.#prepared(sql).run(...parameters);
    return { changes, key: Number(lastInsertRowid) };
  }

  transaction<T>(work: () => T): T {
    return this.#database.inTransaction ? work() : this.#database.transaction(work).immediate();
  }

  /** Lets a writer read the store as it is at one moment, while other runs go on writing. It cannot write meanwhile. */
  async snapshot<T>(read: () => T | Promise<T>): Promise<T> {
    if (this.#database.inTransaction) return read();
    this.#database.exec("PRAGMA query_only = ON; BEGIN");
    try {
      return await read();
    } finally {
      if (this.#database.inTransaction) this.#database.exec("ROLLBACK");
      this.#database.exec("PRAGMA query_only = OFF");
    }
  }

  /** Lets a reader make tables of its own, which never reach the file. */
  withTemporaryTables(work: () => void): void {
    this.#database.pragma("query_only = OFF");
    try {
      work();
    } finally {
      this.#database.pragma("query_only = ON");
      // Statements prepared before would go on reading the tables that are now shadowed.
      this.#statements.clear();
    }
  }

  close({ isDamaged = false }: { isDamaged?: boolean } = {}): void {
    this.#database.close();
    if (this.#isWriter) stampAsLeft(this.path, !isDamaged);
  }

  #prepared(sql: string): Database.Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#database.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

/** SQLite's errors do not say which file they are about. */
export function withStoreName(error: unknown, path: string): unknown {
  const code = codeOf(error) ?? "";
  if (!code.startsWith("SQLITE_")) return error;
  if (isDamage(error))
    return new SiglegError(
      "STORE",
      `The store ${path} is damaged (${messageOf(error)}). Restore it from a backup, or name another with --db.`,
      { cause: error },
    );
  const advice = /^SQLITE_(?:FULL|IOERR)/.test(code)
    ? " Check for a full disk and run again; what was saved is safe."
    : "";
  return new SiglegError("STORE", `The store ${path} failed: ${messageOf(error)}.${advice}`, {
    cause: error,
  });
}

export function isDamage(error: unknown): boolean {
  return codeOf(error)?.startsWith("SQLITE_CORRUPT") ?? false;
}

function requireSound(database: Database.Database): void {
  const verdict = String(database.pragma("quick_check(1)", { simple: true }));
  if (verdict !== "ok") throw new Database.SqliteError(verdict.split("\n").at(-1) ?? "", "SQLITE_CORRUPT");
}

function migrate(database: Database.Database, steps: readonly string[], version: number): void {
  database
    .transaction(() => {
      for (const step of steps) database.exec(step);
      database.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${version}`);
    })
    .immediate();
}

/** Zero where there is no store yet. Throws for a file that must be left alone. */
function versionOf(path: string, name: string = path): number {
  if (!existsSync(path)) return 0;
  const database = new Database(path);
  try {
    const { application, version, tables } = database
      .prepare(`SELECT application_id AS application, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables
                FROM pragma_application_id, pragma_user_version`)
      .get() as { application: number; version: number; tables: number };
    if (application === 0 && tables === 0) return 0;
    if (application !== APPLICATION_ID)
      throw new SiglegError(
        "STORE",
        `${name} is a SQLite file, but not a sigleg store. Name another with --db.`,
      );
    if (version > MIGRATIONS.length)
      throw new SiglegError("STORE", `${name} was written by a newer sigleg. Upgrade to open it.`);
    return version;
  } finally {
    database.close();
  }
}
