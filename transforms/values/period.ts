import { addDays, DAY_MS, HOUR_MS, parseDate, parseInstant, startOfDayInUk } from "./dates.ts";
import { UsageError } from "./errors.ts";

/** Both ends are included. Years go by the year in the id, dates by the day of making. */
export type Period = { by: "year"; from: number; to: number } | { by: "date"; from: string; to: string };

export function parsePeriod(text: string): Period {
  const period = yearsIn(text.trim()) ?? datesIn(text.trim());
  if (!period) {
    throw new UsageError(`"${text}" is not a period. Write 2015, 2009-2016 or 2017-01-01..2017-06-30.`);
  }
  if (period.from > period.to) throw new UsageError(`The period ${text} ends before it starts.`);
  return period;
}

/** The years that a period touches. */
export function parseYears(text: string): { from: number; to: number } {
  const { from, to } = parsePeriod(text);
  return { from: Number.parseInt(String(from), 10), to: Number.parseInt(String(to), 10) };
}

export function parseDay(text: string): string {
  const day = parseDate(text.trim());
  if (day) return day;
  throw new UsageError(`"${text}" names no single day. Write it as YYYY-MM-DD.`);
}

/** As a UTC instant. A day means its end in the UK, and a time without a zone is in UTC. */
export function parseMoment(text: string): string {
  const instant = /^\d{4}-\d\d-\d\d[T ]\d\d:/.test(text) ? parseInstant(text.replace(" ", "T")) : undefined;
  if (instant && parseDate(text)) return instant;
  if (text.includes(":"))
    throw new UsageError(`"${text}" is not a time. Write 2026-03-01 or 2026-03-01T09:00Z.`);
  return new Date(Date.parse(startOfDayInUk(addDays(parseDay(text), 1))) - 1).toISOString();
}

/** As in `90m`, `26h` or `7d`, in milliseconds. */
export function parseAge(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([smhd])$/.exec(text.trim().toLowerCase()) ?? [];
  if (!amount) throw new UsageError(`"${text}" is not a length of time. Write 90m, 26h or 7d.`);
  return Number(amount) * { s: 1000, m: 60_000, h: HOUR_MS, d: DAY_MS }[unit as "s" | "m" | "h" | "d"];
}

export function formatPeriod({ by, from, to }: Period): string {
  if (by === "date") return `${from}..${to}`;
  return from === to ? `${from}` : `${from}-${to}`;
}

export function isWithin(
  { by, from, to }: Period,
  dated: { year: number | null; date: string | null },
): boolean {
  const value = dated[by];
  return value !== null && value >= from && value <= to;
}

export function overlap(a: Period, b: Period): boolean {
  const first = (period: Period): string => (period.by === "date" ? period.from : `${period.from}-01-01`);
  const last = (period: Period): string => (period.by === "date" ? period.to : `${period.to}-12-31`);
  return first(a) <= last(b) && first(b) <= last(a);
}

function yearsIn(text: string): Period | undefined {
  const match = /^(\d{4})(?: ?(?:-|–|\.\.) ?(\d{4}))?$/.exec(text);
  return match ? { by: "year", from: Number(match[1]), to: Number(match[2] ?? match[1]) } : undefined;
}

function datesIn(text: string): Period | undefined {
  const [from, to, ...rest] = text.split("..").map((end) => parseDate(end.trim()));
  return from && to && rest.length === 0 ? { by: "date", from, to } : undefined;
}
