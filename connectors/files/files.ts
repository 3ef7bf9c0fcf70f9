import { createReadStream, createWriteStream, readFileSync, statSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { isAbort, messageOf, SiglegError } from "../../transforms/values/errors.ts";
import { LimitError, requireSize, type Sized } from "../../transforms/values/limits.ts";
import { withTemporary } from "./temporary.ts";

/** A file of this package, wherever it is installed. */
export function packageFile(...path: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("sigleg/package.json")), ...path);
}

export function packageInfo(): { version: string; description: string } {
  return JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
}

export function writeWhole(path: string, chunks: Iterable<string> | AsyncIterable<string>): Promise<void> {
  return replaceFile(path, (temporary) => pipeline(chunks, createWriteStream(temporary, { flush: true })));
}

/** The file appears whole or not at all, and an earlier one survives a failure. */
export async function replaceFile(
  path: string,
  write: (temporary: string) => void | Promise<void>,
): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await withTemporary(path, async (temporary) => {
      await write(temporary);
      await rename(temporary, path);
    });
  } catch (cause) {
    if (isAbort(cause)) throw cause;
    throw new SiglegError("OUTPUT", `${path} could not be written: ${causeOf(cause)}`, { cause });
  }
}

/** The size is checked first, so that nothing past the limit is read. */
export function readWithin(path: string, kind: Sized): Buffer {
  requireSize(kind, statSync(path).size);
  return readFileSync(path);
}

/** Puts the file's name on any error. */
export async function aboutFile<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (isAbort(cause)) throw cause;
    const code = cause instanceof SiglegError ? cause.code : "BAD_INPUT";
    throw new SiglegError(code, `${path}: ${causeOf(cause)}`, { cause });
  }
}

export function linesOf(path: string): AsyncIterable<string> {
  return createInterface({ input: createReadStream(path) });
}

/** An error in plain words, without the system call and path that Node adds. */
export function causeOf(error: unknown): string {
  const { code, errno, syscall } = error as NodeJS.ErrnoException;
  if (code === "Z_BUF_ERROR") return "it is truncated: the compressed data ends early";
  if (code?.startsWith("Z_")) return `its compressed data is damaged (${messageOf(error)})`;
  return (syscall && getSystemErrorMap().get(errno ?? 0)?.[1]) || messageOf(error);
}

/** For a failure inside another library's reader. One of the limits speaks for itself. */
export function damaged(format: string, cause: unknown): Error {
  if (cause instanceof LimitError) return cause;
  return new SiglegError("BAD_INPUT", `it is damaged or not ${format} (${causeOf(cause).split("\n")[0]})`, {
    cause,
  });
}
