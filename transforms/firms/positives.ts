import type { Evidence } from "../records/records.ts";
import { distinct } from "../values/collections.ts";

export interface Positives {
  ids: Set<string>;
  /** Documents that some rater names, but too few. */
  belowThreshold: number;
  /** Features that the evidence amounts to. */
  signals: string[];
}

export const DEFAULT_MIN_RATERS = 2;

/** A document is positive on one row without a rater, or on rows from enough distinct raters. Give raters as identified. */
export function positivesIn(evidence: readonly Evidence[], minRaters: number): Positives {
  const ids = new Set<string>();
  const raters = new Map<string, Set<string>>();
  for (const { id, rater } of evidence) {
    if (rater !== null) raters.set(id, (raters.get(id) ?? new Set<string>()).add(rater));
    if (rater === null || (raters.get(id)?.size ?? 0) >= minRaters) ids.add(id);
  }
  return {
    ids,
    belowThreshold: [...raters.keys()].filter((id) => !ids.has(id)).length,
    signals: distinct(evidence.flatMap(({ signal }) => signal ?? [])),
  };
}
