import type { Command } from "commander";
import { grouped } from "../../../transforms/text/text.ts";
import type { ReportOptions } from "../../index.ts";
import { action } from "../action.ts";
import { shared } from "../options.ts";

export function addReportCommand(program: Command): void {
  program
    .command("report")
    .description("write the ranking and the studies as one page that works offline")
    .option("--out <file>", "the page (default: report.html)")
    .option("--figures <dir>", "also save each figure as SVG")
    .option(
      "--years <period>",
      "the period to list (default: the latest whole years, up to 25,000 instruments)",
    )
    .addOption(shared.limit())
    .addOption(shared.cut())
    .addOption(shared.model())
    .addOption(shared.corpus())
    .action(
      action<ReportOptions>(async (options) => {
        const result = await (await import("../../report/report.ts")).report(options);
        return { json: result, text: `Wrote ${result.file}, with ${grouped(result.listed)} listed.` };
      }),
    );
}
