/** Streams files into a store that is open. */
import { pipeline } from "node:stream/promises";
import { checksumOf, type FileChecksum } from "../../connectors/files/checksums.ts";
import type { DiscoverOptions } from "../../connectors/files/discover.ts";
import type { Batch } from "../../connectors/source.ts";
import type { PreparedRecord } from "../../connectors/store/documents/document-rows.ts";
import { addSource } from "../../connectors/store/input-files.ts";
import { type Save, storeSink } from "../../connectors/store/sink.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Ledger } from "../../transforms/records/ledger.ts";
import { type CorpusCredit, LEGISLATION } from "../../transforms/records/records.ts";
import type { Reporter } from "../runtime/reporter.ts";
import { preparedFiles } from "./prepared-files.ts";
import { oneRowPerId } from "./repeated-ids.ts";
import { saveCredited } from "./save-documents.ts";

export interface IngestFilesOptions extends Omit<DiscoverOptions, "onFile" | "onNote"> {
  threads?: number;
  reporter?: Reporter;
  signal?: AbortSignal;
  /** For every corpus that is read. */
  credit?: CorpusCredit;
  /** Passes over everything else, uncounted. */
  instrumentsOnly?: boolean;
}

export async function ingestFiles(
  store: Store,
  run: number,
  ledger: Ledger,
  paths: readonly string[],
  options: IngestFilesOptions,
): Promise<void> {
  const { corpus, credit, instrumentsOnly, reporter, signal } = options;
  const onNote = (note: string): void => reporter?.note(note);
  const unrecorded: FileChecksum[] = [];
  const onFile = (path: string): void => void unrecorded.push(checksumOf(path));
  const saveRecords = saveCredited(credit);
  const save: Save<PreparedRecord> = (store, run, records) => {
    for (const file of unrecorded.splice(0)) addSource(store, run, file);
    return saveRecords(store, run, records);
  };
  const onCommit = ({ read }: Ledger): void => reporter?.progress("Reading records", read);
  await pipeline(
    preparedFiles(paths, { ...options, onFile, onNote }).read(undefined, { signal }),
    instrumentsOnly
      ? instrumentsIn
      : oneRowPerId(store, { areFiles: true, guardsNamesakes: corpus === undefined, onNote }),
    storeSink(store, run, { save, ledger, signal, onCommit }),
  );
}

async function* instrumentsIn(
  batches: AsyncIterable<Batch<PreparedRecord>>,
): AsyncGenerator<Batch<PreparedRecord>> {
  for await (const { readings } of batches)
    yield {
      readings: readings.filter(
        (reading) => reading.status === "read" && reading.record.collection === LEGISLATION,
      ),
    };
}
