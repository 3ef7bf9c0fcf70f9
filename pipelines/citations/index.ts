export type { Mention } from "../../transforms/citations/mention.ts";
export { type CiteOptions, citationsWith, cite } from "./cite.ts";
