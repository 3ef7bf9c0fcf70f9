import type { Command } from "commander";
import type { IngestOptions } from "../../ingest/ingest.ts";
import type { IngestSourceOptions } from "../../ingest/ingest-source.ts";
import { accounted, action } from "../action.ts";
import { shared } from "../options.ts";
import { ledgerText } from "../text/ledger.ts";

export function addIngestCommand(program: Command): void {
  withCreditOptions(
    program
      .command("ingest")
      .description(
        "read CLML, listings, JSON Lines and tables from files, folders, .zip and .gz; or load a build",
      )
      .argument("<paths...>")
      .option("--corpus <name>", "the collection for corpus rows (default: their file's name)")
      .option("--id <column>", "a table's column of ids (default, as for the next five: its usual headings)")
      .option("--text <columns...>", "its text; several are joined")
      .option("--title <column>", "its titles")
      .option("--date <column>", "its days or years")
      .option("--positive <column>", "its labels: 0 or 1, yes or no")
      .option("--link <column>", "its web addresses")
      .option("--feature <columns...>", "columns to learn from: categories, lists, numbers, yes or no")
      .option("--category <columns...>", "features whose numbers are codes"),
  )
    .addOption(shared.threads())
    .action(
      action<IngestOptions>(async (options, paths) => {
        const ledger = await (await import("../../ingest/ingest.ts")).ingest(paths, options);
        return accounted(ledger, ledgerText(ledger));
      }),
    );

  withCreditOptions(
    program
      .command("pull")
      .description("read a source of your own from where it last stopped, or JSON Lines from stdin")
      .argument("<source>")
      .option("--corpus <name>", "the collection for its rows (default: the source's name)")
      .option("--restart", "read it from the start"),
  )
    .addOption(shared.contact())
    .action(
      action<IngestSourceOptions>(async (options, [name]) => {
        const ledger = await (await import("../../ingest/ingest-source.ts")).ingestSource(name, options);
        return accounted(ledger, ledgerText(ledger));
      }),
    );
}

function withCreditOptions(command: Command): Command {
  return command
    .option("--credit <text>", "whose data the corpus is, for its report and builds")
    .option("--licence <text>", "the corpus's licence");
}
