import type { Command } from "commander";
import type { CiteOptions } from "../../index.ts";
import { action } from "../action.ts";
import { shared } from "../options.ts";
import { mentionLines, unresolvedLines } from "../text/cite.ts";

export function addCiteCommand(program: Command): void {
  program
    .command("cite")
    .description("find and resolve the citations in a text, HTML, PDF or DOCX file")
    .argument("<file>")
    .option("--all", "also list what could not be resolved, and why")
    .option("--published <date>", "when the text appeared, which helps with names that lack their year")
    .addOption(shared.aliases())
    .action(
      action<CiteOptions & { all?: boolean }>(async (options, [file]) => {
        const mentions = await (await import("../../citations/cite.ts")).cite(file, options);
        const listed = options.all ? mentions : mentions.filter(({ id }) => id !== null);
        return {
          json: listed,
          text: mentionLines(listed),
          warnings: options.all ? [] : unresolvedLines(mentions),
        };
      }),
    );
}
