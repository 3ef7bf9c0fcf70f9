import { createReadStream, createWriteStream, readFileSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { messageOf } from "../transforms/errors.ts";

/** A file of this package, wherever it is installed. */
export function packageFile(...path: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("sigleg/package.json")), ...path);
}

export function packageInfo(): { version: string; description: string } {
  return JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
}

export function writeWhole(path: string, chunks: Iterable<string>): Promise<void> {
  return replaceFile(path, (temporary) => pipeline(chunks, createWriteStream(temporary, { flush: true })));
}

/** The file appears whole or not at all, and an earlier one survives a failure. */
export async function replaceFile(
  path: string,
  write: (temporary: string) => void | Promise<void>,
): Promise<void> {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await write(temporary);
    await rename(temporary, path);
  } catch (cause) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw new Error(`${path} could not be written: ${causeOf(cause)}`, { cause });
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
