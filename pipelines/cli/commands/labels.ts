import type { Command } from "commander";
import type { FirmOptions, ImportFirmsOptions, ImportOptions } from "../../index.ts";
import { accounted, action } from "../action.ts";
import { shared, withRaterOptions } from "../options.ts";
import { explainedFirmsText, firmsImportText, firmsText, importText } from "../text/labels.ts";

export function addLabelCommands(program: Command): void {
  addPositivesCommand(program);
  addFirmCommands(program.command("firms").description("law firms, their IDs, and which are raters"));
}

/** For a file that comes again without rows that it gave before. */
export function withReimportOptions(command: Command): Command {
  return command
    .option("--replace", "the file is a correction: withdraw the rows that it gave before and now lacks")
    .option("--add", "the file is more evidence: keep the rows that it gave before and now lacks")
    .option("--was <path>", "with --replace, where the file was before it was moved or renamed");
}

function addPositivesCommand(program: Command): void {
  withReimportOptions(
    program.command("positives").description("the instruments known to matter").command("import"),
  )
    .description(
      "add a CSV, TSV or XLSX table of ids, addresses, citations or titles, optionally with a rater",
    )
    .argument("<file>")
    .addOption(shared.labels())
    .option("--rater-column <heading>", "the column that names the rater (default: rater, firm and the like)")
    .option("--signal <feature>", "the feature that these labels amount to, which training then leaves out")
    .option(
      "--where <column=value>",
      "only rows with this value; may be repeated",
      (one, others: string[] = []) => [...others, one],
    )
    .option("--all-rows", "no column says which rows are positives, though one looks as if it might")
    .addOption(shared.aliases())
    .addOption(shared.corpus())
    .action(
      action<ImportOptions>(async (options, [file]) => {
        const result = await (await import("../../labels/import-positives.ts")).importPositives(
          file,
          options,
        );
        return accounted(result, importText(result));
      }),
    );
}

function addFirmCommands(firms: Command): void {
  withReimportOptions(withRaterOptions(firms.command("import")))
    .description("add directory lists (firm, year, website, source) or the SRA's register")
    .argument("[files...]", "CSV, TSV, XLSX or JSON")
    .option("--directory <name>", "the source of rows that name none (default: from the file's name)")
    .option(
      "--year <year>",
      "the year of rows that give none (default: from the sheet's or file's name, or this year)",
    )
    .option("--sra", "fetch the SRA's register, with SIGLEG_SRA_KEY set")
    .option("--sra-url <url>", "another address for the register")
    .action(
      action<ImportFirmsOptions>(async (options, files) => {
        const result = await (await import("../../labels/import-firms.ts")).importFirms(files, options);
        return accounted(result, firmsImportText(result));
      }),
    );

  withRaterOptions(firms.command("list"))
    .description("the firms, and which are raters")
    .action(
      action<FirmOptions>(async (options) => {
        const listed = await (await import("../../labels/firms.ts")).listFirms(options);
        return { json: listed, text: firmsText(listed) };
      }),
    );

  withRaterOptions(firms.command("explain"))
    .description("why each of a firm's listings has its ID")
    .argument("<firm...>", "an ID, name or website")
    .action(
      action<FirmOptions>(async (options, firm) => {
        const explained = await (await import("../../labels/firms.ts")).explainFirm(firm.join(" "), options);
        return { json: explained, text: explainedFirmsText(explained) };
      }),
    );

  firms
    .command("assign")
    .description("overrule the matching: an existing ID joins two firms, and a new one splits one")
    .argument("<name>")
    .argument("<fid>")
    .option("--year <year>", "only its listings of this year")
    .action(
      action<FirmOptions & { year?: number }>(async (options, [name, fid]) => {
        const explained = await (await import("../../labels/firms.ts")).assignFirm(name, fid, options);
        return { json: explained, text: explainedFirmsText(explained) };
      }),
    );
}
