import type { Assignment, Listing } from "../../../transforms/firms/firm-ids.ts";
import type { Store } from "../store.ts";

/** False when this file has given the listing already. */
export function addListing(store: Store, run: number, file: string, listing: Listing): boolean {
  return (
    store.run("INSERT OR IGNORE INTO listings VALUES (?, ?, ?, NULL)", JSON.stringify(listing), file, run)
      .changes > 0
  );
}

/** The rowid of this listing, if `file` gave it. */
export function standingListing(store: Store, file: string, listing: Listing): number | undefined {
  const sql = "SELECT rowid FROM listings WHERE body = ? AND file = ? AND withdrawn_in_run IS NULL";
  return store.get<{ rowid: number }>(sql, JSON.stringify(listing), file)?.rowid;
}

/** A listing stands for as long as any file gives it. */
export function listingsIn(store: Store): Listing[] {
  return store
    .all<{ body: string }>("SELECT DISTINCT body FROM listings WHERE withdrawn_in_run IS NULL")
    .map(({ body }) => JSON.parse(body));
}

export function addAssignment(store: Store, run: number, { name, year, fid }: Assignment): void {
  store.run("INSERT INTO assignments VALUES (?, ?, ?, ?)", name, year, fid, run);
}

/** Oldest first, so that a later one overrules. */
export function assignmentsIn(store: Store): Assignment[] {
  return store.all("SELECT name, year, fid FROM assignments ORDER BY run");
}
