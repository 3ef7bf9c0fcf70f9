import type { Command } from "commander";
import { formatDigest } from "../../../transforms/digest/digest-formats.ts";
import { counted, grouped } from "../../../transforms/text/text.ts";
import type { DownloadOptions, RefreshOptions, RefreshResult } from "../../index.ts";
import { accounted, action } from "../action.ts";
import { shared } from "../options.ts";
import { print } from "../terminal.ts";
import { harvestText } from "../text/harvest.ts";
import { ledgerText } from "../text/ledger.ts";

export function addRefreshCommands(program: Command): void {
  program
    .command("refresh")
    .description("fetch what is new from legislation.gov.uk, rank it and write the digest")
    .option(
      "--since <date>",
      "take as news what was issued from this day (default: 14 days before the first run)",
    )
    .option("--backfill <years>", "then fill these years; later runs carry on unasked")
    .option("--listings-only", "backfill titles, summaries and subjects, but no full texts")
    .option("--max-requests <n>", "for new texts and backfill (default: all new texts, and 200 for backfill)")
    .option("--memoranda", "also fetch Explanatory Memoranda, for the impact model")
    .option("--max-minutes <n>", "stop fetching texts and listings after this long")
    .option("--max-retries <n>", "requests for pending instruments (default: 20)")
    .option("--digest-dir <dir>", "where the digest's files go (default: beside the store)")
    .option("--quiet", "print only a digest that has something in it, and errors")
    .option("--source <url>", "a mirror of legislation.gov.uk")
    .addOption(shared.contact())
    .addOption(shared.types())
    .addOption(shared.cut())
    .action(
      action<RefreshOptions & { quiet?: boolean }>(async (options) => {
        const result = await (await import("../../refresh/refresh.ts")).refresh({
          ...options,
          async onDigest(digest): Promise<void> {
            if (options.json || (options.quiet && digest.entries.length === 0)) return;
            options.reporter.end();
            await print(formatDigest(digest, "text"));
          },
        });
        const { harvest } = result;
        const failures = {
          failed: result.failed + (harvest?.failed ?? 0),
          failures: [...result.failures, ...(harvest?.failures ?? [])],
        };
        return {
          ...accounted(failures, options.quiet ? "" : `\n${refreshText(result)}`, harvest?.warnings),
          json: result,
        };
      }),
    );

  program
    .command("download")
    .description("fetch a bulk archive for ingest, with SIGLEG_BULK_USER and SIGLEG_BULK_PASSWORD set")
    .argument("[collection]", "which archive (default: enacted-epublished)")
    .option("--out <file>", "where to save it (default: its own name)")
    .option("--bulk-source <url>", "a mirror of research.legislation.gov.uk")
    .addOption(shared.contact())
    .action(
      action<DownloadOptions>(async (options, [collection]) => {
        const result = await (await import("../../refresh/download.ts")).download({ ...options, collection });
        return {
          json: result,
          text: `Saved ${counted(result.bytes, "byte")}. Load them with: sigleg ingest ${result.out}`,
        };
      }),
    );
}

function refreshText(result: RefreshResult): string {
  const { requests, pending, backlog, listingsLeft, digestDir, harvest, retraining } = result;
  return [
    ledgerText(result),
    `${counted(requests, "request")}; ${grouped(pending)} pending. The digest's files are in ${digestDir}.`,
    backlog + listingsLeft > 0 &&
      `Backfill has ${counted(listingsLeft, "listing")} and ${counted(backlog, "text")} to go, and carries on in the next run.`,
    harvest && harvestText(harvest),
    retraining?.account,
  ]
    .filter(Boolean)
    .join("\n");
}
