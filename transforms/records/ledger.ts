/** The account that every job gives of the records that it read. */

/** What saving a record did to the store. */
export type Change = "added" | "updated" | "unchanged";

export interface Failure {
  source: string;
  line?: number;
  reason: string;
}

/** Read = added + updated + unchanged + skipped + failed. */
export interface Ledger {
  read: number;
  added: number;
  updated: number;
  unchanged: number;
  skipped: number;
  failed: number;
  /** How many were skipped for each reason. */
  skips: Record<string, number>;
  /** The first 20 of each file or archive. The store's `rejects` table has them all. */
  failures: Failure[];
}

const FAILURES_LISTED_PER_FILE = 20;

export function emptyLedger(): Ledger {
  return { read: 0, added: 0, updated: 0, unchanged: 0, skipped: 0, failed: 0, skips: {}, failures: [] };
}

export function countChange(ledger: Ledger, change: Change): void {
  ledger.read++;
  ledger[change]++;
}

export function countSkip(ledger: Ledger, reason: string): void {
  ledger.read++;
  ledger.skipped++;
  ledger.skips[reason] = (ledger.skips[reason] ?? 0) + 1;
}

export function countFailure(ledger: Ledger, { source, line, reason }: Failure): void {
  ledger.read++;
  ledger.failed++;
  const oldestOfPage = ledger.failures.at(-FAILURES_LISTED_PER_FILE);
  const isFileFull = oldestOfPage !== undefined && fileOf(oldestOfPage.source) === fileOf(source);
  if (!isFileFull) ledger.failures.push({ source, line, reason });
}

/** A member of an archive is named `archive.zip!member`. */
function fileOf(source: string): string {
  return source.split(/(?<=\.zip)!/i)[0];
}
