import {
  flag,
  nonNegativeNumber,
  type OptionRules,
  positiveNumber,
  text,
  wholeNumber,
} from "../runtime/rules.ts";

export const REFRESH_OPTIONS: OptionRules = {
  settings: {
    source: text,
    bulkSource: text,
    timeoutSeconds: positiveNumber,
    backfill: text,
    listingsOnly: flag,
    memoranda: flag,
    maxRequests: wholeNumber(0),
    maxMinutes: nonNegativeNumber,
    maxRetries: wholeNumber(0),
  },
  others: {
    backoffSeconds: nonNegativeNumber,
  },
};
