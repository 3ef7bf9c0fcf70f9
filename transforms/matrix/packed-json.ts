/** JSON that also holds typed arrays, as base64. Equal values give equal bytes on every Node version. */

import { UsageError } from "../values/errors.ts";

const ARRAYS = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
} as const;
const TAG = "$array";

/** Refuses what JSON would silently lose. */
export function pack(value: unknown): string {
  return JSON.stringify(value, (key, item: unknown) => {
    if (ArrayBuffer.isView(item) && item.constructor.name in ARRAYS) {
      const base64 = Buffer.from(item.buffer, item.byteOffset, item.byteLength).toString("base64");
      return { [TAG]: item.constructor.name, base64 };
    }
    if (isPlain(item)) return item;
    const kind = typeof item === "number" ? item : `a ${Object(item).constructor.name}`;
    throw new UsageError(
      `A model must be plain data, which is JSON and typed arrays, but its "${key}" is ${kind}.`,
    );
  });
}

function isPlain(item: unknown): boolean {
  if (typeof item === "number") return Number.isFinite(item);
  if (typeof item !== "object") return typeof item !== "function" && typeof item !== "bigint";
  return (
    item === null || Array.isArray(item) || [Object.prototype, null].includes(Object.getPrototypeOf(item))
  );
}

export function unpack<T>(json: string): T {
  // A reviver would be called for each of a vocabulary's words.
  const revive = (item: unknown): unknown => {
    if (typeof item !== "object" || item === null) return item;
    if (Array.isArray(item))
      return item.some((member) => typeof member === "object") ? item.map(revive) : item;
    const fields = item as Record<string, unknown>;
    if (TAG in fields)
      return new ARRAYS[fields[TAG] as keyof typeof ARRAYS](
        new Uint8Array(Buffer.from(fields.base64 as string, "base64")).buffer,
      );
    for (const key of Object.keys(fields)) fields[key] = revive(fields[key]);
    return item;
  };
  return revive(JSON.parse(json)) as T;
}
