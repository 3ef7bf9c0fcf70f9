import { flag, listOf, type OptionRules, text } from "../runtime/rules.ts";

export const INGEST_OPTIONS: OptionRules = {
  settings: {},
  others: {
    id: text,
    text: listOf(text),
    title: text,
    date: text,
    positive: text,
    link: text,
    feature: listOf(text),
    category: listOf(text),
    credit: text,
    licence: text,
    restart: flag,
  },
};
