/** When to ask the publisher again for something that it did not give. */
import { DAY_MS, HOUR_MS } from "../values/dates.ts";

/** So the tries fall 1, 3, 7, 15 and 30 days after the first. */
const WAIT_DAYS: readonly number[] = [1, 2, 4, 8, 15];
/** So that a daily job, whose start wanders a little, is not a day late. */
const SLACK_MS = 2 * HOUR_MS;
const LONGEST_WAIT_DAYS = 90;

/** Undefined when it is time to give up. Most faults pass quickly, so the first is retried in the very next run. */
export function nextTry(attempts: number, now: string, cause: "fault" | "absence"): string | undefined {
  if (attempts === 0 && cause === "fault") return now;
  if (attempts >= WAIT_DAYS.length) return undefined;
  return new Date(Date.parse(now) + WAIT_DAYS[attempts] * DAY_MS - SLACK_MS).toISOString();
}

/** For what is never given up: the very next run, and then after 1, 3, 7… days. */
export function nextPatientTry(attempts: number, now: string): string {
  const days = Math.min((1 << Math.min(attempts, 10)) - 1, LONGEST_WAIT_DAYS);
  return new Date(Date.parse(now) + days * DAY_MS).toISOString();
}

/** Whatever is due later than this was put off by a wrong clock, and is due now. */
export function beyondAnyWait(now: string): string {
  return new Date(Date.parse(now) + LONGEST_WAIT_DAYS * DAY_MS).toISOString();
}

export function isDue(due: string | undefined, now: string): boolean {
  return due === undefined || due <= now || due > beyondAnyWait(now);
}
