import type { Assignment, Listing } from "../../../transforms/firms/firm-ids.ts";
import type { Store } from "../store.ts";

/** False when the same listing already stands. */
export function addListing(store: Store, run: number, file: string, listing: Listing): boolean {
  return (
    store.run("INSERT OR IGNORE INTO listings VALUES (?, ?, ?, NULL)", JSON.stringify(listing), file, run)
      .changes > 0
  );
}

export function withdrawListings(store: Store, run: number, file: string): number {
  return store.run(
    "UPDATE listings SET withdrawn_in_run = ? WHERE file = ? AND withdrawn_in_run IS NULL",
    run,
    file,
  ).changes;
}

export function listingsIn(store: Store): Listing[] {
  return store
    .all<{ body: string }>("SELECT body FROM listings WHERE withdrawn_in_run IS NULL")
    .map(({ body }) => JSON.parse(body));
}

export function addAssignment(store: Store, run: number, { name, year, fid }: Assignment): void {
  store.run("INSERT INTO assignments VALUES (?, ?, ?, ?)", name, year, fid, run);
}

/** Oldest first, so that a later one overrules. */
export function assignmentsIn(store: Store): Assignment[] {
  return store.all("SELECT name, year, fid FROM assignments ORDER BY run");
}
