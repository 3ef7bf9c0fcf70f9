export type { ProviderName } from "../../connectors/web/search-providers.ts";
export type { Variant } from "../../transforms/web/search-queries.ts";
export type { CrawlOptions } from "./crawl.ts";
export type { FirmReport } from "./firm-reports.ts";
export { type HarvestOptions, type HarvestResult, harvest, searchCost } from "./harvest.ts";
export type { SavedPageOptions } from "./saved.ts";
export type { SearchCost, SearchSettings } from "./search.ts";
export type { SearchAddress } from "./search-address.ts";
