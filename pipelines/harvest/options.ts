import { VARIANTS } from "../../transforms/web/search-queries.ts";
import {
  filePath,
  flag,
  listOf,
  nonNegativeNumber,
  type OptionRules,
  oneOf,
  positiveNumber,
  someOf,
  text,
  wholeNumber,
} from "../runtime/rules.ts";

export const HARVEST_OPTIONS: OptionRules = {
  settings: {
    crawl: flag,
    pageBudget: wholeNumber(0),
    crawlDelaySeconds: nonNegativeNumber,
    siteSeconds: positiveNumber,
    allowPrivateHosts: flag,
    savedPages: listOf(filePath),
    search: oneOf(["brave", "serpapi", "searxng"]),
    searchUrl: text,
    searchVariants: someOf(VARIANTS),
    searchYears: text,
    searchDelaySeconds: nonNegativeNumber,
    maxQueries: wholeNumber(0),
  },
  others: {},
};
