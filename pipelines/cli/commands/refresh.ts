import type { Command } from "commander";
import type { Digest } from "../../../transforms/digest/digest.ts";
import type { DigestFormat } from "../../../transforms/digest/digest-formats.ts";
import { counted } from "../../../transforms/text/text.ts";
import { codeOf, messageOf } from "../../../transforms/values/errors.ts";
import type { DownloadOptions, RefreshOptions, RefreshResult } from "../../index.ts";
import { accounted, action, EXIT, type Output } from "../action.ts";
import { shared } from "../options.ts";
import { print } from "../terminal.ts";
import { harvestText } from "../text/harvest.ts";
import { refreshText } from "../text/refresh.ts";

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
    .option(
      "--max-requests <n>",
      "for texts and listings (default: all new instruments, and 200 for the rest)",
    )
    .option("--memoranda", "also fetch Explanatory Memoranda, for the impact model")
    .option("--max-minutes <n>", "stop fetching after this long; the next run carries on")
    .option("--max-retries <n>", "requests for pending instruments (default: 20)")
    .option("--digest-dir <dir>", "where the digest's files go (default: beside the store)")
    .option("--format <name>", "how to print the digest: text, markdown, html, ics or atom (default: text)")
    .option("--quiet", "print only a digest that has something in it, and errors")
    .option("--source <url>", "a mirror of legislation.gov.uk")
    .addOption(shared.contact())
    .addOption(shared.types())
    .addOption(shared.cut())
    .action(
      action<RefreshOptions & { quiet?: boolean; format?: DigestFormat }>(async (options) => {
        let told: Digest | undefined;
        const onDigest = async (digest: Digest): Promise<void> => {
          told = digest;
          if (options.json || (options.quiet && digest.entries.length === 0)) return;
          options.reporter.end();
          const { printableDigest } = await import("../text/digest.ts");
          await print(printableDigest(digest, options.format));
        };
        let result: RefreshResult;
        try {
          result = await (await import("../../refresh/refresh.ts")).refresh({ ...options, onDigest });
        } catch (error) {
          if (!told || !options.json || options.signal?.aborted) throw error;
          return failureAfter(told, error);
        }
        const { harvest, retraining } = result;
        const failures = {
          failed: result.failed + (harvest?.failed ?? 0),
          failures: [...result.failures, ...(harvest?.failures ?? [])],
        };
        const text = [
          "",
          refreshText(result),
          ...(harvest ? [harvestText(harvest)] : []),
          retraining?.account ?? [],
        ]
          .flat()
          .join("\n");
        // Nothing may follow a page, a calendar or a feed.
        const isDocument = (options.format ?? "text") !== "text";
        const warnings = [...result.warnings, ...(harvest?.warnings ?? [])];
        return { ...accounted(failures, options.quiet || isDocument ? "" : text, warnings), json: result };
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

/** No later run repeats a digest, so a reader of JSON gets it beside the error. */
function failureAfter(digest: Digest, error: unknown): Output {
  return {
    json: { error: messageOf(error), code: codeOf(error), digest },
    text: "",
    warnings: [`sigleg: ${messageOf(error)}`],
    exit: EXIT.failed,
  };
}
