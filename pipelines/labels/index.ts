export type { Decision, Listing } from "../../transforms/firms/firm-ids.ts";
export type { RowChoice } from "../../transforms/tables/row-filter.ts";
export {
  assignFirm,
  type ExplainedFirm,
  explainFirm,
  type FirmOptions,
  type ListedFirm,
  listFirms,
} from "./firms.ts";
export type { FileImportResult, ReimportOptions } from "./import-file.ts";
export { type ImportFirmsOptions, type ImportFirmsResult, importFirms } from "./import-firms.ts";
export { type ImportHitsOptions, type ImportHitsResult, importHits } from "./import-hits.ts";
export { type ImportOptions, type ImportResult, importPositives } from "./import-positives.ts";
export type { LabelOptions } from "./positives.ts";
export type { RaterOptions } from "./raters.ts";
