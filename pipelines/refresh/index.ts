export { HttpError } from "../../connectors/http/errors.ts";
export type { BulkDownload } from "../../connectors/legislation/bulk.ts";
export type { WorkLeft } from "../../connectors/store/monitoring/progress.ts";
export type { Afterwards, AfterwardsOptions } from "./afterwards.ts";
export { type DownloadOptions, download } from "./download.ts";
export { type RefreshOptions, type RefreshResult, refresh } from "./refresh.ts";
