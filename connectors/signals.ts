import { setImmediate } from "node:timers/promises";

/** For long computations to call between steps. Ctrl-C is heard only when the event loop gets a turn. */
export async function stopIfAborted(signal: AbortSignal | undefined): Promise<void> {
  if (!signal) return;
  await setImmediate();
  signal.throwIfAborted();
}
