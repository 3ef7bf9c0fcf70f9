const MONTHS: readonly string[] =
  "january february march april may june july august september october november december".split(" ");
const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?!\d)/;
const DAY_THEN_MONTH = /\b(\d{1,2})(?:st|nd|rd|th)?[ -]?(?:day )?(?:of )?([a-z]{3,9})\.?,?[ -](\d{4})\b/i;
const MONTH_THEN_DAY = /\b([a-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})\b/i;
const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})(?!\d)/;

export const HOUR_MS = 3_600_000;
export const DAY_MS: number = 24 * HOUR_MS;

export type DateOrder = "day-first" | "month-first";

/**
 * The day that a text names, as `YYYY-MM-DD`. Undefined when it names none, or could name two,
 * as 01/02/2024 does when no order is given.
 */
export function parseDate(text: string | undefined, order?: DateOrder): string | undefined {
  if (!text) return undefined;
  const iso = YEAR_FIRST.exec(text);
  if (iso) return calendarDate(+iso[1], +iso[2], +iso[3]);
  const british = DAY_THEN_MONTH.exec(text);
  if (british) return calendarDate(+british[3], monthNumber(british[2]), +british[1]);
  const american = MONTH_THEN_DAY.exec(text);
  if (american) return calendarDate(+american[3], monthNumber(american[1]), +american[2]);
  const numeric = YEAR_LAST.exec(text);
  if (!numeric) return undefined;
  const dayFirst = calendarDate(+numeric[3], +numeric[2], +numeric[1]);
  const monthFirst = calendarDate(+numeric[3], +numeric[1], +numeric[2]);
  if (order) return order === "day-first" ? dayFirst : monthFirst;
  return dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : (dayFirst ?? monthFirst);
}

/** The one order in which all of a column's dates can be read, if there is only one. */
export function dateOrderOf(texts: readonly string[]): DateOrder | undefined {
  const numeric = texts.filter((text) => YEAR_LAST.test(text));
  const orders = (["day-first", "month-first"] as const).filter((order) =>
    numeric.every((text) => parseDate(text, order)),
  );
  return orders.length === 1 ? orders[0] : undefined;
}

/** A date or timestamp as a UTC instant, so that text order is time order. */
export function parseInstant(text: string | undefined): string | undefined {
  // Without a zone, JavaScript would read a time in the zone of the machine.
  const time = Date.parse(text && /T[\d:.]+$/.test(text) ? `${text}Z` : (text ?? ""));
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

/** Of dates or UTC instants, passing over the unknown. */
export function latestOf(...times: readonly (string | null | undefined)[]): string | undefined {
  return times
    .flatMap((time) => time ?? [])
    .sort()
    .at(-1);
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** A day that the later month lacks becomes its last. */
export function addMonths(date: string, months: number): string {
  const [year, month, day] = date.split("-").map(Number);
  return new Date(Math.min(Date.UTC(year, month - 1 + months, day), Date.UTC(year, month + months, 0)))
    .toISOString()
    .slice(0, 10);
}

/** The instant at which a day begins in the UK, which in summer is an hour before it does in UTC. */
export function startOfDayInUk(date: string): string {
  const hourEarlier = new Date(Date.parse(date) - HOUR_MS).toISOString();
  return dayInUk(hourEarlier) === date ? hourEarlier : new Date(date).toISOString();
}

/** The day in the UK at an instant. A date is its own day. */
export function dayInUk(instant: string): string {
  const time = new Date(instant);
  // The UK is at most an hour ahead of UTC, and the table of time zones is slow to load.
  if (time.getUTCHours() < 23) return time.toISOString().slice(0, 10);
  // Swedes write dates as ISO does.
  return time.toLocaleDateString("sv-SE", { timeZone: "Europe/London" });
}

function monthNumber(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function calendarDate(year: number, month: number, day: number): string | undefined {
  if (year < 1000 || month < 1 || month > 12 || day < 1) return undefined;
  if (day > 28 && new Date(Date.UTC(year, month - 1, day)).getUTCDate() !== day) return undefined;
  return `${year}-${String(month).padStart(2, "0")}-${String(day).padStart(2, "0")}`;
}
