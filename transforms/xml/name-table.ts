const COLON = 0x3a;

/** Recognises a few ASCII names among the bytes of a file, without making a string of every name there. */
export class NameTable {
  readonly #byLength: (string[] | undefined)[] = [];

  constructor(names: readonly string[]) {
    for (const name of names) this.#byLength[name.length] = [...(this.#byLength[name.length] ?? []), name];
  }

  /** The name that lies between two positions, whatever its namespace prefix, if it is in the table. */
  find(bytes: Buffer, from: number, end: number): string | undefined {
    let start = end;
    while (start > from && bytes[start - 1] !== COLON) start--;
    const candidates = this.#byLength[end - start];
    if (!candidates) return undefined;
    for (const name of candidates) {
      let same = 0;
      while (same < name.length && name.charCodeAt(same) === bytes[start + same]) same++;
      if (same === name.length) return name;
    }
    return undefined;
  }
}
