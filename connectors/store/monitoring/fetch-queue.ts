/** The instruments whose XML is still to be fetched. */
import { partsOf } from "../../../transforms/records/identity.ts";
import type { Store } from "../store.ts";

export interface Wanted {
  id: string;
  cause: "log" | "backfill";
  /** The latest event about it in the log, and whether that was a withdrawal. */
  eventAt: string | null;
  withdrawn: 0 | 1;
  /** When it was first wanted. */
  since: string;
  attempts: number;
}

export type Queue = "new" | "retry" | "backfill";

const QUEUES: Readonly<Record<Queue, string>> = {
  new: "cause = 'log' AND attempts = 0",
  retry: "cause = 'log' AND attempts > 0",
  backfill: "cause = 'backfill'",
};

/** Any new event makes it due at once, however long it had been put off. */
export function wantForEvent(
  store: Store,
  id: string,
  score: number,
  event: { at: string; withdrawn: boolean },
  now: string,
): void {
  store.run(
    `INSERT INTO wanted VALUES (?, 'log', ?, ?, ?, ?, ?, 0, ?) ON CONFLICT DO UPDATE SET
       cause = 'log', since = excluded.since, attempts = 0, due = excluded.due, score = max(score, excluded.score),
       withdrawn = CASE WHEN excluded.event_at > ifnull(event_at, '') THEN excluded.withdrawn
                        WHEN excluded.event_at = event_at THEN max(withdrawn, excluded.withdrawn) ELSE withdrawn END,
       event_at = max(ifnull(event_at, ''), excluded.event_at)`,
    id,
    partsOf(id).year,
    score,
    event.at,
    Number(event.withdrawn),
    now,
    now,
  );
}

export function wantForBackfill(store: Store, id: string, score: number, now: string): void {
  store.run(
    "INSERT OR IGNORE INTO wanted VALUES (?, 'backfill', ?, ?, NULL, 0, ?, 0, ?)",
    id,
    partsOf(id).year,
    score,
    now,
    now,
  );
}

/** Those that are due, the newest year and then the highest score first. */
export function dueIn(store: Store, queue: Queue, now: string): Wanted[] {
  return store.all(
    `SELECT id, cause, event_at AS eventAt, withdrawn, since, attempts FROM wanted
     WHERE ${QUEUES[queue]} AND due <= ? ORDER BY year DESC, score DESC, id`,
    now,
  );
}

export function putOff(store: Store, id: string, due: string): void {
  store.run("UPDATE wanted SET attempts = attempts + 1, due = ? WHERE id = ?", due, id);
}

export function stopWanting(store: Store, id: string): void {
  store.run("DELETE FROM wanted WHERE id = ?", id);
}

/** `pending` counts what the log named and has no full text yet; `backlog`, what backfill has still to fetch. */
export function countWanted(store: Store): { pending: number; backlog: number } {
  return store.get(
    `SELECT (SELECT count(*) FROM wanted WHERE cause = 'log' AND NOT EXISTS (
               SELECT 1 FROM documents WHERE collection = 'legislation' AND documents.id = wanted.id AND view = 'full')) AS pending,
            (SELECT count(*) FROM wanted WHERE cause = 'backfill') AS backlog`,
  ) as { pending: number; backlog: number };
}
