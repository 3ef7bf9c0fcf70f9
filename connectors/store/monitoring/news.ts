/** What readers have been told of each newly issued instrument, and the digests that told them. */
import type { Digest } from "../../../transforms/digest/digest.ts";
import type { Store } from "../store.ts";

export type NewsState = "untold" | "provisional" | "told" | "withdrawn";

export function addNews(store: Store, id: string, at: string): void {
  store.run("INSERT OR IGNORE INTO news (id, at, state) VALUES (?, ?, 'untold')", id, at);
}

export function setNewsState(store: Store, id: string, state: NewsState): void {
  store.run("UPDATE news SET state = ? WHERE id = ?", state, id);
}

/** The news that may have something to tell: untold, provisional but now with text, withdrawn, or put back. */
export function openNews(store: Store): { id: string; state: NewsState }[] {
  return store.all(
    `SELECT id, state FROM news WHERE state IN ('untold', 'withdrawn')
     UNION SELECT news.id, state FROM news CROSS JOIN documents ON collection = 'legislation' AND documents.id = news.id
       WHERE state = 'provisional' AND view IS NOT NULL
     UNION SELECT id, state FROM withdrawals CROSS JOIN news USING (id) WHERE restored_in_run IS NULL`,
  );
}

/** The ids under which `id` was told before it had its number. */
export function toldForerunners(store: Store, id: string): string[] {
  return store
    .all<{ id: string }>(
      "SELECT id FROM successions CROSS JOIN news ON id = earlier WHERE later = ? AND state = 'told'",
      id,
    )
    .map((row) => row.id);
}

export function saveDigest(store: Store, run: number, digest: Digest): void {
  store.run("INSERT INTO digests VALUES (?, ?, ?)", digest.number, run, JSON.stringify(digest));
}

/** Newest first. */
export function latestDigests(store: Store, limit: number): Digest[] {
  return store
    .all<{ body: string }>("SELECT body FROM digests ORDER BY number DESC LIMIT ?", limit)
    .map(({ body }) => JSON.parse(body));
}
