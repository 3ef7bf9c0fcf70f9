import type { Command } from "commander";
import { counted } from "../../../transforms/text/text.ts";
import type { ExportOptions, IngestOptions, SearchOptions, ShowOptions, StatusOptions } from "../../index.ts";
import { accounted, action, EXIT } from "../action.ts";
import { shared, withLabelOptions } from "../options.ts";
import { hitsText, ledgerText, shownText, statusText } from "../text/store.ts";

export function addStoreCommands(program: Command): void {
  program.commandsGroup("The store:");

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

  program
    .command("status")
    .description("what the store holds and lacks")
    .option("--max-age <time>", "fail unless a refresh ended well within this time, such as 26h")
    .addOption(shared.corpus())
    .action(
      action<StatusOptions>(async (options) => {
        const status = await (await import("../../query/status.ts")).status(options);
        const complaint = `sigleg: no refresh has ended well in the last ${options.maxAge}; the last did ${status.lastRefresh ? `at ${status.lastRefresh}` : "never"}.`;
        return {
          json: status,
          text: statusText(status),
          ...(status.stale ? { warnings: [complaint], exit: EXIT.failed } : {}),
        };
      }),
    );

  program
    .command("search")
    .description('find instruments that hold every word and "quoted phrase"')
    .argument("<words...>")
    .addOption(shared.limit())
    .addOption(shared.corpus())
    .action(
      action<SearchOptions>(async (options, words) => {
        const hits = await (await import("../../query/search.ts")).search(words.join(" "), options);
        return { json: hits, text: hitsText(hits) };
      }),
    );

  program
    .command("show")
    .description("one instrument, its evidence and its scores")
    .argument("<id...>", 'uksi/2013/376, "SI 2013/376" or an address')
    .addOption(shared.corpus())
    .action(
      action<ShowOptions>(async (options, id) => {
        const shown = await (await import("../../query/show.ts")).show(id.join(" "), options);
        return { json: shown, text: shownText(shown) };
      }),
    );

  withLabelOptions(program.command("export"))
    .description("write instruments, features and scores as .csv, .jsonl or .parquet")
    .requiredOption("--out <file>", "the file to write")
    .addOption(shared.years())
    .addOption(shared.model())
    .addOption(shared.cut())
    .addOption(shared.view())
    .addOption(shared.corpus())
    .action(
      action<ExportOptions & { out: string }>(async (options) => {
        const result = await (await import("../../dataset/export.ts")).exportDocuments(options.out, options);
        return { json: result, text: `Wrote ${counted(result.rows, "row")} to ${result.out}.` };
      }),
    );
}
