import { flag, type OptionRules } from "../runtime/rules.ts";

export const GRADE_OPTIONS: OptionRules = { settings: {}, others: { undo: flag } };
