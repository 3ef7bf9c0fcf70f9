/** Only a search that succeeded leaves a row, so a count that is absent is unknown. */
import type { Store } from "../store.ts";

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

/** By variant and id, the count added last; and the latest day of counting among those. */
export function latestHitCounts(
  store: Store,
  variants: readonly string[],
): { counts: Map<string, Map<string, number>>; date?: string } {
  const counts = new Map<string, Map<string, number>>();
  let date: string | undefined;
  for (const variant of variants) {
    const rows = store.all<{ id: string; hits: number; date: string }>(
      "SELECT id, hits, date, max(run) FROM hit_counts WHERE variant = ? GROUP BY id",
      variant,
    );
    if (rows.length > 0) counts.set(variant, new Map(rows.map(({ id, hits }) => [id, hits])));
    for (const row of rows) if (!date || row.date > date) date = row.date;
  }
  return { counts, date };
}
