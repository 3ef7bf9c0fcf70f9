import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { UsageError } from "../../transforms/values/errors.ts";

export const DEFAULT_STORE = "sigleg.db";
export const DEFAULT_SETTINGS = "sigleg.yaml";

/** A second store would tell all the news again, so none is made beside the settings while one is in the working folder. */
export function storePathOf({ db = DEFAULT_STORE, defaultDb }: { db?: string; defaultDb?: string }): string {
  if (db !== defaultDb || existsSync(db) || !existsSync(DEFAULT_STORE)) return db;
  const here = resolve(DEFAULT_STORE);
  throw new UsageError(
    `The settings name no store, so it belongs beside them, at ${db}. There is none there, but there is one at ${here}. Move it, with any sigleg.db-wal and sigleg-digest, into ${dirname(db)}; or add "db: ${here}" to the settings. For a new store, add "db: sigleg.db".`,
  );
}
