/** The events that each feed of the Publication Log has given. */
import type { LogEvent } from "../../../transforms/legislation/log-events.ts";
import type { Store } from "../store.ts";

export function addEvent(store: Store, run: number, feed: string, { event, item, at }: LogEvent): void {
  store.run("INSERT OR IGNORE INTO events VALUES (NULL, ?, ?, ?, ?, ?)", feed, event, item, at, run);
}

export function hasEvent(store: Store, feed: string, { event, item }: LogEvent): boolean {
  return (
    store.get("SELECT 1 FROM events WHERE stream = ? AND event = ? AND item = ?", feed, event, item) !==
    undefined
  );
}
