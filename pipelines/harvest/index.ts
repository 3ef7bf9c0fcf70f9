export { type HarvestOptions, type HarvestResult, harvest, searchCost } from "./harvest.ts";
export type { SearchCost } from "./search.ts";
