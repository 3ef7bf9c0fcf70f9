import type { SingleBar } from "cli-progress";
import { grouped } from "../../transforms/text/text.ts";
import { codeOf } from "../../transforms/values/errors.ts";
import type { Reporter } from "../runtime/reporter.ts";

export interface TerminalReporter extends Reporter {
  /** Clears any progress bar. */
  end(): void;
}

/** Resolves once the text is out. A reader that has seen enough, such as `head`, is no failure. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text && `${text}\n`, (error) =>
      error && codeOf(error) !== "EPIPE" ? reject(error) : resolve(),
    );
  });
}

/** Notes always go to stderr. Progress does only on a terminal, so that cron's mail stays short. */
export async function terminalReporter(): Promise<TerminalReporter> {
  const bars = process.stderr.isTTY ? (await import("cli-progress")).default : undefined;
  let shown: { task: string; bar: SingleBar } | undefined;
  const end = (): void => {
    shown?.bar.stop();
    shown = undefined;
  };
  return {
    end,
    note(message: string): void {
      end();
      process.stderr.write(`${message.replace(/[^\P{Cc}\n]/gu, " ")}\n`);
    },
    progress(task: string, done: number, total?: number): void {
      if (!bars) return;
      if (shown?.task !== task) {
        end();
        const format = `${task} ${total === undefined ? "{count} ({duration_formatted})" : "{bar} {count} of {total} (about {eta_formatted} left)"}`;
        shown = {
          task,
          bar: new bars.SingleBar(
            { format, clearOnComplete: true, linewrap: true, barsize: 24 },
            bars.Presets.shades_classic,
          ),
        };
        shown.bar.start(total ?? Number.MAX_SAFE_INTEGER, done, { count: grouped(done) });
      }
      shown.bar.update(done, { count: grouped(done) });
    },
  };
}
