import type { Command } from "commander";
import type { ImportGradesOptions, MarkOptions, Verdict } from "../../grades/index.ts";
import { accounted, action } from "../action.ts";
import { shared } from "../options.ts";
import { marksText, markText } from "../text/grades.ts";
import { importText } from "../text/labels.ts";
import { withReimportOptions } from "./labels.ts";

export function addGradesCommand(program: Command): void {
  const grades = program.command("grades").description("how much instruments matter, from 0 to 4");
  withReimportOptions(grades.command("import"))
    .description("add a CSV, TSV or XLSX table of instruments with a grade of 0 to 4, and optionally an area")
    .argument("<file>")
    .addOption(shared.aliases())
    .addOption(shared.corpus())
    .action(
      action<ImportGradesOptions>(async (options, [file]) => {
        const result = await (await import("../../grades/import-grades.ts")).importGrades(file, options);
        return accounted(result, importText(result));
      }),
    );
}

export function addMarkCommands(program: Command): void {
  program
    .command("mark")
    .description("move an instrument, and those like it, up or down from the next digest on")
    .argument("<id>", 'an id, an address or a citation such as "SI 2013/376"')
    .argument("[verdict]", "important or noise")
    .option("--profile <name>", "for this profile alone (default: for everyone)")
    .option("--undo", "take the mark back")
    .addOption(shared.corpus())
    .action(
      action<MarkOptions>(async (options, [id, verdict]) => {
        const result = await (await import("../../grades/marks.ts")).mark(id, verdict as Verdict, options);
        return { json: result, text: markText(result) };
      }),
    );

  program
    .command("marks")
    .description("list the marks that stand")
    .option("--profile <name>", "only those that move this profile's digest")
    .addOption(shared.corpus())
    .action(
      action<MarkOptions>(async (options) => {
        const marks = await (await import("../../grades/marks.ts")).listMarks(options);
        return { json: marks, text: marksText(marks) };
      }),
    );
}
