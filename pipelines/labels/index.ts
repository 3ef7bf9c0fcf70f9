export {
  assignFirm,
  type ExplainedFirm,
  explainFirm,
  type FirmOptions,
  type ListedFirm,
  listFirms,
} from "./firms.ts";
export { type ImportFirmsOptions, type ImportFirmsResult, importFirms } from "./import-firms.ts";
export { type ImportHitsOptions, type ImportHitsResult, importHits } from "./import-hits.ts";
export { type ImportOptions, type ImportResult, importPositives } from "./import-positives.ts";
