/** The way in for rows that need no state: those of any iterable or object stream. */
import type { Batch } from "../../connectors/source.ts";
import { type CorpusRow, readRow } from "../../transforms/records/json-rows.ts";
import { emptyLedger, type Ledger } from "../../transforms/records/ledger.ts";
import type { SourcedReading } from "../../transforms/records/readings.ts";
import { LEGISLATION, type SourceRecord } from "../../transforms/records/records.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { type JobOptions, writing } from "../runtime/job.ts";
import { ingestBatches } from "./ingest-source.ts";
import type { CreditOptions } from "./save-documents.ts";

export interface IngestRowsOptions extends JobOptions, CreditOptions {
  /** The collection that the rows go into. */
  corpus: string;
}

export type Rows = AsyncIterable<CorpusRow> | Iterable<CorpusRow>;

const ROWS_PER_BATCH = 500;

/**
 * Streams rows into the store, asking for more only as it writes. A bad row is counted and kept aside. If
 * the rows throw, those before are kept.
 */
export async function ingestRows(rows: Rows, options: IngestRowsOptions): Promise<Ledger> {
  const { corpus } = options;
  if (!corpus || corpus === LEGISLATION)
    throw new UsageError(`Name the rows' collection with "corpus". It cannot be ${LEGISLATION}.`);
  const ledger = emptyLedger();
  return writing(options, { command: "ingest rows", countsSoFar: () => ledger }, (store, run) =>
    ingestBatches(store, run, batchesOf(rows, corpus), { ...options, ledger }),
  );
}

async function* batchesOf(rows: Rows, source: string): AsyncGenerator<Batch<SourceRecord>> {
  const readings: SourcedReading<SourceRecord>[] = [];
  let line = 0;
  try {
    for await (const row of rows) {
      readings.push({ ...readRow(row, "corpus"), source, line: ++line });
      if (readings.length === ROWS_PER_BATCH) yield { readings: readings.splice(0) };
    }
  } catch (error) {
    yield { readings };
    throw error;
  }
  yield { readings };
}
