/** A withdrawn instrument keeps its records. It is only no longer ranked or learned from. */
import { LEGISLATION } from "../../../transforms/records/records.ts";
import type { Store } from "../store.ts";

export function withdraw(store: Store, run: number, id: string, at: string): void {
  store.run("INSERT OR IGNORE INTO withdrawals VALUES (?, ?, ?, NULL)", id, at, run);
}

export function restore(store: Store, run: number, id: string): void {
  store.run("UPDATE withdrawals SET restored_in_run = ? WHERE id = ? AND restored_in_run IS NULL", run, id);
}

/** When each was withdrawn, by id. */
export function withdrawalsIn(store: Store, collection: string): Map<string, string> {
  if (collection !== LEGISLATION) return new Map();
  return new Map(
    store
      .all<{ id: string; at: string }>("SELECT id, at FROM withdrawals WHERE restored_in_run IS NULL")
      .map(({ id, at }) => [id, at]),
  );
}
