/** The library. Each command of `sigleg` is a thin call of one of these functions. */

export { HttpError } from "../connectors/http/errors.ts";
export type { BulkDownload } from "../connectors/legislation/bulk.ts";
export type { SearchHit } from "../connectors/store/documents/documents.ts";
export { StoreBusyError } from "../connectors/store/lock.ts";
export type { Calibration, Estimate } from "../models/evaluation/calibration.ts";
export type { Metrics } from "../models/evaluation/metrics.ts";
export type { Mention } from "../transforms/citations/mention.ts";
export type { Digest, DigestEntry } from "../transforms/digest/digest.ts";
export { type DigestFormat, formatDigest } from "../transforms/digest/digest-formats.ts";
export type { Profile } from "../transforms/digest/profiles.ts";
export type { Figure, Study, StudyTable } from "../transforms/outputs/study.ts";
export type { Provision } from "../transforms/provisions/provision.ts";
export type { Act, Facts, Features, View } from "../transforms/records/records.ts";
export { UsageError } from "../transforms/values/errors.ts";
export { type CiteOptions, citationsWith, cite } from "./citations/cite.ts";
export { type BuildOptions, type BuildResult, build } from "./dataset/build.ts";
export { type Difference, diff } from "./dataset/diff.ts";
export { type ExportOptions, type ExportResult, exportDocuments } from "./dataset/export.ts";
export type { Manifest, Provenance } from "./dataset/manifest.ts";
export { type Verification, verify } from "./dataset/verify.ts";
export { type Demo, type DemoOptions, demo } from "./demo/demo.ts";
export { type DigestOptions, digest } from "./digest/digest.ts";
export { type HarvestOptions, type HarvestResult, harvest, searchCost } from "./harvest/harvest.ts";
export type { SearchCost } from "./harvest/search.ts";
export { type IngestOptions, ingest } from "./ingest/ingest.ts";
export { type CorpusRow, type IngestRowsOptions, ingestRows } from "./ingest/ingest-rows.ts";
export {
  assignFirm,
  type ExplainedFirm,
  explainFirm,
  type FirmOptions,
  type ListedFirm,
  listFirms,
} from "./labels/firms.ts";
export { type ImportFirmsOptions, type ImportFirmsResult, importFirms } from "./labels/import-firms.ts";
export { type ImportHitsOptions, type ImportHitsResult, importHits } from "./labels/import-hits.ts";
export { type ImportOptions, type ImportResult, importPositives } from "./labels/import-positives.ts";
export { type ExplainOptions, type Explanation, explain } from "./learning/explain.ts";
export type { Method, ModelCard, TrainSettings } from "./learning/model-card.ts";
export { type ListedModel, listModels, useModel } from "./learning/model-choice.ts";
export { type Ranked, type Ranking, type ScoreOptions, score } from "./learning/score.ts";
export { type TrainOptions, train } from "./learning/train.ts";
export type { CutOptions } from "./learning/with-cut.ts";
export { type CodedProvision, type CodeOptions, codeProvisions } from "./provisions/code.ts";
export {
  type ImportProvisionsOptions,
  type ImportProvisionsResult,
  importProvisions,
} from "./provisions/import.ts";
export { splitProvisions } from "./provisions/split.ts";
export { type TrainProvisionsOptions, trainProvisions } from "./provisions/train.ts";
export { provisionTree, type TreeOptions } from "./provisions/tree.ts";
export { type SearchOptions, search } from "./query/search.ts";
export { type Shown, type ShowOptions, show } from "./query/show.ts";
export { type Status, type StatusOptions, status } from "./query/status.ts";
export { type DownloadOptions, download } from "./refresh/download.ts";
export { type RefreshOptions, type RefreshResult, refresh } from "./refresh/refresh.ts";
export { type ReportOptions, type ReportResult, report } from "./report/report.ts";
export { init } from "./runtime/init.ts";
export type { CollectionOptions, JobOptions, Reporter } from "./runtime/job.ts";
export type { Failure, Ledger } from "./runtime/ledger.ts";
export { loadSettings, type Settings } from "./runtime/settings.ts";
export {
  type AnalyseOptions,
  analyseBudget,
  analyseImpact,
  analysePositives,
  analyseRaters,
  analyseRobustness,
} from "./studies/analyse.ts";
export type { BudgetOptions } from "./studies/budget.ts";
export { drawSample, type SampleOptions, type SampleResult } from "./studies/sample.ts";
