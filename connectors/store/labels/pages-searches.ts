/** Searches that gave no count. They are asked again behind the others, so that none can stall the queue. */
import type { Store } from "../store.ts";

export interface SearchRetry {
  attempts: number;
  /** The first day on which to ask again. */
  due: string;
}

/** By query. */
export function searchRetries(store: Store, provider: string): Map<string, SearchRetry> {
  const rows = store.all<SearchRetry & { query: string }>(
    "SELECT query, attempts, due FROM search_retries WHERE provider = ?",
    provider,
  );
  return new Map(rows.map(({ query, ...retry }) => [query, retry]));
}

export function setSearchRetry(
  store: Store,
  provider: string,
  query: string,
  { attempts, due }: SearchRetry,
): void {
  store.run("INSERT OR REPLACE INTO search_retries VALUES (?, ?, ?, ?)", provider, query, attempts, due);
}
