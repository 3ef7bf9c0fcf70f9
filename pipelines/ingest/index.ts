export type { Act, Facts } from "../../transforms/records/facts.ts";
export type { Features, View } from "../../transforms/records/records.ts";
export { type IngestOptions, ingest } from "./ingest.ts";
export { type CorpusRow, type IngestRowsOptions, ingestRows } from "./ingest-rows.ts";
