/** JSON that also holds typed arrays, as base64. Equal values give equal bytes on every Node version. */

const ARRAYS = { Int32Array, Float32Array } as const;
const TAG = "$array";

export function pack(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) => {
    if (!(item instanceof Int32Array || item instanceof Float32Array)) return item;
    return {
      [TAG]: item.constructor.name,
      base64: Buffer.from(item.buffer, item.byteOffset, item.byteLength).toString("base64"),
    };
  });
}

export function unpack<T>(json: string): T {
  // A reviver would be called for each of a vocabulary's words.
  const revive = (item: unknown): unknown => {
    if (typeof item !== "object" || item === null || (Array.isArray(item) && typeof item[0] !== "object"))
      return item;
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
