/** Each distinct download is kept, so that a better parser never costs another request. */
import { gunzipSync, gzipSync } from "node:zlib";
import { sha256 } from "../../files/checksums.ts";
import type { Validators } from "../../http/client.ts";
import type { Download } from "../../legislation/site.ts";
import type { Store } from "../store.ts";

/** `modified` is when the publisher is known to have changed it last, if that is later than it says itself. */
export function saveDownload(
  store: Store,
  run: number,
  { path, etag, lastModified, body }: Download,
  modified?: string,
): void {
  // A text that comes back unchanged keeps its first run, but is again the latest.
  store.run(
    `INSERT INTO downloads VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (path, sha256) DO UPDATE SET
       key = (SELECT max(key) + 1 FROM downloads), etag = excluded.etag, last_modified = excluded.last_modified, modified = excluded.modified`,
    path,
    run,
    etag,
    lastModified,
    modified ?? null,
    sha256(body),
    gzipSync(body),
  );
}

export function* downloadsIn(store: Store): Generator<{ path: string; body: Buffer; modified?: string }> {
  for (const { key } of store.all<{ key: number }>("SELECT key FROM downloads")) {
    for (const row of store.all<{ path: string; modified: string | null; gzipped: Buffer }>(
      "SELECT path, modified, gzipped FROM downloads WHERE key = ?",
      key,
    )) {
      yield { path: row.path, body: gunzipSync(row.gzipped), modified: row.modified ?? undefined };
    }
  }
}

export function downloadChecksums(store: Store): { path: string; sha256: string; fetched: string }[] {
  return store.all(
    "SELECT path, sha256, started AS fetched FROM downloads JOIN runs ON id = run ORDER BY path, run",
  );
}

export function validatorsOf(store: Store, path: string): Validators | undefined {
  return store.get(
    "SELECT etag, last_modified AS lastModified FROM downloads WHERE path = ? ORDER BY key DESC LIMIT 1",
    path,
  );
}

/** The paths of the XML fetched most lately. */
export function latestDocumentPaths(store: Store, limit: number): string[] {
  return store
    .all<{ path: string }>(
      "SELECT path FROM downloads WHERE path LIKE '%.xml' ORDER BY key DESC LIMIT ?",
      limit,
    )
    .map(({ path }) => path);
}

export function latestDownload(store: Store, path: string): Buffer | undefined {
  const row = store.get<{ gzipped: Buffer }>(
    "SELECT gzipped FROM downloads WHERE path = ? ORDER BY key DESC LIMIT 1",
    path,
  );
  return row && gunzipSync(row.gzipped);
}

export function wasDownloadedIn(store: Store, run: number, path: string): boolean {
  return store.get("SELECT 1 FROM downloads WHERE path = ? AND run = ?", path, run) !== undefined;
}
