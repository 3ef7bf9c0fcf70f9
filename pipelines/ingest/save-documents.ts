/** Hands the store the one function by which documents are derived from their records. */
import type { PreparedRecord } from "../../connectors/store/documents/document-rows.ts";
import { appendRecords } from "../../connectors/store/documents/records.ts";
import type { Save } from "../../connectors/store/sink.ts";
import { deriveDocument } from "../../transforms/records/derive.ts";

/** The sink's `save` for instruments and for rows of a corpus. */
export const saveDocuments: Save<PreparedRecord> = (store, run, records) =>
  appendRecords(store, run, records, deriveDocument);
