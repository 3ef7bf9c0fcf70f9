/** Small named values: how far a job has got. Set one in the transaction that saves the rows it stands for. */
import type { Store } from "./store.ts";

export function getCursor<T>(store: Store, name: string): T | undefined {
  const row = store.get<{ value: string }>("SELECT value FROM cursors WHERE name = ?", name);
  return row && JSON.parse(row.value);
}

export function setCursor(store: Store, name: string, value: unknown): void {
  store.run("INSERT OR REPLACE INTO cursors VALUES (?, ?)", name, JSON.stringify(value));
}

export function cursorsUnder<T>(store: Store, prefix: string): T[] {
  return store
    .all<{ value: string }>("SELECT value FROM cursors WHERE name GLOB ? ORDER BY name", `${prefix}*`)
    .map(({ value }) => JSON.parse(value));
}
