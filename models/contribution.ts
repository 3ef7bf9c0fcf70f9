import type { Design } from "../transforms/sparse.ts";

/** How far one column moved one row's decision value. */
export interface Contribution {
  block: keyof Design;
  column: number;
  effect: number;
}
