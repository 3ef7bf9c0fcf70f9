/** Like cursors, but their history is kept, because a dataset built as of an earlier time depends on them. */
import type { Store } from "./store.ts";

export function getMilestone<T>(store: Store, name: string): T | undefined {
  const row = store.get<{ value: string }>(
    "SELECT value FROM milestones WHERE name = ? ORDER BY run DESC LIMIT 1",
    name,
  );
  return row && JSON.parse(row.value);
}

export function setMilestone(store: Store, run: number, name: string, value: unknown): void {
  if (JSON.stringify(getMilestone(store, name)) === JSON.stringify(value)) return;
  store.run("INSERT OR REPLACE INTO milestones VALUES (?, ?, ?)", name, run, JSON.stringify(value));
}
