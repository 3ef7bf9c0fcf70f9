import { type PreparedRecord, prepareReading } from "../../connectors/store/documents/document-rows.ts";
import { saveRecords } from "../../connectors/store/documents/records.ts";
import { keepReject } from "../../connectors/store/runs.ts";
import type { Store } from "../../connectors/store/store.ts";
import { type Change, countFailure, countSkip, type Ledger } from "../../transforms/records/ledger.ts";
import type { Reading, SourcedReading } from "../../transforms/records/readings.ts";
import { type InstrumentRecord, LEGISLATION } from "../../transforms/records/records.ts";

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
  if (reading.status === "skipped") {
    countSkip(ledger, reason);
    return;
  }
  keepReject(store, run, { source: line ? `${source}:${line}` : source, reason, excerpt: reading.excerpt });
  countFailure(ledger, reading);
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
