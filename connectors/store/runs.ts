import { isJobRunning } from "./lock.ts";
import type { Store } from "./store.ts";

export type Outcome = "done" | "partial" | "failed";

export interface Run {
  id: number;
  command: string;
  started: string;
  /** Null while it runs, and for good if it was killed. */
  finished: string | null;
  outcome: Outcome | null;
  summary: Record<string, unknown> | null;
}

export interface Reject {
  source: string;
  reason: string;
  excerpt?: string;
}

const MAX_EXCERPT = 10_000;

const NEXT_TO_END = "(SELECT ifnull(max(end_order), 0) + 1 FROM runs)";

/** The caller holds the command's lock. Earlier runs that were killed count as ended from now. */
export function startRun(store: Store, command: string, now: Date): number {
  return store.transaction(() => {
    for (const run of unendedRuns(store)) {
      if (run.command !== command && isJobRunning(store.path, run.command)) continue;
      store.run(
        `UPDATE runs SET found_dead = ?, end_order = ${NEXT_TO_END} WHERE id = ?`,
        now.toISOString(),
        run.id,
      );
    }
    return store.run("INSERT INTO runs (command, started) VALUES (?, ?)", command, now.toISOString()).key;
  });
}

export function finishRun(store: Store, run: number, outcome: Outcome, summary: object, now: Date): void {
  store.run(
    `UPDATE runs SET finished = ?, outcome = ?, summary = ?, end_order = ${NEXT_TO_END} WHERE id = ?`,
    now.toISOString(),
    outcome,
    JSON.stringify(summary),
    run,
  );
}

/** Those still going, and those killed since the last run began. */
export function unendedRuns(store: Store): Pick<Run, "id" | "command">[] {
  return store.all("SELECT id, command FROM runs WHERE end_order IS NULL ORDER BY id");
}

export function latestRuns(store: Store, limit: number): Run[] {
  return store
    .all<Omit<Run, "summary"> & { summary: string | null }>(
      "SELECT id, command, started, finished, outcome, summary FROM runs ORDER BY id DESC LIMIT ?",
      limit,
    )
    .map((run) => ({ ...run, summary: JSON.parse(run.summary ?? "null") }));
}

/** When the command last ran to its end. */
export function lastGoodRun(store: Store, command: string): string | undefined {
  const sql =
    "SELECT finished FROM runs WHERE command = ? AND outcome IN ('done', 'partial') ORDER BY id DESC LIMIT 1";
  return store.get<{ finished: string }>(sql, command)?.finished;
}

/** Keeps a bad record aside, once. */
export function keepReject(store: Store, run: number, { source, reason, excerpt }: Reject): void {
  store.run(
    "INSERT OR IGNORE INTO rejects VALUES (?, ?, ?, ?)",
    source,
    reason,
    excerpt?.slice(0, MAX_EXCERPT) ?? null,
    run,
  );
}

export function countRejects(store: Store): number {
  return store.get<{ count: number }>("SELECT count(*) AS count FROM rejects")?.count ?? 0;
}
