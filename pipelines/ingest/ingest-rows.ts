/** The way in for a connector or transform of the user's own. */
import { type PreparedRecord, prepareReading } from "../../connectors/store/documents/document-rows.ts";
import { readRow } from "../../transforms/records/json-rows.ts";
import { emptyLedger, type Ledger } from "../../transforms/records/ledger.ts";
import type { SourcedReading } from "../../transforms/records/readings.ts";
import { type Features, LEGISLATION } from "../../transforms/records/records.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { type JobOptions, writing } from "../runtime/job.ts";
import { enter } from "../runtime/ledger.ts";

/** A row of a corpus, as in JSON Lines. */
export interface CorpusRow {
  id: string;
  year?: number;
  /** `YYYY-MM-DD`. */
  date?: string;
  title?: string;
  text?: string;
  features?: Features;
  positive?: boolean;
}

export interface IngestRowsOptions extends JobOptions {
  /** The collection that the rows go into. */
  corpus: string;
}

const ROWS_PER_TRANSACTION = 500;

/**
 * Streams rows from any iterable or object stream into the store, asking for more only as it writes. A bad
 * row is counted and kept aside. If the source throws, the rows before that are kept.
 */
export function ingestRows(
  rows: AsyncIterable<CorpusRow> | Iterable<CorpusRow>,
  options: IngestRowsOptions,
): Promise<Ledger> {
  const { corpus, reporter } = options;
  if (!corpus || corpus === LEGISLATION)
    return Promise.reject(
      new UsageError(`Name the rows' collection with "corpus". It cannot be ${LEGISLATION}.`),
    );
  const ledger = emptyLedger();
  return writing(options, { command: "ingest rows", countsSoFar: () => ledger }, async (store, run) => {
    const batch: SourcedReading<PreparedRecord>[] = [];
    let line = 0;
    try {
      for await (const row of rows) {
        const reading = prepareReading({ ...readRow(row, "corpus"), source: corpus, line: ++line }, corpus);
        if (batch.push(reading) < ROWS_PER_TRANSACTION) continue;
        enter(store, run, ledger, batch.splice(0));
        reporter?.progress("Reading records", ledger.read);
      }
    } finally {
      enter(store, run, ledger, batch);
    }
    return ledger;
  });
}
