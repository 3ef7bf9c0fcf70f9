/** Options that several commands share. Their defaults live in the library, so that settings can fill them. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { INSTRUMENT_TYPES } from "../../transforms/records/identity.ts";

export function wholeNumber(min: number, max: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number ${max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`}.`,
    );
  };
}

export function nonNegativeNumber(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError("Give a number of at least 0.");
}

function commaList(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

export function choiceList(choices: readonly string[]): (text: string) => string[] {
  return (text) => {
    const chosen = commaList(text.toLowerCase());
    if (chosen.length > 0 && chosen.every((choice) => choices.includes(choice))) return chosen;
    throw new InvalidArgumentError(`Choose among ${choices.join(", ")}.`);
  };
}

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
    .option("--labels-within-months <n>", "keep to evidence from this soon after making", wholeNumber(1));
}

const MAX_THREADS = 64;
const MAX_MODELS = 10_000;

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
      "what is significant: a recall such as 90%, or a budget such as 10/week (default: model)",
    ),
  corpus: (): Option => new Option("--corpus <name>", "the collection, when the store holds several"),
  threads: (): Option =>
    new Option("--threads <n>", "worker threads (default: one for each core, up to 8)").argParser(
      wholeNumber(1, MAX_THREADS),
    ),
  model: (): Option => new Option("--model <name>", "the model (default: the newest)"),
  years: (): Option =>
    new Option("--years <period>", "2015, 2009-2016 or 2017-01-01..2017-06-30 (default: all)"),
  limit: (): Option => new Option("--limit <n>", "how many to list").argParser(wholeNumber(1)),
  labels: (): Option => new Option("--labels <set>", "the label set (default: default)"),
  minRaters: (): Option =>
    new Option("--min-raters <n>", "distinct raters that make a positive (default: 2)").argParser(
      wholeNumber(1),
    ),
  view: (): Option =>
    new Option(
      "--view <view>",
      "what to read of each instrument (default: the deepest that covers 95%)",
    ).choices(["listing", "full"]),
  types: (): Option =>
    new Option("--types <list>", "kinds of instrument, such as uksi,wsi (default: UK instruments)").argParser(
      choiceList(INSTRUMENT_TYPES),
    ),
};

/** All that decides a model. A build freezes the same things. */
export function withTrainingOptions(command: Command): Command {
  return withLabelOptions(command)
    .addOption(
      new Option("--method <method>", "the learner (default: ranker)").choices([
        "ranker",
        "rocchio-svm",
        "impact",
      ]),
    )
    .option(
      "--train <period>",
      "the period to learn from (default: the years with positives, before any test)",
    )
    .option("--test <period>", "a period to measure it on")
    .option("--seed <n>", "the random seed (default: 1)", wholeNumber(0))
    .addOption(
      new Option("--features <set>", "what to learn from (default: both)").choices([
        "text",
        "categories",
        "both",
      ]),
    )
    .option("--without <list>", "categorical features to leave out", commaList)
    .option("--replicate", "drop instruments that lack a category, as the appendix does")
    .option("--models <n>", "the size of the rocchio-svm ensemble (default: 100)", wholeNumber(1, MAX_MODELS))
    .option("--act-topics <file>", "your table of Acts and their topics")
    .addOption(shared.view())
    .addOption(shared.types())
    .option(
      "--min-age-months <n>",
      "leave out instruments younger than this (default: 3 for harvested labels)",
      wholeNumber(0),
    )
    .addOption(shared.threads())
    .addOption(shared.corpus());
}
