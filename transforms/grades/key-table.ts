/** Numbers 32-bit keys in the order that they arrive. A Map would box half of them, and is several times slower. */
export class KeyTable {
  size: number;
  /** In pairs: a key, and its number plus one, which is zero where the slot is free. Never over half full. */
  #slots: Int32Array;

  /** The keys must be distinct. */
  constructor(keys: Int32Array = new Int32Array()) {
    this.size = keys.length;
    this.#slots = slotsFor(keys, keys.length);
  }

  /** The key's number, or `ABSENT`. */
  find(key: number): number {
    return this.#slots[slotOf(this.#slots, key) + 1] - 1;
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
    const slots = this.#slots;
    const slot = slotOf(slots, key);
    if (slots[slot + 1] > 0) return slots[slot + 1] - 1;
    slots[slot] = key;
    slots[slot + 1] = ++this.size;
    if (4 * this.size > slots.length) this.#slots = slotsFor(this.keys(), 2 * this.size);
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
}

function slotsFor(keys: Int32Array, room: number): Int32Array {
  const slots = new Int32Array(4 << (32 - Math.clz32(room)));
  for (let i = 0; i < keys.length; i++) place(slots, keys[i], i);
  return slots;
}

/** Apart from its loop, so that V8 compiles it after a few hundred keys. A quick command waits for this. */
function place(slots: Int32Array, key: number, number: number): void {
  const slot = slotOf(slots, key);
  slots[slot] = key;
  slots[slot + 1] = number + 1;
}

function slotOf(slots: Int32Array, key: number): number {
  const mask = slots.length - 2;
  const hash = Math.imul(key, 0x9e3779b1);
  let slot = (hash ^ (hash >>> 15)) & mask;
  while (slots[slot + 1] > 0 && slots[slot] !== key) slot = (slot + 2) & mask;
  return slot;
}
