/** What every coder learns from, and what it gives. */
import type { SparseMatrix } from "../../transforms/matrix/sparse.ts";

export interface CodingDesign {
  /** Counts of lemmas. */
  words: SparseMatrix;
  /** Lemmas and bigrams, each as 1 + ln(count). */
  terms: SparseMatrix;
  /** Which of the user's patterns each row matches. */
  patterns: SparseMatrix;
  /** Numbered from 0. */
  jurisdictions: Int32Array;
}

export interface Target {
  /** Each row has exactly one label. */
  isExclusive: boolean;
  /** By label, 1 for the rows that have it. */
  truth: Uint8Array[];
  /** By label, 1 for the rows that hold one of its keywords. */
  keywords: Uint8Array[];
  /** 1 for the rows that were coded in this dimension. */
  isCoded: Uint8Array;
}

/** What a coder's user reads. Its choices settle sooner in training than its confidences do. */
export type Need = "choices" | "confidences";

/** By label, and then in the order of `rows`. */
export type Coder = (target: Target, rows: Int32Array) => Float64Array[];
