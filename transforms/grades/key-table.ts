/** Numbers 32-bit keys in the order that they arrive. A Map would box half of them, and is several times slower. */
export class KeyTable {
  size = 0;
  /** In pairs: a key, and its number plus one, which is zero where the slot is free. Never over half full. */
  #slots: Int32Array;

  constructor(keys: Int32Array = new Int32Array()) {
    this.#slots = new Int32Array(4 << (32 - Math.clz32(keys.length)));
    for (let i = 0; i < keys.length; i++) this.add(keys[i]);
  }

  /** The key's number, or `ABSENT`. */
  find(key: number): number {
    return this.#slots[this.#slotOf(key) + 1] - 1;
  }

  /** In place: from keys to their numbers, or `ABSENT`. */
  findAll(keys: Int32Array): void {
    for (let i = 0; i < keys.length; i++) keys[i] = this.find(keys[i]);
  }

  /** In place: from keys to their numbers, which new ones are given. */
  addAll(keys: Int32Array): void {
    for (let i = 0; i < keys.length; i++) keys[i] = this.add(keys[i]);
  }

  add(key: number): number {
    const slot = this.#slotOf(key);
    if (this.#slots[slot + 1] > 0) return this.#slots[slot + 1] - 1;
    this.#slots[slot] = key;
    this.#slots[slot + 1] = ++this.size;
    if (4 * this.size > this.#slots.length) this.#grow();
    return this.size - 1;
  }

  /** In the order of their numbers. */
  keys(): Int32Array {
    const slots = this.#slots;
    const keys = new Int32Array(this.size);
    for (let slot = 0; slot < slots.length; slot += 2)
      if (slots[slot + 1] > 0) keys[slots[slot + 1] - 1] = slots[slot];
    return keys;
  }

  #slotOf(key: number): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    const hash = Math.imul(key, 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (slots[slot + 1] > 0 && slots[slot] !== key) slot = (slot + 2) & mask;
    return slot;
  }

  #grow(): void {
    const keys = this.keys();
    this.#slots = new Int32Array(4 * this.#slots.length);
    this.size = 0;
    for (let i = 0; i < keys.length; i++) this.add(keys[i]);
  }
}
