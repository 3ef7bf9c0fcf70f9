import type { Command } from "commander";
import type { DigestFormat, DigestOptions } from "../../index.ts";
import { action } from "../action.ts";
import { shared } from "../options.ts";

export function addDigestCommand(program: Command): void {
  const command = program
    .command("digest")
    .description("repeat the latest digest, or work one out for any period")
    .option("--since <date>", "the first day of the period")
    .option("--until <date>", "its last day (default: today)")
    .option("--profile <name>", "keep to one of the profiles in the settings")
    .option("--format <format>", "text, markdown, html, atom or ics: how to print it (default: text)")
    .addOption(shared.types())
    .addOption(shared.cut());
  command.action(
    action<DigestOptions & { format?: DigestFormat }>(async (options) => {
      const { digest } = await import("../../digest/digest.ts");
      const result = await digest(command.opts().cut === undefined ? options : withoutOwnCuts(options));
      if (options.json) return { json: result, text: "" };
      const { printableDigest } = await import("../text/digest.ts");
      return { json: result, text: printableDigest(result, options.format) };
    }),
  );
}

/** `--cut` overrides a profile's own cut, as every flag does its setting. */
function withoutOwnCuts(options: DigestOptions): DigestOptions {
  const profiles = Object.entries(options.profiles ?? {}).map(([name, profile]) => [
    name,
    { ...profile, cut: undefined },
  ]);
  return { ...options, profiles: Object.fromEntries(profiles) };
}
