/** The instruments whose XML is still to be fetched. The queue's table is named `wanted`. */
import { beyondAnyWait } from "../../../transforms/legislation/log-retries.ts";
import { partsOf } from "../../../transforms/records/identity.ts";
import type { QueuedText } from "../../legislation/text-source.ts";
import type { Store } from "../store.ts";

/** `news` and `corrections` have not been asked for since the log last named them; `retries` have. */
export type Queue = "news" | "corrections" | "retries" | "backfill";

export interface QueueSizes {
  /** Named by the log, and still without a full text. */
  pending: number;
  /** Older instruments that were published again, and are still to be fetched. */
  corrections: number;
  /** Texts that backfill has still to fetch. */
  backlog: number;
}

const IS_NEWS = "EXISTS (SELECT 1 FROM news WHERE news.id = wanted.id)";
const HAS_TEXT = `EXISTS (SELECT 1 FROM documents
  WHERE collection = 'legislation' AND documents.id = wanted.id AND view = 'full')`;

const MEMBERS: Readonly<Record<Queue, string>> = {
  news: `cause = 'log' AND attempts = 0 AND ${IS_NEWS}`,
  corrections: `cause = 'log' AND attempts = 0 AND NOT ${IS_NEWS}`,
  retries: "cause = 'log' AND attempts > 0",
  backfill: "cause = 'backfill'",
};

const ORDERS: Readonly<Record<Queue, string>> = {
  news: `withdrawn DESC, ${HAS_TEXT}, event_at DESC, id`,
  corrections: "withdrawn DESC, year DESC, id",
  retries: "attempts, year DESC, id",
  backfill: "year DESC, score DESC, id",
};

/** Any new event makes it due at once, however long it had been put off. */
export function queueForEvent(
  store: Store,
  id: string,
  event: { at: string; withdrawn: boolean },
  now: string,
): void {
  store.run(
    `INSERT INTO wanted VALUES (?, 'log', ?, 0, ?, ?, ?, 0, ?) ON CONFLICT DO UPDATE SET
       cause = 'log', since = excluded.since, attempts = 0, due = excluded.due,
       withdrawn = CASE WHEN excluded.event_at > ifnull(event_at, '') THEN excluded.withdrawn
                        WHEN excluded.event_at = event_at THEN max(withdrawn, excluded.withdrawn) ELSE withdrawn END,
       event_at = max(ifnull(event_at, ''), excluded.event_at)`,
    id,
    partsOf(id).year,
    event.at,
    Number(event.withdrawn),
    now,
    now,
  );
}

export function queueForBackfill(store: Store, id: string, score: number, now: string): void {
  const sql = "INSERT OR IGNORE INTO wanted VALUES (?, 'backfill', ?, ?, NULL, 0, ?, 0, ?)";
  store.run(sql, id, partsOf(id).year, score, now, now);
}

/** In the order in which to fetch them. What was never tried is due whatever the clock says. */
export function dueIn(store: Store, queue: Queue, now: string): QueuedText[] {
  return store.all(
    `SELECT id, event_at AS eventAt, withdrawn, attempts FROM wanted
     WHERE ${MEMBERS[queue]} AND (attempts = 0 OR due <= ? OR due > ?) ORDER BY ${ORDERS[queue]}`,
    now,
    beyondAnyWait(now),
  );
}

export function putOff(store: Store, id: string, due: string): void {
  store.run("UPDATE wanted SET attempts = attempts + 1, due = ? WHERE id = ?", due, id);
}

export function dequeue(store: Store, id: string): void {
  store.run("DELETE FROM wanted WHERE id = ?", id);
}

export function queueSizes(store: Store): QueueSizes {
  const count = (condition: string): number =>
    store.get<{ count: number }>(`SELECT count(*) AS count FROM wanted WHERE ${condition}`)?.count ?? 0;
  return {
    pending: count(`(${MEMBERS.news} OR ${MEMBERS.retries}) AND NOT ${HAS_TEXT}`),
    corrections: count(MEMBERS.corrections),
    backlog: count(MEMBERS.backfill),
  };
}
