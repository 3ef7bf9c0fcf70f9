/**
 * Reads one stream of the Publication Log, newest first, as far back as something may be new.
 *
 * Time alone cannot say how far that is, because events tie and arrive late. But the log only grows and
 * states its size, so the walk goes on until it has found as many events as the log has grown by.
 * The cursor moves only when a walk is complete; a walk that is cut short is simply made again.
 */
import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { countEventsAfter, lastEventKey } from "../../connectors/store/monitoring/events.ts";
import { type LogEvent, readLogEvent } from "../../transforms/legislation/log-events.ts";
import { DAY_MS } from "../../transforms/values/dates.ts";
import type { Refresh } from "./context.ts";
import { takeEvents } from "./log-intake.ts";

export interface Stream {
  /** The path that filters the log, as in `legislation/uksi`. */
  filter: string;
  /** Tells it from the same path read for other types. */
  name: string;
}

interface LogCursor {
  /** Every new instrument has been taken from this instant on. */
  since: string;
  /** Every event of any kind has been taken from this instant on. */
  completeFrom: string;
  /** The newest event taken. */
  through: string;
  /** The size of the stream then, and the last row of `events`. */
  total: number | null;
  lastKey: number;
}

interface Page {
  number: number;
  total: number | undefined;
  events: LogEvent[];
  unseen: LogEvent[];
  oldest: string;
}

/** How late an event may arrive and still be found. */
const MAX_LATENESS_DAYS = 31;

export async function readStream(refresh: Refresh, stream: Stream, since: string): Promise<void> {
  const name = `log ${stream.name}`;
  const cursor = getCursor<LogCursor>(refresh.store, name);
  const moved = cursor ? await catchUp(refresh, stream, cursor) : await start(refresh, stream, since);
  if (!cursor || since < cursor.since) {
    // For the time before the cursor only new instruments matter, and they are a small part of the log.
    for await (const { oldest } of pagesOf(refresh, stream, since, true)) if (oldest < since) break;
    moved.since = since;
  }
  setCursor(refresh.store, name, moved);
}

async function start(refresh: Refresh, stream: Stream, since: string): Promise<LogCursor> {
  const { value } = await pagesOf(refresh, stream, since).next();
  const { events, oldest, total }: Page = value;
  // The oldest instant on the page may go on to the next, so it is not complete.
  const completeFrom = events.length > 0 && oldest >= since ? shifted(oldest, 1) : since;
  return {
    since,
    completeFrom,
    through: newestOf(refresh, events, since),
    total: total ?? null,
    lastKey: lastEventKey(refresh.store),
  };
}

async function catchUp(refresh: Refresh, stream: Stream, cursor: LogCursor): Promise<LogCursor> {
  const floor = [cursor.since, shifted(cursor.through, -MAX_LATENESS_DAYS * DAY_MS)].sort()[1];
  const found = (): number =>
    countEventsAfter(refresh.store, stream.name, cursor.lastKey, cursor.completeFrom);
  const seen: LogEvent[] = [];
  const totals: (number | undefined)[] = [];
  // How far the log has grown; undefined where its size is missing or cannot be right.
  const growth = (): number | undefined => {
    const [total] = totals;
    return total === undefined || cursor.total === null || total < cursor.total
      ? undefined
      : total - cursor.total;
  };
  const isShort = (): boolean => found() < (growth() ?? 0);

  const walk = async (): Promise<void> => {
    for await (const { number, total, events, unseen, oldest } of pagesOf(refresh, stream, cursor.since)) {
      seen.push(...events);
      totals.push(total);
      const isFresh = unseen.some(({ at }) => at === oldest && at >= cursor.completeFrom);
      const needsOverlap =
        growth() === undefined &&
        (number === 1 || oldest === cursor.through || unseen.some(({ at }) => at >= cursor.completeFrom));
      if (oldest < floor || !(oldest > cursor.through || isFresh || isShort() || needsOverlap)) return;
    }
  };
  await walk();
  // An event on two pages may have taken another's place, when ties changed order between requests.
  if (isShort() && new Set(seen.map(({ event, item }) => `${event} ${item}`)).size < seen.length)
    await walk();

  const through = newestOf(refresh, seen, cursor.through);
  // Pages are cached one by one. Where they disagree, what is missing may show on the next run.
  if (isShort() && new Set(totals).size > 1) return { ...cursor, through };
  const total =
    growth() === undefined ? (totals[0] ?? null) : Math.max(totals[0] ?? 0, (cursor.total ?? 0) + found());
  return { ...cursor, through, total, lastKey: lastEventKey(refresh.store) };
}

/** Each page's events from `since` on are in the store by the time that it is yielded. */
async function* pagesOf(
  refresh: Refresh,
  stream: Stream,
  since: string,
  onlyNew = false,
): AsyncGenerator<Page> {
  for (let number = 1; ; number++) {
    refresh.reporter?.progress("Reading the Publication Log, page", number);
    const { entries, total, hasNext } = await refresh.site.logPage(stream.filter, number, { onlyNew });
    const events = entries.flatMap((entry) => readLogEvent(entry) ?? []);
    if (events.length < entries.length)
      throw new Error(
        `Page ${number} of the Publication Log (${stream.filter}) has an entry without an id or a time.`,
      );
    const unseen = takeEvents(
      refresh,
      stream,
      events.filter(({ at }) => at >= since),
    );
    yield { number, total, events, unseen, oldest: events.map(({ at }) => at).sort()[0] ?? "" };
    if (!hasNext || events.length === 0) return;
  }
}

/** A time in the future must not carry the cursor there. */
function newestOf({ now }: Refresh, events: readonly LogEvent[], atLeast: string): string {
  const latest = now().toISOString();
  return events.reduce((newest, { at }) => (at > newest && at <= latest ? at : newest), atLeast);
}

function shifted(instant: string, milliseconds: number): string {
  return new Date(Date.parse(instant) + milliseconds).toISOString();
}
