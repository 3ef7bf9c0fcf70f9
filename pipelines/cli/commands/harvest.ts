import type { Command } from "commander";
import { VARIANTS } from "../../../transforms/web/search-queries.ts";
import type { HarvestOptions } from "../../index.ts";
import { accounted, action } from "../action.ts";
import { shared, withRaterOptions } from "../options.ts";
import { costText, harvestText } from "../text/harvest.ts";

export function addHarvestCommand(program: Command): void {
  withRaterOptions(program.command("harvest"))
    .description("collect citations from the raters' sites, a search provider or saved pages")
    .option("--crawl", "crawl the raters' sites (default: if nothing else is asked for)")
    .option("--no-crawl", "do not, whatever the settings say")
    .option("--page-budget <n>", "pages to ask each firm for (default: 100)")
    .option("--crawl-delay-seconds <n>", "the least rest between requests to a host (default: 1)")
    .option("--allow-private-hosts", "let the crawl reach private and loopback addresses")
    .option("--saved-pages <paths...>", "folders with one folder for each rater, or WARC files")
    .option("--search <provider>", "brave, serpapi or searxng: ask a search provider")
    .option("--search-url <url>", "your SearXNG instance, or a stand-in for the provider named beside it")
    .option("--search-variants <list>", `among ${VARIANTS.join(", ")} (default: quoted)`)
    .option("--search-years <period>", "the instruments to ask about (default: all, newest first)")
    .option("--max-queries <n>", "requests to the provider (default: 100)")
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
