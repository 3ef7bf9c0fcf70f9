import type { Command } from "commander";
import { counted } from "../../../transforms/text/text.ts";
import type { AnalyseOptions, ImportHitsOptions, SampleOptions, Study } from "../../index.ts";
import type * as Analyses from "../../studies/analyse.ts";
import { accounted, action } from "../action.ts";
import { shared, withLabelOptions } from "../options.ts";
import { importText } from "../text/labels.ts";
import { studyText } from "../text/study.ts";
import { withReimportOptions } from "./labels.ts";

export function addStudyCommands(program: Command): void {
  const analyse = program.command("analyse").description("the papers' tables and figures, on your data");
  const study = (
    name: string,
    description: string,
    run: (analyses: typeof Analyses, options: AnalyseOptions, operands: string[]) => Promise<Study>,
  ): Command =>
    analyse
      .command(name)
      .description(description)
      .option("--out <dir>", "also write each table as CSV and each figure as SVG")
      .addOption(shared.corpus())
      .action(
        action<AnalyseOptions>(async (options, operands) => {
          const result = await run(await import("../../studies/analyse.ts"), options, operands);
          return { json: result, text: studyText(result) };
        }),
      );
  study("corpus", "documents by year and by search hits, and the most frequent subjects", (all, options) =>
    all.analyseCorpus(options),
  )
    .addOption(shared.years())
    .addOption(shared.types());
  study(
    "provisions",
    "each jurisdiction's labelled provisions, and histograms of their labels",
    (all, options) => all.analyseProvisions(options),
  ).option("--set <name>", "the set of labelled provisions (default: default)");
  withLabelOptions(
    study("positives", "positives against the unlabelled, by kind of firm", (all, options) =>
      all.analysePositives(options),
    ),
  )
    .addOption(shared.years())
    .addOption(shared.types());
  study("robustness", "other thresholds, firms and features; importances; misses", (all, options) =>
    all.analyseRobustness(options),
  )
    .addOption(shared.model())
    .addOption(shared.threads());
  study("raters", "agreement among expert raters, and with a model", (all, options, [file]) =>
    all.analyseRaters(file, options),
  )
    .argument("<file>", "a column for each rater, or the columns id, rater and rating")
    .addOption(shared.model());
  study("budget", "significance against days to the Budget", (all, options) => all.analyseBudget(options))
    .addOption(shared.model())
    .addOption(shared.years())
    .option("--window <days>", "how long before a Budget counts (default: 90)")
    .option("--budgets <file>", "your table of Budget days")
    .option("--elections <file>", "your table of election days")
    .option("--eu-acts <file>", "your table of the Acts that make an instrument EU-related");
  study("impact", "the grid and coefficients of an impact model", (all, options) =>
    all.analyseImpact(options),
  ).addOption(shared.model());

  analyse
    .command("sample")
    .description("draw instruments for experts to rate")
    .requiredOption("--out <file>", "the spreadsheet, as CSV")
    .option("--years <period>", "the period (default: the model's test period)")
    .option("--share <n>", "the share of the unlabelled to draw (default: 0.5)")
    .option("--raters <n>", "empty columns to leave (default: 3)")
    .option("--seed <n>", "the random seed (default: 1)")
    .addOption(shared.model())
    .addOption(shared.corpus())
    .action(
      action<SampleOptions>(async (options) => {
        const result = await (await import("../../studies/sample.ts")).drawSample(options);
        return {
          json: result,
          text: `Wrote ${result.file}: ${counted(result.positives, "positive")} and ${counted(result.others, "other")}, shuffled.`,
        };
      }),
    );

  withReimportOptions(
    program.command("hits").description("search hits, which the impact model learns from").command("import"),
  )
    .description("add a table of hit counts")
    .argument("<file>")
    .option("--counted <date>", "the day on which they were counted (default: today)")
    .addOption(shared.corpus())
    .action(
      action<ImportHitsOptions>(async (options, [file]) => {
        const result = await (await import("../../labels/import-hits.ts")).importHits(file, options);
        return accounted(result, importText(result));
      }),
    );
}
