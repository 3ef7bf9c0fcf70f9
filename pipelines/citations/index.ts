export type { Alias } from "../../transforms/citations/aliases.ts";
export type { CitationFinder, TextContext } from "../../transforms/citations/finder.ts";
export type { Mention } from "../../transforms/citations/mention.ts";
export { type CiteOptions, citationsWith, cite } from "./cite.ts";
export type { FinderOptions } from "./finder.ts";
