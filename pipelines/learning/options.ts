import { parseCut } from "../../transforms/values/cut.ts";
import {
  filePath,
  flag,
  listOf,
  type OptionRules,
  oneOf,
  parsedBy,
  text,
  wholeNumber,
} from "../runtime/rules.ts";

const MAX_MODELS = 10_000;

export const LEARNING_OPTIONS: OptionRules = {
  settings: {
    actTopics: filePath,
    cut: parsedBy(parseCut),
    minAgeMonths: wholeNumber(0),
    retrainDays: wholeNumber(0),
  },
  others: {
    method: text,
    prior: text,
    train: text,
    test: text,
    features: oneOf(["text", "categories", "both"]),
    view: oneOf(["listing", "full"]),
    without: listOf(text),
    onlyRaters: listOf(text),
    replicate: flag,
    models: wholeNumber(1, MAX_MODELS),
  },
};
