/** A JSON file that carries its own checksum as its `id`, so that no byte of it can change unseen. */
import { readFileSync } from "node:fs";
import { SiglegError } from "../../transforms/values/errors.ts";
import { sha256 } from "../files/checksums.ts";
import { causeOf, writeWhole } from "../files/files.ts";

export type Sealed<T> = { id: string } & T;

export function seal<T extends object>(content: T): Sealed<T> {
  return { id: `sha256:${sha256(JSON.stringify(content))}`, ...content };
}

export function writeSealed(path: string, sealed: Sealed<object>): Promise<void> {
  return writeWhole(path, [textOfSealed(sealed)]);
}

function textOfSealed(sealed: Sealed<object>): string {
  return `${JSON.stringify(sealed, null, 2)}\n`;
}

export function readSealed<T extends object>(path: string): Sealed<T> {
  try {
    const bytes = readFileSync(path);
    const { id: _, ...content } = JSON.parse(bytes.toString());
    const sealed = seal(content as T);
    if (bytes.equals(Buffer.from(textOfSealed(sealed)))) return sealed;
    throw new SiglegError("BAD_INPUT", "it has been changed since it was built");
  } catch (cause) {
    throw new SiglegError("BAD_INPUT", `${path}: ${causeOf(cause)}`, { cause });
  }
}
