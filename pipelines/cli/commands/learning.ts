import type { Command } from "commander";
import type { ExplainOptions, JobOptions, ScoreOptions, TrainOptions } from "../../index.ts";
import { action } from "../action.ts";
import { shared, withTrainingOptions } from "../options.ts";
import { paragraphs } from "../text/layout.ts";
import {
  cardText,
  choiceText,
  explanationText,
  modelsText,
  rankingText,
  unscoredLines,
} from "../text/learning.ts";
import { studyText } from "../text/study.ts";

const ROWS_ON_A_SCREEN = 20;

export function addLearningCommands(program: Command): void {
  withTrainingOptions(program.command("train"))
    .description("fit and store a model")
    .option("--prior <model>", "start from this model's scores, and learn what the labels add")
    .option("--from <build>", "take the settings from a build, and check that the data is the same")
    .option("--only-raters <ids>", "learn from these raters alone; the test still counts every rater")
    .option("--name <name>", "what to call the model (default: its method and checksum)")
    .action(
      action<TrainOptions>(async (options) => {
        const card = await (await import("../../learning/train.ts")).train(options);
        return { json: card, text: paragraphs(cardText(card), card.impact && studyText(card.impact.study)) };
      }),
    );

  program
    .command("score")
    .description("rank instruments: the top 20 with reasons, or all of them as JSON")
    .addOption(shared.years())
    .addOption(shared.model())
    .addOption(shared.cut())
    .addOption(shared.limit())
    .option("--reasons", "give reasons in JSON too")
    .option("--unscored", "list instead what the model cannot score, and why")
    .addOption(shared.corpus())
    .action(
      action<ScoreOptions & { unscored?: boolean }>(async (options) => {
        const forReading = options.json ? {} : { limit: ROWS_ON_A_SCREEN, reasons: true };
        const ranking = await (await import("../../learning/score.ts")).score({ ...forReading, ...options });
        if (!options.unscored)
          return {
            json: ranking.ranked.map((row) => Object.assign(row, { model: ranking.model })),
            text: options.json ? "" : rankingText(ranking),
            warnings: unscoredLines(ranking),
          };
        return {
          json: ranking.unscored,
          text: ranking.unscored.map(({ id, reason }) => `${id}\t${reason}`).join("\n"),
        };
      }),
    );

  program
    .command("explain")
    .description("the features that moved one instrument's score")
    .argument("<id...>")
    .addOption(shared.model())
    .addOption(shared.cut())
    .addOption(shared.corpus())
    .action(
      action<ExplainOptions>(async (options, id) => {
        const explanation = await (await import("../../learning/explain.ts")).explain(id.join(" "), options);
        return { json: explanation, text: explanationText(explanation) };
      }),
    );

  const models = program.command("models").description("the stored models, and which one writes the digest");
  models
    .command("list")
    .description("list the models, newest first")
    .action(
      action<JobOptions>(async (options) => {
        const listed = await (await import("../../learning/model-choice.ts")).listModels(options);
        return { json: listed, text: modelsText(listed) };
      }),
    );
  models
    .command("use")
    .description("choose the digest's model")
    .argument("<name>")
    .action(
      action<JobOptions>(async (options, [name]) => {
        const card = await (await import("../../learning/model-choice.ts")).useModel(name, options);
        return { json: card, text: choiceText(card) };
      }),
    );
}
