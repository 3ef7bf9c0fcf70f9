import type { Command } from "commander";
import type { StatusOptions } from "../../index.ts";
import { action, EXIT } from "../action.ts";
import { shared } from "../options.ts";
import { complaintText, statusText } from "../text/status.ts";

export function addStatusCommand(program: Command): void {
  program
    .command("status")
    .description("what the store holds and lacks")
    .option(
      "--max-age <time>",
      "fail unless a refresh ended well within this time, such as 26h, and its digest was delivered",
    )
    .addOption(shared.corpus())
    .action(
      action<StatusOptions>(async (options) => {
        const status = await (await import("../../query/status.ts")).status(options);
        return {
          json: status,
          text: statusText(status),
          warnings: [...status.warnings, ...(status.stale ? [complaintText(status, options.maxAge)] : [])],
          exit: status.stale ? EXIT.failed : EXIT.done,
        };
      }),
    );
}
