/** The library. Each command of `sigleg` is a thin call of one of these functions. */

export { HttpError } from "../connectors/http/errors.ts";
export type { BulkDownload } from "../connectors/legislation/bulk.ts";
export type { SearchHit } from "../connectors/store/documents.ts";
export { StoreBusyError } from "../connectors/store/lock.ts";
export type { Calibration, Estimate } from "../models/calibration.ts";
export type { Metrics } from "../models/metrics.ts";
export type { Mention } from "../transforms/citations/mention.ts";
export type { Digest, DigestEntry } from "../transforms/digest.ts";
export { type DigestFormat, formatDigest } from "../transforms/digest-formats.ts";
export { UsageError } from "../transforms/errors.ts";
export type { Profile } from "../transforms/profiles.ts";
export type { Provision } from "../transforms/provisions/provision.ts";
export type { Act, Facts, Features, View } from "../transforms/records.ts";
export type { Figure, Study, StudyTable } from "../transforms/study.ts";
export { type CiteOptions, citationsWith, cite } from "./cite.ts";
export type { CutOptions } from "./cut.ts";
export { type BuildOptions, type BuildResult, build } from "./dataset/build.ts";
export { type Difference, diff } from "./dataset/diff.ts";
export type { Manifest, Provenance } from "./dataset/manifest.ts";
export { type Verification, verify } from "./dataset/verify.ts";
export { type Demo, type DemoOptions, demo } from "./demo.ts";
export { type DigestOptions, digest } from "./digest.ts";
export { type DownloadOptions, download } from "./download.ts";
export { type ExplainOptions, type Explanation, explain } from "./explain.ts";
export { type ExportOptions, type ExportResult, exportDocuments } from "./export.ts";
export {
  assignFirm,
  type ExplainedFirm,
  explainFirm,
  type FirmOptions,
  type ListedFirm,
  listFirms,
} from "./firms.ts";
export { type HarvestOptions, type HarvestResult, harvest, searchCost } from "./harvest/harvest.ts";
export type { SearchCost } from "./harvest/search.ts";
export { type ImportFirmsOptions, type ImportFirmsResult, importFirms } from "./import-firms.ts";
export { type ImportHitsOptions, type ImportHitsResult, importHits } from "./import-hits.ts";
export { type ImportOptions, type ImportResult, importPositives } from "./import-positives.ts";
export { type IngestOptions, ingest } from "./ingest.ts";
export { type CorpusRow, type IngestRowsOptions, ingestRows } from "./ingest-rows.ts";
export { init } from "./init.ts";
export type { CollectionOptions, JobOptions, Reporter } from "./job.ts";
export type { Failure, Ledger } from "./ledger.ts";
export type { Method, ModelCard, TrainSettings } from "./model.ts";
export { type ListedModel, listModels, useModel } from "./models.ts";
export { type CodedProvision, type CodeOptions, codeProvisions } from "./provisions/code.ts";
export {
  type ImportProvisionsOptions,
  type ImportProvisionsResult,
  importProvisions,
} from "./provisions/import.ts";
export { splitProvisions } from "./provisions/split.ts";
export { type TrainProvisionsOptions, trainProvisions } from "./provisions/train.ts";
export { provisionTree, type TreeOptions } from "./provisions/tree.ts";
export { type RefreshOptions, type RefreshResult, refresh } from "./refresh/refresh.ts";
export { type ReportOptions, type ReportResult, report } from "./report/report.ts";
export { type Ranked, type Ranking, type ScoreOptions, score } from "./score.ts";
export { type SearchOptions, search } from "./search.ts";
export { loadSettings, type Settings } from "./settings.ts";
export { type Shown, type ShowOptions, show } from "./show.ts";
export { type Status, type StatusOptions, status } from "./status.ts";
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
export { type TrainOptions, train } from "./train.ts";
