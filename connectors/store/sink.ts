/** The one way in to the store for what sources read. It owns the ledger, the rejects and sources' states. */
import {
  type Change,
  countChange,
  countFailure,
  countSkip,
  emptyLedger,
  type Ledger,
} from "../../transforms/records/ledger.ts";
import type { Sourced, SourcedReading } from "../../transforms/records/readings.ts";
import { stopIfAborted } from "../signals.ts";
import type { Batch } from "../source.ts";
import { setCursor } from "./cursors.ts";
import { keepReject } from "./runs.ts";
import type { Store } from "./store.ts";

/** Writes one kind of record to its tables, inside the sink's transaction. Says what each one did. */
export type Save<Item> = (store: Store, run: number, records: readonly Sourced<Item>[]) => readonly Change[];

export interface SinkOptions<Item, State = unknown> {
  save: Save<Item>;
  /** The name under which batches' states are kept: their source's. */
  name?: string;
  /** For a state that has tables of its own, such as a queue. Otherwise it is kept as JSON under `name`. */
  saveState?(store: Store, run: number, state: State): void;
  /** An account to add to, where a job has several sources. */
  ledger?: Ledger;
  signal?: AbortSignal;
  onCommit?(ledger: Ledger): void;
}

export type Sink<Item, State = unknown> = (batches: AsyncIterable<Batch<Item, State>>) => Promise<Ledger>;

/** The last stage of a `pipeline`. Each batch's records, rejects and state are one transaction. */
export function storeSink<Item, State = unknown>(
  store: Store,
  run: number,
  options: SinkOptions<Item, State>,
): Sink<Item, State> {
  const { save, name, ledger = emptyLedger(), signal, onCommit } = options;
  const saveState = (state: State): void => {
    if (options.saveState) options.saveState(store, run, state);
    else if (name !== undefined) setCursor(store, name, state);
  };
  return async (batches: AsyncIterable<Batch<Item, State>>): Promise<Ledger> => {
    signal?.throwIfAborted();
    for await (const { readings, state } of batches) {
      const records = readings.filter((reading) => reading.status === "read");
      const changes = store.transaction(() => {
        const saved = save(store, run, records);
        if (saved.length !== records.length)
          throw new TypeError(`${records.length} records were saved, but ${saved.length} accounted for.`);
        keepRejects(store, run, readings);
        if (state !== undefined) saveState(state);
        return saved;
      });
      // Counted only now, so that a batch that was rolled back is in no account.
      for (const change of changes) countChange(ledger, change);
      for (const reading of readings) {
        if (reading.status === "skipped") countSkip(ledger, reading.reason);
        if (reading.status === "failed") countFailure(ledger, reading);
      }
      onCommit?.(ledger);
      await stopIfAborted(signal);
    }
    return ledger;
  };
}

function keepRejects(store: Store, run: number, readings: readonly SourcedReading<unknown>[]): void {
  for (const reading of readings) {
    if (reading.status !== "failed") continue;
    const { source, line, reason, excerpt } = reading;
    keepReject(store, run, { source: line ? `${source}:${line}` : source, reason, excerpt });
  }
}
