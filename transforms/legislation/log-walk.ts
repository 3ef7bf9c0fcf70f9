/**
 * Decides which pages of the Publication Log are still to be read.
 *
 * A feed is read from its newest event back to the newest that was known. Events tie and arrive late, so
 * the feed's stated size is used too. It may be wrong, so the search that it calls for is marked, and can wait.
 */
import { addDays, DAY_MS, dayInUk, HOUR_MS } from "../values/dates.ts";
import { isDue, nextTry } from "./log-retries.ts";

/** How far one feed has been read. Times are UTC instants. */
export interface LogCursor {
  /** Earlier events are ignored. */
  since: string;
  /** Earlier events were never looked for, so meeting one for the first time means nothing. */
  completeFrom: string;
  /** Every event up to this is either stored or in `unread`. */
  through: string;
  /** The feed's stated size at that point. */
  total: number | null;
  /** Newest first. */
  unread?: Stretch[];
}

/** A run of pages that covers the events between two instants. */
export interface Stretch {
  /** Present if the pages are those of one day's feed, which stay put as the log grows. */
  day?: string;
  page: number;
  from: string;
  to: string;
  /** The oldest event met so far. */
  reached?: string;
  /** Of the events that the feed has grown by, how many have not been met. */
  unfound?: number;
  /** Only the stated size suggests that there is anything here. */
  isSearch?: boolean;
  attempts?: number;
  due?: string;
}

export interface PageSummary {
  /** When each event happened, in the page's order. */
  times: string[];
  /** The same, of events that the feed has not given before. */
  unseen: string[];
  /** Entries that the stated size counts, but which are repeats or unreadable. */
  surplus: number;
  hasNext: boolean;
}

export interface WalkRules {
  since: string;
  now: string;
  /** It gains many pages a day, so a page number is worthless by the next run. */
  isBusy: boolean;
  /** Reads back to `since`. Otherwise a feed is followed only from its first reading. */
  coversPast: boolean;
}

/** What the names of stored cursors start with. */
export const LOG_CURSORS = "log ";
const MAX_LATENESS_MS = 31 * DAY_MS;
/** A day of the log holds hundreds of events, so it is tried in more runs than a text is before the waits begin. */
const EXTRA_PROMPT_TRIES = 2;
/** The publisher caches the log for this long. */
const CACHE_MS = 5 * 60_000;

/** The cursor with all that has happened since as its first stretch. `head` is page 1, if it could be read. */
export function beginWalk(
  cursor: LogCursor | undefined,
  head: { times: string[]; total: number | undefined } | undefined,
  { since, now, isBusy, coversPast }: WalkRules,
): Required<LogCursor> {
  // An event that is dated in the future must not carry the cursor there.
  const newest = head?.times.find((at) => at <= now) ?? shifted(now, -HOUR_MS);
  // What lies ahead of both the clock and the log was left by a run whose clock was wrong.
  const isFuture = (time: string): boolean => head !== undefined && time > now && time > head.times[0];
  const known = cursor && !isFuture(cursor.through) ? cursor : undefined;
  const goesBack = coversPast && (!known || since < known.since);
  const from = goesBack ? since : laterOf(known?.through ?? newest, since);
  const growth = (head?.total ?? Number.NaN) - (known?.total ?? Number.NaN);
  const unfound = growth >= 0 && !goesBack ? growth : undefined;
  const left = (cursor?.unread ?? [])
    .flatMap((stretch) => (isBusy && !stretch.day ? resumedByDay(stretch, since) : stretch))
    .filter(({ day }) => !day || !isFuture(addDays(day, -1)))
    .filter((stretch, place, all) => !all.slice(0, place).some((other) => isSameSearch(stretch, other)));
  return {
    since: known ? earlierOf(since, known.since) : since,
    completeFrom: earlierOf(from, known?.completeFrom ?? from),
    through: laterOf(newest, known?.through ?? newest),
    total: head?.total ?? null,
    unread: [{ page: 1, from, to: head ? laterOf(newest, from) : now, unfound }, ...left],
  };
}

