/** The digests that have been written: the whole ones, and each profile's. */
import { completed, type Digest } from "../../../transforms/digest/digest.ts";
import type { Profile } from "../../../transforms/digest/profiles.ts";
import type { Store } from "../store.ts";

export function saveDigest(store: Store, run: number, digest: Digest): void {
  store.run("INSERT INTO digests VALUES (?, ?, ?)", digest.number, run, JSON.stringify(digest));
}

/** It then waits to be delivered. */
export function saveProfileDigest(store: Store, digest: Digest, profile: Profile): void {
  const values = [digest.profile, digest.number, JSON.stringify(profile), JSON.stringify(digest)];
  store.run("INSERT INTO profile_digests VALUES (?, ?, 0, ?, ?)", ...values);
}

/** Newest first. A null profile gives the whole digests. */
export function latestDigests(store: Store, profile: string | null, limit: number): Digest[] {
  const rows =
    profile === null
      ? store.all<{ body: string }>("SELECT body FROM digests ORDER BY number DESC LIMIT ?", limit)
      : store.all<{ body: string }>(
          "SELECT body FROM profile_digests WHERE profile = ? ORDER BY number DESC LIMIT ?",
          profile,
          limit,
        );
  return rows.map(({ body }) => completed(JSON.parse(body)));
}

/** Whether the profile was as it is now when that digest was written. */
export function isWrittenFor(store: Store, { profile: name, number }: Digest, profile: Profile): boolean {
  const sql = "SELECT 1 FROM profile_digests WHERE profile = ? AND number = ? AND settings = ?";
  return store.get(sql, name, number, JSON.stringify(profile)) !== undefined;
}

/** Zero before the first. */
export function lastDigestNumber(store: Store): number {
  const sql =
    "SELECT max(number) AS last FROM (SELECT number FROM digests UNION ALL SELECT number FROM profile_digests)";
  return store.get<{ last: number | null }>(sql)?.last ?? 0;
}
