import { type PreparedRecord, prepareRecord } from "../connectors/store/document-rows.ts";
import { saveRecords } from "../connectors/store/records.ts";
import { keepReject } from "../connectors/store/runs.ts";
import type { Store } from "../connectors/store/store.ts";
import {
  type InstrumentRecord,
  LEGISLATION,
  type Reading,
  type SourcedReading,
} from "../transforms/records.ts";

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
    for (const change of saveRecords(store, run, good)) ledger[change]++;
    for (const reading of readings) {
      if (reading.status === "skipped") {
        ledger.skipped++;
        ledger.skips[reading.reason] = (ledger.skips[reading.reason] ?? 0) + 1;
      } else if (reading.status === "failed") {
        const { source, line, reason, excerpt } = reading;
        ledger.failed++;
        keepReject(store, run, { source: line ? `${source}:${line}` : source, reason, excerpt });
        if (fileOf(ledger.failures.at(-FAILURES_LISTED_PER_FILE)?.source ?? "") !== fileOf(source))
          ledger.failures.push({ source, line, reason });
      }
    }
    ledger.read += readings.length;
  });
}

/** Enters what was read from one download. */
export function enterRecords(
  store: Store,
  run: number,
  ledger: Ledger,
  source: string,
  readings: readonly Reading<InstrumentRecord>[],
): void {
  const prepared = readings.map((reading) =>
    reading.status === "read"
      ? { ...reading, source, record: prepareRecord(reading.record, LEGISLATION) }
      : { ...reading, source },
  );
  enter(store, run, ledger, prepared);
}

function fileOf(source: string): string {
  return source.split(/(?<=\.zip)!/i)[0];
}
