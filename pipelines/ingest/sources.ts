/** The sources that `sigleg pull` runs by name. */
import { standardInput } from "../../connectors/files/file-source.ts";
import type { Source } from "../../connectors/source.ts";
import type { CatalogueRow, CorpusRow } from "../../transforms/records/json-rows.ts";
import type { SourceRecord } from "../../transforms/records/records.ts";

/** A source of documents. Its state is any plain JSON. */
export interface DocumentSource<State = unknown>
  extends Source<CorpusRow | CatalogueRow | SourceRecord, State> {
  /** The collection for its rows. Default: its name. Rows for `legislation` are those of a catalogue. */
  corpus?: string;
}

export const BUILT_IN_SOURCES: readonly DocumentSource[] = [standardInput];
