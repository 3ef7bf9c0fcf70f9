/** What every command does around its job: settings in, text or JSON out, and an exit code. */
import { existsSync } from "node:fs";
import type { Command } from "commander";
import type { Failure } from "../../transforms/records/ledger.ts";
import { grouped } from "../../transforms/text/text.ts";
import { codeOf, messageOf } from "../../transforms/values/errors.ts";
import { withAddressBound } from "../harvest/search-address.ts";
import { optionsFromFlags } from "../runtime/check-options.ts";
import { DEFAULT_SETTINGS } from "../runtime/defaults.ts";
import { Interrupted, interruption } from "./interruption.ts";
import { print, printJson, type TerminalReporter, terminalReporter } from "./terminal.ts";

export const EXIT = { done: 0, failed: 1, usage: 2, partial: 3, busy: 75 } as const;

export interface Output {
  json: unknown;
  /** Long output is given line by line. */
  text: string | Iterable<string>;
  /** For stderr, in either mode. */
  warnings?: string[];
  exit?: number;
}

const EXIT_BY_ERROR: Readonly<Record<string, number>> = { USAGE: EXIT.usage, BUSY: EXIT.busy };

/** The output of a job that accounts for its records: failures are listed, and make the exit code 3. */
export function accounted(
  result: { failed: number; failures: readonly Failure[] },
  text: string,
  warnings: readonly string[] = [],
): Output {
  const { failed, failures } = result;
  const lines = failures.map(
    ({ source, line, reason }) => `${source}${line ? `, line ${line}` : ""}: ${reason}`,
  );
  if (failed > lines.length)
    lines.push(`${grouped(failed - lines.length)} more are in the store's "rejects" table.`);
  return {
    json: result,
    text,
    warnings: [...warnings, ...lines],
    exit: failed > 0 ? EXIT.partial : EXIT.done,
  };
}

type Job<Options> = (
  options: Options & { json?: boolean; reporter: TerminalReporter },
  operands: string[],
) => Promise<Output>;

/** Makes a commander action. The job's options are the settings, with the command's flags laid over them. */
export function action<Options>(
  job: Job<Options>,
  { readsSettings = true }: { readsSettings?: boolean } = {},
): (this: Command) => Promise<void> {
  return async function (this: Command): Promise<void> {
    const flags = this.optsWithGlobals();
    const reporter = await terminalReporter();
    const signal = interruption();
    try {
      const config: string | undefined =
        flags.config ?? (existsSync(DEFAULT_SETTINGS) ? DEFAULT_SETTINGS : undefined);
      const settings =
        config && readsSettings ? await (await import("../runtime/settings.ts")).loadSettings(config) : {};
      const given = optionsFromFlags(flags);
      const options = {
        signal,
        ...settings,
        ...(flags.db && { defaultDb: undefined }),
        ...withAddressBound(given),
        reporter,
      } as object as Parameters<Job<Options>>[0];
      const { json, text, warnings = [], exit = EXIT.done } = await job(options, this.args);
      reporter.end();
      await (flags.json ? printJson(json) : print(text));
      for (const warning of warnings) reporter.note(warning);
      process.exitCode = exit;
    } catch (thrown) {
      const error = signal.aborted ? signal.reason : thrown;
      reporter.note(
        process.env.SIGLEG_DEBUG && error instanceof Error ? `${error.stack}` : `sigleg: ${messageOf(error)}`,
      );
      if (flags.json)
        process.stdout.write(`${JSON.stringify({ error: messageOf(error), code: codeOf(error) })}\n`);
      process.exitCode =
        error instanceof Interrupted ? error.exitCode : (EXIT_BY_ERROR[codeOf(error) ?? ""] ?? EXIT.failed);
    }
  };
}
