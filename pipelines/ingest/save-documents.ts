/** Hands the store the one function by which documents are derived from their records. */
import { setCredit } from "../../connectors/store/documents/corpus-credits.ts";
import type { PreparedRecord } from "../../connectors/store/documents/document-rows.ts";
import { appendRecords } from "../../connectors/store/documents/records.ts";
import type { Save } from "../../connectors/store/sink.ts";
import { deriveDocument } from "../../transforms/records/derive.ts";
import { type CorpusCredit, LEGISLATION } from "../../transforms/records/records.ts";

export interface CreditOptions {
  /** Whose data a corpus is and where it came from, as its report and builds should say. */
  credit?: string;
  /** A corpus's licence. */
  licence?: string;
}

/** The sink's `save` for instruments and for rows of a corpus. */
export const saveDocuments: Save<PreparedRecord> = (store, run, records) =>
  appendRecords(store, run, records, deriveDocument);

/** As `saveDocuments`, and each corpus that it meets is given this source and licence. */
export function saveCredited(credit: CorpusCredit = {}): Save<PreparedRecord> {
  return (store, run, records) => {
    for (const collection of new Set(records.map(({ record }) => record.collection)))
      if (collection !== LEGISLATION) setCredit(store, run, collection, credit);
    return saveDocuments(store, run, records);
  };
}

export function creditIn({ credit, licence }: CreditOptions): CorpusCredit {
  return { source: credit, licence };
}
