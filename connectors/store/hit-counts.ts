/** Only a search that succeeded leaves a row, so a count that is absent is unknown. */
import type { Store } from "./store.ts";

export interface HitCount {
  provider: string;
  variant: string;
  query: string;
  date: string;
  hits: number;
  /** True where the provider gave no total to trust, and distinct results were counted up to 20. */
  isLowerBound: boolean;
}

export function addHitCount(
  store: Store,
  run: number,
  id: string,
  { provider, variant, query, date, hits, isLowerBound }: HitCount,
): void {
  store.run(
    "INSERT INTO hit_counts VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    id,
    provider,
    variant,
    query,
    date,
    hits,
    Number(isLowerBound),
    run,
  );
}

export function hitCountsFor(store: Store, id: string): HitCount[] {
  return store
    .all<Omit<HitCount, "isLowerBound"> & { bound: number }>(
      "SELECT provider, variant, query, date, hits, is_lower_bound AS bound FROM hit_counts WHERE id = ? ORDER BY 1, 2, 3, 4",
      id,
    )
    .map(({ bound, ...count }) => ({ ...count, isLowerBound: bound === 1 }));
}
