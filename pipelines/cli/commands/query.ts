import type { Command } from "commander";
import type { SearchOptions, ShowOptions } from "../../index.ts";
import { action } from "../action.ts";
import { shared } from "../options.ts";
import { hitsText, shownText } from "../text/query.ts";

export function addQueryCommands(program: Command): void {
  program
    .command("search")
    .description('find instruments that hold every word and "quoted phrase"')
    .argument("<words...>")
    .addOption(shared.years())
    .option("--area <area>", "a practice area, such as employment")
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
}
