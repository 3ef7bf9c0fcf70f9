import { createHash } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";
import { resolve } from "node:path";

export interface FileChecksum {
  /** Absolute. */
  path: string;
  bytes: number;
  sha256: string;
}

let buffer: Buffer | undefined;

export function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

export function checksumOf(path: string): FileChecksum {
  buffer ??= Buffer.allocUnsafe(1024 * 1024);
  const hash = createHash("sha256");
  const descriptor = openSync(path, "r");
  let bytes = 0;
  try {
    for (let read = readSync(descriptor, buffer); read > 0; read = readSync(descriptor, buffer)) {
      hash.update(buffer.subarray(0, read));
      bytes += read;
    }
  } finally {
    closeSync(descriptor);
  }
  return { path: resolve(path), bytes, sha256: hash.digest("hex") };
}
