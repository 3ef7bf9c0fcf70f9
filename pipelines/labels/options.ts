import { flag, type OptionRules, oneOrMore, text, wholeNumber } from "../runtime/rules.ts";

export const LABEL_OPTIONS: OptionRules = {
  settings: {
    labels: text,
    minRaters: wholeNumber(1),
    raterYears: text,
    allFirms: flag,
    labelsBefore: text,
    labelsWithinMonths: wholeNumber(0),
  },
  others: {
    replace: flag,
    add: flag,
    was: text,
    where: oneOrMore(text),
    allRows: flag,
    year: wholeNumber(1900, 2999),
  },
};
