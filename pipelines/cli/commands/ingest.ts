import type { Command } from "commander";
import type { IngestOptions } from "../../index.ts";
import { accounted, action } from "../action.ts";
import { shared } from "../options.ts";
import { ledgerText } from "../text/ledger.ts";

export function addIngestCommand(program: Command): void {
  program
    .command("ingest")
    .description("read CLML, Atom listings and JSON Lines from files, folders, .zip and .gz; or load a build")
    .argument("<paths...>")
    .option("--corpus <name>", "the collection for corpus rows (default: their file's name)")
    .addOption(shared.threads())
    .action(
      action<IngestOptions>(async (options, paths) => {
        const ledger = await (await import("../../ingest/ingest.ts")).ingest(paths, options);
        return accounted(ledger, ledgerText(ledger));
      }),
    );
}
