/** `sigleg/connectors`: sources, the polite HTTP client, and the ways into and out of the store. */

export { decodeText } from "../../connectors/files/decode.ts";
export { fileSource } from "../../connectors/files/file-source.ts";
export { HttpClient, withHttp } from "../../connectors/http/client.ts";
export { HttpError } from "../../connectors/http/errors.ts";
export { getCursor } from "../../connectors/store/cursors.ts";
export { storeSink } from "../../connectors/store/sink.ts";
export { openTable, readTable, tableSource } from "../../connectors/tables/read.ts";
export { loadAliases, loadReferenceTables } from "../../connectors/tables/reference.ts";
export { prepare } from "../ingest/prepare.ts";
export { saveDocuments } from "../ingest/save-documents.ts";
export { storedDocuments } from "../ingest/stored-documents.ts";
export { reading, writing } from "../runtime/job.ts";
export { runSource } from "../runtime/run-source.ts";
export type * from "./types.ts";
