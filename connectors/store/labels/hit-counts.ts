/** Only a search that succeeded leaves a row, so a count that is absent is unknown. */
import type { Change } from "../../../transforms/records/ledger.ts";
import { LEGISLATION } from "../../../transforms/records/records.ts";
import type { Store } from "../store.ts";
import { type ImportScope, withdrawRows } from "./imported-rows.ts";

export interface HitCount {
  provider: string;
  variant: string;
  query: string;
  date: string;
  hits: number;
  /** True where the provider gave no total to trust, and distinct results were counted up to 20. */
  isLowerBound: boolean;
}

/** Where a count from a table belongs. */
interface Place {
  collection: string;
  id: string;
  variant: string;
  file: string;
}

interface ImportedCount extends Place, Pick<HitCount, "provider" | "date" | "hits"> {
  /** False where the date is only that of the import, and so no reason to save a count again. */
  isDateGiven: boolean;
}

const STANDING = "collection = ? AND withdrawn_in_run IS NULL";

export function addHitCount(
  store: Store,
  run: number,
  id: string,
  { provider, variant, query, date, hits, isLowerBound }: HitCount,
  { collection, file }: { collection: string; file: string | null } = { collection: LEGISLATION, file: null },
): void {
  store.run(
    `INSERT INTO hit_counts (id, provider, variant, query, date, hits, is_lower_bound, run, collection, file)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [id, provider, variant, query, date, hits, Number(isLowerBound), run, collection, file],
  );
}

export function hitCountScope(collection: string): ImportScope {
  return { table: "hit_counts", condition: "collection = ?", values: [collection] };
}

/** The rowids of what a file gave for one document and variant. */
export function importedHitCount(store: Store, { collection, id, variant, file }: Place): number[] {
  const sql = `SELECT rowid FROM hit_counts WHERE id = ? AND variant = ? AND file = ? AND ${STANDING}`;
  return store.all<{ rowid: number }>(sql, id, variant, file, collection).map(({ rowid }) => rowid);
}

/** The count takes the place of any that its file gave before, and becomes the one in use. */
export function saveImportedHitCount(store: Store, run: number, count: ImportedCount): Change {
  const { collection, id, variant, file, date, hits, isDateGiven } = count;
  const inUse = store.get<{ file: string | null; hits: number; date: string }>(
    `SELECT file, hits, date FROM hit_counts WHERE id = ? AND variant = ? AND ${STANDING} ORDER BY rowid DESC`,
    [id, variant, collection],
  );
  if (inUse?.file === file && inUse.hits === hits && (!isDateGiven || inUse.date === date))
    return "unchanged";
  const earlier = inUse ? importedHitCount(store, count) : [];
  if (earlier.length > 0) withdrawRows(store, run, hitCountScope(collection), earlier);
  addHitCount(store, run, id, { ...count, query: "", isLowerBound: false }, count);
  return earlier.length > 0 ? "updated" : "added";
}

export function hitCountsFor(store: Store, id: string, collection: string = LEGISLATION): HitCount[] {
  return store
    .all<Omit<HitCount, "isLowerBound"> & { bound: number }>(
      `SELECT provider, variant, query, date, hits, is_lower_bound AS bound FROM hit_counts
       WHERE id = ? AND ${STANDING} ORDER BY 1, 2, 3, 4`,
      [id, collection],
    )
    .map(({ bound, ...count }) => ({ ...count, isLowerBound: bound === 1 }));
}

/** By variant and id, the count added last; and the latest day of counting among those. */
export function latestHitCounts(
  store: Store,
  variants: readonly string[],
  collection: string = LEGISLATION,
): { counts: Map<string, Map<string, number>>; date?: string } {
  const counts = new Map<string, Map<string, number>>();
  let date: string | undefined;
  for (const variant of variants) {
    const rows = store.arrays<[id: string, hits: number, date: string]>(
      `SELECT id, hits, date FROM hit_counts WHERE variant = ? AND ${STANDING} ORDER BY rowid DESC`,
      [variant, collection],
    );
    const byId = new Map<string, number>();
    for (const [id, hits, day] of rows) {
      if (byId.has(id)) continue;
      byId.set(id, hits);
      if (!date || day > date) date = day;
    }
    if (byId.size > 0) counts.set(variant, byId);
  }
  return { counts, date };
}
