import { type PreparedRecord, prepareReading } from "../../connectors/store/documents/document-rows.ts";
import { type Change, saveRecords } from "../../connectors/store/documents/records.ts";
import { keepReject } from "../../connectors/store/runs.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Reading, SourcedReading } from "../../transforms/records/readings.ts";
import { type InstrumentRecord, LEGISLATION } from "../../transforms/records/records.ts";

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

/** Saves the good readings, keeps the bad ones aside and accounts for all, in one transaction. */
export function enter(
  store: Store,
  run: number,
  ledger: Ledger,
  readings: readonly SourcedReading<PreparedRecord>[],
): void {
  store.transaction(() => {
    const good = readings.filter((reading) => reading.status === "read");
    for (const change of saveRecords(store, run, good)) count(ledger, change);
    for (const reading of readings) if (reading.status !== "read") enterUnread(store, run, ledger, reading);
  });
}

export function count(ledger: Ledger, outcome: Change | "skipped" | "failed"): void {
  ledger.read++;
  ledger[outcome]++;
}

export function enterUnread(
  store: Store,
  run: number,
  ledger: Ledger,
  reading: Exclude<SourcedReading<unknown>, { status: "read" }>,
): void {
  const { source, line, reason } = reading;
  count(ledger, reading.status);
  if (reading.status === "skipped") {
    ledger.skips[reason] = (ledger.skips[reason] ?? 0) + 1;
    return;
  }
  keepReject(store, run, { source: line ? `${source}:${line}` : source, reason, excerpt: reading.excerpt });
  if (fileOf(ledger.failures.at(-FAILURES_LISTED_PER_FILE)?.source ?? "") !== fileOf(source))
    ledger.failures.push({ source, line, reason });
}

/** Enters what was read from one download. */
export function enterRecords(
  store: Store,
  run: number,
  ledger: Ledger,
  source: string,
  readings: readonly Reading<InstrumentRecord>[],
): void {
  const prepared = readings.map((reading) => prepareReading({ ...reading, source }, LEGISLATION));
  enter(store, run, ledger, prepared);
}

function fileOf(source: string): string {
  return source.split(/(?<=\.zip)!/i)[0];
}
