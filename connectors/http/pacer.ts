import { setTimeout as sleep } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";

/** Lets one request at a time go to a host, with a rest after each. */
export class Pacer {
  /** Milliseconds from one answer to the next request. */
  delay: number;
  readonly #turns: LimitFunction = pLimit(1);
  #lastAnswer = Number.NEGATIVE_INFINITY;
  #heldUntil = 0;

  constructor(delay: number) {
    this.delay = delay;
  }

  /** Keeps every request to the host back for a while. */
  hold(milliseconds: number): void {
    this.#heldUntil = performance.now() + milliseconds;
  }

  inTurn<T>(request: () => Promise<T>, signal: AbortSignal): Promise<T> {
    return this.#turns(async () => {
      const wait = (): number => Math.max(this.#lastAnswer + this.delay, this.#heldUntil) - performance.now();
      // Timers can fire a little early.
      while (wait() > 0) await sleep(Math.ceil(wait()), undefined, { signal });
      signal.throwIfAborted();
      try {
        return await request();
      } finally {
        this.#lastAnswer = performance.now();
      }
    });
  }
}