/** What remains of a stretch once its next page is read. */
export function afterPage(
  stretch: Stretch,
  page: PageSummary,
  { since, completeFrom, total }: LogCursor,
): Stretch[] {
  const { day, from, to, isSearch } = stretch;
  const oldest = page.times.at(-1) ?? to;
  const fresh = page.unseen.filter((at) => at >= completeFrom);
  const unfound = stretch.unfound === undefined ? undefined : stretch.unfound - fresh.length - page.surplus;
  const isShort = unfound !== undefined && unfound > 0;
  const next: Stretch = {
    day,
    page: stretch.page + 1,
    from,
    to,
    reached: oldest,
    unfound,
    isSearch,
  };

  if (page.hasNext && page.times.length > 0 && oldest >= earliestSought(stretch, since)) {
    const mayHoldMore =
      unfound === undefined ? oldest >= shifted(from, -CACHE_MS) : isShort && oldest === from;
    if (oldest > from || fresh.includes(oldest) || mayHoldMore) return [next];
    // With no size to go by, the pages overlap by one.
    const needsOverlap = total === null && !day && (stretch.page === 1 || fresh.length > 0);
    if (isShort || needsOverlap) return [{ ...next, isSearch: true }];
  }
  // Ties can change places between requests, and pages are cached one by one, so the same days are read once more.
  return isShort && stretch.page > 1 ? byDay({ page: 1, from, to, isSearch: true }) : [];
}

/** What takes the place of a stretch whose next page failed: the same events by day, or the same day later. */
export function afterFailure(stretch: Stretch, since: string, now: string): Stretch[] {
  if (!stretch.day) return resumedByDay(stretch, since);
  const { attempts = 0 } = stretch;
  const due = nextTry(Math.max(attempts - EXTRA_PROMPT_TRIES, 0), now, "fault");
  return due ? [{ ...stretch, attempts: attempts + 1, due }] : [];
}

/** The stretches that may be read now: those known to hold events, and then the searches. */
export function dueStretches({ unread = [] }: LogCursor, now: string): Stretch[] {
  const due = unread.filter((stretch) => isDue(stretch.due, now));
  return [...due.filter(({ isSearch }) => !isSearch), ...due.filter(({ isSearch }) => isSearch)];
}

/** The days that a stretch has still to cover, newest first. */
export function daysOf({ day, from, to, reached = to }: Stretch): string[] {
  if (day) return [day];
  const days: string[] = [];
  // From the day in UTC, which is never later than the day in the UK.
  for (let next = dayInUk(reached); next >= from.slice(0, 10); next = addDays(next, -1)) days.push(next);
  return days;
}

/** A search goes on from the day that it had reached, after the days whose ties may have hidden an event. */
function resumedByDay(stretch: Stretch, since: string): Stretch[] {
  if (!stretch.isSearch || !stretch.unfound) return byDay(stretch);
  const earlier = byDay({ ...stretch, from: earliestSought(stretch, since) });
  const recent = byDay({ ...stretch, reached: undefined });
  return [...recent.filter(({ day }) => day !== earlier[0]?.day), ...earlier];
}

function isSameSearch(a: Stretch, b: Stretch): boolean {
  return Boolean(a.isSearch && b.isSearch && a.day && a.day === b.day && a.from >= b.from);
}

function earliestSought({ from }: Stretch, since: string): string {
  return laterOf(since, shifted(from, -MAX_LATENESS_MS));
}

function byDay(stretch: Stretch): Stretch[] {
  const { from, to, isSearch } = stretch;
  return daysOf(stretch).map((day) => ({ day, page: 1, from, to, isSearch }));
}

function shifted(instant: string, milliseconds: number): string {
  return new Date(Date.parse(instant) + milliseconds).toISOString();
}

function earlierOf(a: string, b: string): string {
  return a < b ? a : b;
}

function laterOf(a: string, b: string): string {
  return a > b ? a : b;
}
