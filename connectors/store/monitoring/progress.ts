/** What refresh has still to do, and when it last had something to show. */
import { daysOf, LOG_CURSORS, type LogCursor } from "../../../transforms/legislation/log-walk.ts";
import { distinct } from "../../../transforms/values/collections.ts";
import { HOUR_MS } from "../../../transforms/values/dates.ts";
import { LISTING_CURSORS, type ListingCursor } from "../../legislation/listing-cursor.ts";
import { cursorsUnder, getCursor } from "../cursors.ts";
import type { Store } from "../store.ts";
import { type QueueSizes, queueSizes } from "./fetch-queue.ts";

export interface WorkLeft extends QueueSizes {
  listingsLeft: number;
  /** Days of the Publication Log that are not yet read in full. */
  logDaysLeft: number;
}

export const NEWS_SINCE = "news since";

export function workLeft(store: Store): WorkLeft {
  const unread = cursorsUnder<LogCursor>(store, LOG_CURSORS).flatMap((cursor) => cursor.unread ?? []);
  return {
    ...queueSizes(store),
    listingsLeft: unfinishedListings(store).length,
    logDaysLeft: distinct(unread.flatMap(daysOf)).length,
  };
}

/** The newest first, but those that keep failing last. */
export function unfinishedListings(store: Store): ListingCursor[] {
  return cursorsUnder<ListingCursor>(store, LISTING_CURSORS)
    .filter(({ nextPage, texts }) => nextPage !== null || texts === "wanted")
    .sort((a, b) => (a.attempts ?? 0) - (b.attempts ?? 0) || b.year - a.year);
}

/** When the latest new instrument was issued or, if none has been, when the search for them starts. */
export function quietSince(store: Store, now: string): string | undefined {
  const latest = store.get<{ at: string | null }>("SELECT max(at) AS at FROM news WHERE at <= ?", now);
  return latest?.at ?? getCursor<string>(store, NEWS_SINCE);
}

/** A run that ended in the future had a wrong clock, and says nothing of the present. */
export function hasRefreshedWithin(store: Store, milliseconds: number, now: Date): boolean {
  const [from, to] = [-milliseconds, HOUR_MS].map((offset) =>
    new Date(Math.max(now.getTime() + offset, 0)).toISOString(),
  );
  const sql = `SELECT 1 FROM runs WHERE command = 'refresh' AND outcome IN ('done', 'partial')
    AND finished BETWEEN ? AND ?`;
  return store.get(sql, from, to) !== undefined;
}
