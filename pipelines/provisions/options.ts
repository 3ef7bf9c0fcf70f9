import { type OptionRules, someOf, wholeNumber } from "../runtime/rules.ts";

const MAX_REPEATS = 1000;

export const PROVISION_OPTIONS: OptionRules = {
  settings: {},
  others: {
    coders: someOf(["linear", "cart", "keywords", "most-frequent"]),
    experiments: someOf(["pooled", "intra", "cross", "multi"]),
    repeats: wholeNumber(1, MAX_REPEATS),
    depth: wholeNumber(1),
    next: wholeNumber(1),
  },
};
