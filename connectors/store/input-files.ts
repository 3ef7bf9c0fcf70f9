/** Local files are not copied into the store. Their paths and checksums are. */
import type { FileChecksum } from "../files/checksums.ts";
import type { Store } from "./store.ts";

export interface InputFile extends FileChecksum {
  command: string;
}

export function addSource(store: Store, run: number, { path, sha256, bytes }: FileChecksum): void {
  store.run("INSERT OR IGNORE INTO sources VALUES (?, ?, ?, ?)", path, sha256, bytes, run);
}

export function sourcesIn(store: Store): InputFile[] {
  return store.all(
    "SELECT path, bytes, sha256, command FROM sources JOIN runs ON id = run ORDER BY path, run",
  );
}
