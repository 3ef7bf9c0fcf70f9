import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { documentBatches, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import type { Store } from "../../connectors/store/store.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import { type CollectionOptions, chooseCollection, reading } from "../runtime/job.ts";

export interface DocumentsOptions extends CollectionOptions {
  /** As in `2015`, `2009-2016` or `2017-01-01..2017-06-30`. Default: all. */
  years?: string;
}

const DOCUMENTS_PER_BATCH = 500;

/**
 * A collection's documents with their lemmas, by year and id, as they stood when the first was asked for. A
 * draft that was replaced is left out. The store closes when the loop ends, however it ends.
 */
export async function* storedDocuments(options: DocumentsOptions = {}): AsyncGenerator<StoredDocument> {
  const batches = new PassThrough({ objectMode: true, highWaterMark: 1 });
  const closed = reading(options, (store) => pipeline(batchesIn(store, options), batches)).catch((error) =>
    batches.destroy(error),
  );
  try {
    for await (const batch of batches) yield* batch;
  } finally {
    await closed;
  }
}

function* batchesIn(store: Store, options: DocumentsOptions): Generator<StoredDocument[]> {
  const collection = chooseCollection(store, options);
  const period = options.years === undefined ? undefined : parsePeriod(options.years);
  const replaced = replacements(store, collection);
  for (const batch of documentBatches(store, collection, period, DOCUMENTS_PER_BATCH)) {
    options.signal?.throwIfAborted();
    yield batch.filter(({ id }) => !replaced.has(id));
  }
}
