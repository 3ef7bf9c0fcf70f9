export { HttpError } from "../../connectors/http/errors.ts";
export type { BulkDownload } from "../../connectors/legislation/bulk.ts";
export { type DownloadOptions, download } from "./download.ts";
export { type RefreshOptions, type RefreshResult, refresh } from "./refresh.ts";
