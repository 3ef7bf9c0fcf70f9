/** Which digest has reached which reader, by mail or webhook, and which has failed to. */
import type { Digest } from "../../../transforms/digest/digest.ts";
import type { Store } from "../store.ts";

export interface Delivery {
  profile: string;
  /** The digest's number. */
  digest: number;
  channel: "email" | "webhook";
  /** A mail address, or the name of the variable that holds a webhook's address. */
  recipient: string;
  /** Null if it was delivered. */
  error: string | null;
}

/** Those that failed when they were last tried. */
export function failedDeliveries(store: Store): Delivery[] {
  return store.all("SELECT * FROM deliveries WHERE error IS NOT NULL ORDER BY 1, 2, 3, 4");
}

/** A profile's digests that have not yet reached all its readers, the oldest first. */
export function undeliveredDigests(store: Store, profile: string): Digest[] {
  return store
    .all<{ body: string }>(
      "SELECT body FROM profile_digests WHERE profile = ? AND NOT delivered ORDER BY number",
      profile,
    )
    .map(({ body }) => JSON.parse(body));
}

export function hasArrived(
  store: Store,
  { profile, digest, channel, recipient }: Omit<Delivery, "error">,
): boolean {
  const sql =
    "SELECT 1 FROM deliveries WHERE (profile, digest, channel, recipient) = (?, ?, ?, ?) AND error IS NULL";
  return store.get(sql, profile, digest, channel, recipient) !== undefined;
}

export function saveDelivery(store: Store, { profile, digest, channel, recipient, error }: Delivery): void {
  store.run(
    "INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?, ?, ?)",
    profile,
    digest,
    channel,
    recipient,
    error,
  );
}

/**
 * Ends a round of deliveries to these profiles, in which `failures` were all that failed. Earlier failures are
 * forgotten: they were made good, or their recipient has left the settings.
 */
export function settleDeliveries(
  store: Store,
  profiles: readonly string[],
  failures: readonly Delivery[],
): void {
  store.transaction(() => {
    store.run("DELETE FROM deliveries WHERE error IS NOT NULL");
    for (const failure of failures) saveDelivery(store, failure);
    store.run(
      `UPDATE profile_digests SET delivered = 1 WHERE NOT delivered AND profile IN (SELECT value FROM json_each(?))
       AND (profile, number) NOT IN (SELECT profile, digest FROM deliveries WHERE error IS NOT NULL)`,
      JSON.stringify(profiles),
    );
  });
}
