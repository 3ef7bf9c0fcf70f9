import { addDays, dayInUk } from "../values/dates.ts";

const WORKING_DAYS_IN_A_WEEK = 5;
const WEEKEND: readonly number[] = [0, 6];

/** A notice if a whole working week has gone by since the last new instrument. */
export function silenceNotice(quietSince: string | undefined, now: string): string | undefined {
  if (quietSince === undefined) return undefined;
  const [last, today] = [dayInUk(quietSince), dayInUk(now)];
  let workingDays = 0;
  for (let day = addDays(last, 1); day < today; day = addDays(day, 1)) {
    if (!WEEKEND.includes(new Date(day).getUTCDay())) workingDays++;
  }
  if (workingDays < WORKING_DAYS_IN_A_WEEK) return undefined;
  return `No new instrument has been seen for ${workingDays} working days, since ${last}. Compare https://www.legislation.gov.uk/new, and check this machine's clock.`;
}
