import type { Block } from "../../transforms/matrix/sparse.ts";

/** How far one column moved one row's decision value. */
export interface Contribution {
  block: Block;
  column: number;
  effect: number;
}
