import type { OptionRules } from "../runtime/rules.ts";

export const INGEST_OPTIONS: OptionRules = {
  settings: {},
  others: {},
};
