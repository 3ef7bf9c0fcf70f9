import { type Command, Option } from "commander";
import { cellsOf, tableOf } from "../../../transforms/outputs/study.ts";
import { type Provision, problemsIn } from "../../../transforms/provisions/provision.ts";
import { counted } from "../../../transforms/text/text.ts";
import type {
  CodeOptions,
  ImportProvisionsOptions,
  TrainProvisionsOptions,
  TreeOptions,
} from "../../index.ts";
import type { JobOptions } from "../../runtime/job.ts";
import { accounted, action, EXIT } from "../action.ts";
import { shared } from "../options.ts";
import { columns, paragraphs } from "../text/layout.ts";
import { ledgerText } from "../text/ledger.ts";
import { studyText } from "../text/study.ts";

export function addProvisionCommands(program: Command): void {
  const provisions = program
    .command("provisions")
    .description("split statutes into provisions, and code them");
  const set = (): Option => new Option("--set <name>", "the set of labelled provisions (default: default)");

  provisions
    .command("split")
    .description("a statute's tree, with each provision's citation")
    .argument("<file>", "CLML, text, HTML, PDF or DOCX")
    .action(
      action<JobOptions>(async (options, [file]) => {
        const split = await (await import("../../provisions/split.ts")).splitProvisions(file, options);
        const warnings = problemsIn(split).map((problem) => `${file}: ${problem}`);
        return { json: split, text: provisionLines(split), warnings, exit: exitAfter(warnings) };
      }),
    );

  provisions
    .command("import")
    .description("add a table of labelled provisions")
    .argument("<file>")
    .option("--codebook <file>", "a table of dimensions and labels, or example (default: from the columns)")
    .option("--statutes <files...>", "where to find the text of rows that give only a citation")
    .addOption(set())
    .action(
      action<ImportProvisionsOptions>(async (options, [file]) => {
        const result = await (await import("../../provisions/import.ts")).importProvisions(file, options);
        const dimensions = result.codebook.map(({ name, kind, labels }) => [
          name,
          kind,
          labels.map((label) => label.name).join(", "),
        ]);
        return accounted(result, paragraphs(ledgerText(result, "row"), columns(dimensions)));
      }),
    );

  provisions
    .command("train")
    .description("measure the coders within and across jurisdictions")
    .option(
      "--coders <list>",
      "among linear, cart, keywords and most-frequent; the first then codes (default: all)",
    )
    .option("--experiments <list>", "among pooled, intra, cross and multi (default: all)")
    .option("--repeats <n>", "how many splits (default: 20)")
    .option("--patterns <file>", "regular expressions to use as features, one to a line")
    .option("--seed <n>", "the random seed (default: 1)")
    .option("--out <dir>", "also write each table as CSV and each figure as SVG")
    .addOption(shared.threads())
    .addOption(set())
    .action(
      action<TrainProvisionsOptions>(async (options) => {
        const study = await (await import("../../provisions/train.ts")).trainProvisions(options);
        return { json: study, text: studyText(study) };
      }),
    );

  provisions
    .command("tree")
    .description("print one dimension's classification tree")
    .argument("<dimension>")
    .option("--depth <n>", "how many splits deep (default: 6)")
    .addOption(set())
    .action(
      action<TreeOptions>(async (options, [dimension]) => {
        const lines = await (await import("../../provisions/tree.ts")).provisionTree(dimension, options);
        return { json: lines, text: lines.join("\n") };
      }),
    );

  provisions
    .command("code")
    .description("label the provisions of new statutes")
    .argument("<statutes...>", "files, or instruments in the store")
    .option("--jurisdiction <name>", "where they are from")
    .option("--next <n>", "list only the n most worth labelling")
    .option("--out <file>", "write the table, with texts and confidences, as CSV")
    .addOption(set())
    .action(
      action<CodeOptions>(async (options, statutes) => {
        const { briefly, codeProvisions } = await import("../../provisions/code.ts");
        let exit: number = EXIT.done;
        const onProblems = (problems: readonly string[]): void => {
          exit = exitAfter(problems);
        };
        const coded = await codeProvisions(statutes, { ...options, onProblems });
        const text = options.out
          ? `Wrote ${counted(coded.length, "provision")} to ${options.out}.`
          : columns(cellsOf(tableOf("", "", coded.map(briefly))));
        return { json: coded, text, exit };
      }),
    );
}

function* provisionLines(provisions: readonly Provision[]): Generator<string> {
  for (const { citation, heading, text, tail } of provisions)
    yield [`${citation} `, heading, text, tail && `… ${tail}`].filter(Boolean).join(" ");
}

function exitAfter(problems: readonly string[]): number {
  return problems.length > 0 ? EXIT.partial : EXIT.done;
}
