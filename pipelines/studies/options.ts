import { nonNegativeNumber, type OptionRules, wholeNumber } from "../runtime/rules.ts";

export const STUDY_OPTIONS: OptionRules = {
  settings: {},
  others: {
    window: wholeNumber(1),
    share: nonNegativeNumber,
    raters: wholeNumber(1, 50),
  },
};
