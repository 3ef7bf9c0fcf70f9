/** The library. Each command of `sigleg` is a thin call of one of these functions. */

export { loadSettings, type Settings } from "../connectors/settings.ts";
export type { SearchHit } from "../connectors/store/documents.ts";
export { StoreBusyError } from "../connectors/store/lock.ts";
export type { Metrics } from "../models/metrics.ts";
export { UsageError } from "../transforms/errors.ts";
export type { Act, Facts, Features, View } from "../transforms/records.ts";
export { type Demo, type DemoOptions, demo } from "./demo.ts";
export { type ExplainOptions, type Explanation, explain } from "./explain.ts";
export { type ExportOptions, type ExportResult, exportDocuments } from "./export.ts";
export { type ImportOptions, type ImportResult, importPositives } from "./import-positives.ts";
export { type IngestOptions, ingest } from "./ingest.ts";
export type { CollectionOptions, JobOptions, Reporter } from "./job.ts";
export type { Failure, Ledger } from "./ledger.ts";
export type { Method, ModelCard, TrainSettings } from "./model.ts";
export { type Ranked, type Ranking, type ScoreOptions, score } from "./score.ts";
export { type SearchOptions, search } from "./search.ts";
export { type Shown, type ShowOptions, show } from "./show.ts";
export { type Status, status } from "./status.ts";
export { type TrainOptions, train } from "./train.ts";
