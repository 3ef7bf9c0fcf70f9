const COLON = 0x3a;

/** Looks up a few ASCII names among the bytes of a file, without making a string of every name there. */
export class NameTable<Value> {
  readonly #byLength: { name: Uint8Array; value: Value }[][] = [];

  constructor(entries: Iterable<readonly [string, Value]>) {
    for (const [name, value] of new Map(entries)) {
      while (this.#byLength.length <= name.length) this.#byLength.push([]);
      this.#byLength[name.length].push({ name: Buffer.from(name), value });
    }
  }

  /** The value of the name that lies between two positions, whatever its namespace prefix. */
  find(bytes: Buffer, from: number, end: number): Value | undefined {
    let start = end;
    while (start > from && bytes[start - 1] !== COLON) start--;
    const length = end - start;
    if (length >= this.#byLength.length) return undefined;
    const candidates = this.#byLength[length];
    for (let i = 0; i < candidates.length; i++) {
      const { name, value } = candidates[i];
      let same = 0;
      while (same < length && name[same] === bytes[start + same]) same++;
      if (same === length) return value;
    }
    return undefined;
  }
}
