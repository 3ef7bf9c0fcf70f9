/** Each distinct download is kept, so that a better parser never costs another request. */
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import type { Validators } from "../http/client.ts";
import type { Download } from "../legislation/site.ts";
import type { Store } from "./store.ts";

export function saveDownload(store: Store, run: number, { path, etag, lastModified, body }: Download): void {
  const sha256 = createHash("sha256").update(body).digest("hex");
  store.run(
    "INSERT OR REPLACE INTO downloads VALUES (NULL, ?, ?, ?, ?, ?, ?)",
    path,
    run,
    etag,
    lastModified,
    sha256,
    gzipSync(body),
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
