import { z } from "zod";
import { type OptionRules, someOf, wholeNumber } from "../runtime/rules.ts";

const MAX_REPEATS = 1000;

export const PROVISION_OPTIONS: OptionRules = {
  settings: {},
  others: {
    coders: someOf(["linear", "cart", "keywords", "most-frequent"]),
    experiments: someOf(["pooled", "intra", "cross", "multi"]),
    repeats: wholeNumber(1, MAX_REPEATS),
    depth: wholeNumber(1),
    published: z.iso.date({ error: "give a date as YYYY-MM-DD" }),
    next: wholeNumber(1),
  },
};
