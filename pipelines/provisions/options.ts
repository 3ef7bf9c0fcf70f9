import { matching, type OptionRules, someOf, wholeNumber } from "../runtime/rules.ts";

const MAX_REPEATS = 1000;

export const PROVISION_OPTIONS: OptionRules = {
  settings: {},
  others: {
    coders: someOf(["linear", "cart", "keywords", "most-frequent"]),
    experiments: someOf(["pooled", "intra", "cross", "multi"]),
    repeats: wholeNumber(1, MAX_REPEATS),
    depth: wholeNumber(1),
    published: matching(/^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])$/, "give a date as YYYY-MM-DD"),
    next: wholeNumber(1),
  },
};
