/** A JSON file that carries its own checksum as its `id`, so that no byte of it can change unseen. */
import { readFileSync } from "node:fs";
import { sha256 } from "../files/checksums.ts";
import { causeOf } from "../files/files.ts";

export type Sealed<T> = { id: string } & T;

export function seal<T extends object>(content: T): Sealed<T> {
  return { id: `sha256:${sha256(JSON.stringify(content))}`, ...content };
}

export function textOfSealed(sealed: Sealed<object>): string {
  return `${JSON.stringify(sealed, null, 2)}\n`;
}

export function readSealed<T extends object>(path: string): Sealed<T> {
  try {
    const bytes = readFileSync(path);
    const { id: _, ...content } = JSON.parse(bytes.toString());
    const sealed = seal(content as T);
    if (bytes.equals(Buffer.from(textOfSealed(sealed)))) return sealed;
    throw new Error("it has been changed since it was built");
  } catch (cause) {
    throw new Error(`${path}: ${causeOf(cause)}`, { cause });
  }
}
