import type { SingleBar } from "cli-progress";
import { grouped } from "../../transforms/text/text.ts";
import { codeOf } from "../../transforms/values/errors.ts";
import type { Reporter } from "../runtime/reporter.ts";

export interface TerminalReporter extends Reporter {
  /** Clears any progress bar. */
  end(): void;
}

const CHARACTERS_A_WRITE = 1 << 16;
const ITEMS_A_WRITE = 1000;

/** Prints a text, or lines, and resolves once they are out. */
export function print(text: string | Iterable<string>): Promise<void> {
  return writeAll(typeof text === "string" ? [text && `${text}\n`] : inPieces(text));
}

/** A list is printed in pieces, so that its text is never all in memory. */
export function printJson(value: unknown): Promise<void> {
  return Array.isArray(value) ? writeAll(listInPieces(value)) : print(JSON.stringify(value));
}

function* inPieces(lines: Iterable<string>): Generator<string> {
  let piece = "";
  for (const line of lines) {
    piece += `${line}\n`;
    if (piece.length < CHARACTERS_A_WRITE) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

function* listInPieces(items: readonly unknown[]): Generator<string> {
  yield "[";
  for (let from = 0; from < items.length; from += ITEMS_A_WRITE)
    yield (from > 0 ? "," : "") + JSON.stringify(items.slice(from, from + ITEMS_A_WRITE)).slice(1, -1);
  yield "]\n";
}

/** A reader that has seen enough, such as `head`, is no failure. */
async function writeAll(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) {
    const error = await new Promise((resolve) => process.stdout.write(piece, resolve));
    if (codeOf(error) === "EPIPE") return;
    if (error) throw error;
  }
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
