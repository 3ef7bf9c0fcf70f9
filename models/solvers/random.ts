import { createHash } from "node:crypto";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

export interface Random {
  /** A signed 32-bit integer. */
  next(): number;
}

/** A stream of its own for each seed and purpose. They are hashed, because neighbouring seeds correlate. */
export function seededRandom(...seed: readonly (number | string)[]): Random {
  const digest = createHash("sha256").update(seed.join("/")).digest();
  return xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32LE(offset)));
}

/** Uniform on [0, 1). */
export function uniform(random: Random): number {
  return (random.next() >>> 0) / 0x1_0000_0000;
}

/** Standard normal, by Box and Muller. */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - uniform(random))) * Math.cos(2 * Math.PI * uniform(random));
}

/** Shuffles the first `count` items in place. */
export function shuffle(items: Int32Array, random: Random, count: number = items.length): Int32Array {
  for (let i = count - 1; i > 0; i--) {
    const j = (uniform(random) * (i + 1)) | 0;
    const item = items[i];
    items[i] = items[j];
    items[j] = item;
  }
  return items;
}
