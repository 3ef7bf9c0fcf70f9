import type { Command } from "commander";
import { counted } from "../../../transforms/text/text.ts";
import type { ExportOptions } from "../../dataset/export.ts";
import { action } from "../action.ts";
import { shared, withLabelOptions } from "../options.ts";

export function addExportCommand(program: Command): void {
  withLabelOptions(program.command("export"))
    .description("write documents, features and scores as .csv, .jsonl or .parquet")
    .requiredOption("--out <file>", "the file to write")
    .addOption(shared.years())
    .addOption(shared.model())
    .addOption(shared.cut())
    .addOption(shared.view())
    .addOption(shared.threads())
    .addOption(shared.corpus())
    .action(
      action<ExportOptions & { out: string }>(async (options) => {
        const result = await (await import("../../dataset/export.ts")).exportDocuments(options.out, options);
        return { json: result, text: `Wrote ${counted(result.rows, "row")} to ${result.out}.` };
      }),
    );
}
