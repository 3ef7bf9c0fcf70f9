import type { Command } from "commander";
import { type DigestFormat, formatDigest } from "../../../transforms/digest/digest-formats.ts";
import type { DigestOptions } from "../../index.ts";
import { action } from "../action.ts";
import { shared } from "../options.ts";

export function addDigestCommand(program: Command): void {
  program
    .command("digest")
    .description("repeat the latest digest, or work one out for any period")
    .option("--since <date>", "the first day of the period")
    .option("--until <date>", "its last day (default: today)")
    .option("--profile <name>", "keep to one of the profiles in the settings")
    .option("--format <format>", "text, markdown or atom: how to print it (default: text)")
    .addOption(shared.types())
    .addOption(shared.cut())
    .action(
      action<DigestOptions & { format?: DigestFormat }>(async (options) => {
        const digest = await (await import("../../digest/digest.ts")).digest(options);
        return { json: digest, text: formatDigest(digest, options.format ?? "text").trimEnd() };
      }),
    );
}
