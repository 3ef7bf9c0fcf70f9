/** Options that several commands share. Their defaults and checks are the library's. */
import { type Command, Option } from "commander";

export function withRaterOptions(command: Command): Command {
  return command
    .option(
      "--rater-years <years>",
      "raters are listed in all of these (default: the editions held at the first harvest)",
    )
    .option("--all-firms", "every firm is a rater");
}

/** All that decides which instruments are positives. */
export function withLabelOptions(command: Command): Command {
  return withRaterOptions(command.addOption(shared.labels()).addOption(shared.minRaters()))
    .option("--labels-before <date>", "keep to evidence from before this day")
    .option("--labels-within-months <n>", "keep to evidence from this soon after making");
}

type SharedOption =
  | "corpus"
  | "threads"
  | "model"
  | "years"
  | "limit"
  | "labels"
  | "minRaters"
  | "view"
  | "types"
  | "contact"
  | "aliases"
  | "cut";

export const shared: Readonly<Record<SharedOption, () => Option>> = {
  contact: (): Option =>
    new Option("--contact <address>", "how the publisher can reach you; sent in the User-Agent"),
  aliases: (): Option => new Option("--aliases <file>", "your table of short names and their instruments"),
  cut: (): Option =>
    new Option(
      "--cut <rule>",
      'what is significant: a recall such as 90%, a budget such as 10/week, or "top 10%" (default: model)',
    ),
  corpus: (): Option => new Option("--corpus <name>", "the collection, when the store holds several"),
  threads: (): Option => new Option("--threads <n>", "worker threads (default: one for each core, up to 8)"),
  model: (): Option => new Option("--model <name>", "the model (default: the newest)"),
  years: (): Option =>
    new Option("--years <period>", "2015, 2009-2016 or 2017-01-01..2017-06-30 (default: all)"),
  limit: (): Option => new Option("--limit <n>", "how many to list"),
  labels: (): Option => new Option("--labels <set>", "the label set (default: default)"),
  minRaters: (): Option =>
    new Option("--min-raters <n>", "distinct raters that make a positive (default: 2)"),
  view: (): Option =>
    new Option(
      "--view <view>",
      "listing or full: what to read of each instrument (default: the deepest that covers 95%)",
    ),
  types: (): Option =>
    new Option("--types <list>", "kinds of instrument, such as uksi,wsi (default: UK instruments)"),
};

/** All that decides a model. A build freezes the same things. */
export function withTrainingOptions(command: Command): Command {
  return withLabelOptions(command)
    .option(
      "--method <method>",
      "ranker, graded, rocchio-svm, impact or a learner of your own (default: ranker)",
    )
    .option(
      "--train <period>",
      "the period to learn from (default: the years with positives, before any test)",
    )
    .option("--test <period>", "a period to measure it on")
    .option("--seed <n>", "the random seed (default: 1)")
    .option("--features <set>", "text, categories or both: what to learn from (default: both)")
    .option("--without <list>", "categorical features to leave out")
    .option("--replicate", "drop instruments that lack a category, as the appendix does")
    .option("--models <n>", "the size of the rocchio-svm ensemble (default: 100)")
    .option("--act-topics <file>", "your table of Acts and their topics")
    .addOption(shared.view())
    .addOption(shared.types())
    .option(
      "--min-age-months <n>",
      "leave out instruments younger than this (default: 3 for harvested labels)",
    )
    .addOption(shared.threads())
    .addOption(shared.corpus());
}
