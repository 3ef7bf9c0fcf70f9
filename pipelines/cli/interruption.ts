import { constants } from "node:os";

/** A job that has not reached a stopping place by then is ended. Its store is safe either way. */
const GRACE_MILLISECONDS = 5000;

export class Interrupted extends Error {
  override name = "AbortError";
  readonly code = "ABORT_ERR";
  /** As a shell reports a signal: 130 for Ctrl-C, and 143 for SIGTERM. */
  readonly exitCode: number;

  constructor(name: "SIGINT" | "SIGTERM") {
    super("Interrupted. What was saved stays saved; run again to carry on.");
    this.exitCode = 128 + constants.signals[name];
  }
}

/** Aborts at the first Ctrl-C or SIGTERM. A second ends the process at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.once(name, () => {
      const reason = new Interrupted(name);
      controller.abort(reason);
      setTimeout(() => process.exit(reason.exitCode), GRACE_MILLISECONDS).unref();
    });
  }
  return controller.signal;
}
