import type { LogEvent } from "../../../transforms/legislation/log-events.ts";
import type { Store } from "../store.ts";

/** False when the stream has given this event before. */
export function addEvent(store: Store, run: number, stream: string, { event, item, at }: LogEvent): boolean {
  return (
    store.run("INSERT OR IGNORE INTO events VALUES (NULL, ?, ?, ?, ?, ?)", stream, event, item, at, run)
      .changes > 0
  );
}

export function lastEventKey(store: Store): number {
  return store.get<{ key: number | null }>("SELECT max(key) AS key FROM events")?.key ?? 0;
}

/** The stream's events that were stored after `key` and happened at `from` or later. */
export function countEventsAfter(store: Store, stream: string, key: number, from: string): number {
  // The plus sign keeps SQLite to the few newest keys, and off the index of the whole stream.
  return (
    store.get<{ count: number }>(
      "SELECT count(*) AS count FROM events WHERE key > ? AND +stream = ? AND at >= ?",
      key,
      stream,
      from,
    )?.count ?? 0
  );
}
