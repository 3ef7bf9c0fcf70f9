import type { Command } from "commander";
import type { StatusOptions } from "../../index.ts";
import { action, EXIT } from "../action.ts";
import { shared } from "../options.ts";
import { statusText } from "../text/status.ts";

export function addStatusCommand(program: Command): void {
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
}
