export type { SearchHit } from "../../connectors/store/documents/documents.ts";
export { type SearchOptions, search } from "./search.ts";
export { type Shown, type ShowOptions, show } from "./show.ts";
export { type Status, type StatusOptions, status } from "./status.ts";
