import { type Command, Option } from "commander";
import { VARIANTS } from "../../../transforms/web/search-queries.ts";
import type {
  CiteOptions,
  FirmOptions,
  HarvestOptions,
  ImportFirmsOptions,
  ImportOptions,
} from "../../index.ts";
import { accounted, action } from "../action.ts";
import { choiceList, nonNegativeNumber, shared, wholeNumber, withRaterOptions } from "../options.ts";
import {
  costText,
  explainedFirmsText,
  firmsImportText,
  firmsText,
  harvestText,
  mentionsText,
  unresolvedLines,
} from "../text/label.ts";
import { importText } from "../text/store.ts";

export function addLabelCommands(program: Command): void {
  program.commandsGroup("Labels:");
  addPositivesCommand(program);
  addFirmCommands(program.command("firms").description("law firms, their IDs, and which are raters"));

  program
    .command("cite")
    .description("find and resolve the citations in a text, HTML, PDF or DOCX file")
    .argument("<file>")
    .option("--all", "also list what could not be resolved, and why")
    .addOption(shared.aliases())
    .action(
      action<CiteOptions & { all?: boolean }>(async (options, [file]) => {
        const mentions = await (await import("../../citations/cite.ts")).cite(file, options);
        const listed = options.all ? mentions : mentions.filter(({ id }) => id !== null);
        return {
          json: listed,
          text: options.json ? "" : mentionsText(listed),
          warnings: options.all ? [] : unresolvedLines(mentions),
        };
      }),
    );

  withRaterOptions(program.command("harvest"))
    .description("collect citations from the raters' sites, a search provider or saved pages")
    .option("--crawl", "crawl the raters' sites (default: if nothing else is asked for)")
    .option("--no-crawl", "do not, whatever the settings say")
    .option("--page-budget <n>", "pages to ask each firm for (default: 100)", wholeNumber(1))
    .option(
      "--crawl-delay-seconds <n>",
      "the least rest between requests to a host (default: 1)",
      nonNegativeNumber,
    )
    .option("--allow-private-hosts", "let the crawl reach private and loopback addresses")
    .option("--saved-pages <paths...>", "folders with one folder for each rater, or WARC files")
    .addOption(
      new Option("--search <provider>", "ask a search provider").choices(["brave", "serpapi", "searxng"]),
    )
    .option("--search-url <url>", "the address of your SearXNG instance")
    .option(
      "--search-variants <list>",
      `among ${VARIANTS.join(", ")} (default: quoted)`,
      choiceList(VARIANTS),
    )
    .option("--search-years <period>", "the instruments to ask about (default: all, newest first)")
    .option("--max-queries <n>", "requests to the provider (default: 100)", wholeNumber(0))
    .option("--dry-run", "print what the searches would cost, and do nothing")
    .addOption(shared.labels())
    .addOption(shared.minRaters())
    .addOption(shared.aliases())
    .addOption(shared.contact())
    .action(
      action<HarvestOptions & { dryRun?: boolean }>(async (options) => {
        const { harvest, searchCost } = await import("../../harvest/harvest.ts");
        if (options.dryRun) {
          const cost = await searchCost(options);
          return { json: cost, text: costText(cost) };
        }
        const result = await harvest(options);
        return accounted(result, harvestText(result), result.warnings);
      }),
    );
}

function addPositivesCommand(program: Command): void {
  program
    .command("positives")
    .description("the instruments known to matter")
    .command("import")
    .description(
      "add a CSV, TSV or XLSX table of ids, addresses, citations or titles, optionally with a rater",
    )
    .argument("<file>")
    .addOption(shared.labels())
    .option("--rater-column <heading>", "the column that names the rater (default: rater, firm and the like)")
    .option("--signal <feature>", "the feature that these labels amount to, which training then leaves out")
    .option("--replace", "first withdraw what a file of this name added before")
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
  withRaterOptions(firms.command("import"))
    .description("add directory lists (firm, year, website, source) or the SRA's register")
    .argument("[files...]", "CSV, TSV, XLSX or JSON")
    .option("--directory <name>", "the source of rows that name none (default: from the file's name)")
    .option(
      "--year <year>",
      "the year of rows that give none (default: from the file's name, or this year)",
      wholeNumber(1900, 2999),
    )
    .option("--replace", "first withdraw what files of these names added before")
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
    .option("--year <year>", "only its listings of this year", wholeNumber(1900, 2999))
    .action(
      action<FirmOptions & { year?: number }>(async (options, [name, fid]) => {
        const explained = await (await import("../../labels/firms.ts")).assignFirm(name, fid, options);
        return { json: explained, text: explainedFirmsText(explained) };
      }),
    );
}
