/** Newly issued instruments, and what each reader has been told of them. */
import type { Standing } from "../../../transforms/digest/standing.ts";
import type { View } from "../../../transforms/records/records.ts";
import type { Store } from "../store.ts";

export type NewsState = "untold" | "provisional" | "told" | "withdrawn";

/** The reader of the whole digest, in the column that otherwise names a profile. */
const EVERYONE = "";

export function addNews(store: Store, id: string, at: string): void {
  store.run("INSERT OR IGNORE INTO news (id, at, state) VALUES (?, ?, 'untold')", id, at);
}

/** `view` is how much of the instrument there was to judge it by. */
export function setNewsState(store: Store, id: string, state: NewsState, view: View | null): void {
  store.run("UPDATE news SET state = ?, view = ? WHERE id = ?", state, view, id);
}

/** The news that may have something to tell: untold, with more text than when it was told, withdrawn, or put back. */
export function openNews(store: Store): { id: string; state: NewsState }[] {
  return store.all(
    `SELECT id, state FROM news WHERE state IN ('untold', 'withdrawn')
     UNION SELECT news.id, state FROM news CROSS JOIN documents ON collection = 'legislation' AND documents.id = news.id
       WHERE news.view IS NOT 'full' AND documents.view IS NOT news.view
     UNION SELECT id, state FROM withdrawals CROSS JOIN news USING (id) WHERE restored_in_run IS NULL`,
  );
}

/** The ids under which `id` was told before it had its number. */
export function toldForerunners(store: Store, id: string): { id: string; state: NewsState }[] {
  return store.all(
    "SELECT id, state FROM successions CROSS JOIN news ON id = earlier WHERE later = ? AND state IN ('provisional', 'told')",
    id,
  );
}

/** Undefined if it has been in no digest of that profile. Null is the whole digest. */
export function standingIn(store: Store, profile: string | null, id: string): Standing | undefined {
  const sql = "SELECT standing FROM told WHERE id = ? AND profile = ?";
  return store.get<{ standing: Standing }>(sql, id, profile ?? EVERYONE)?.standing;
}

export function setStanding(store: Store, profile: string | null, id: string, standing: Standing): void {
  store.run("INSERT OR REPLACE INTO told VALUES (?, ?, ?)", id, profile ?? EVERYONE, standing);
}
