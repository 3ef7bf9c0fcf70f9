/** One feed of the Publication Log as a source, with a checkpoint after every page. */
import type { Feed } from "../../transforms/legislation/atom.ts";
import { type LogEvent, readLogEvent } from "../../transforms/legislation/log-events.ts";
import {
  afterFailure,
  afterPage,
  beginWalk,
  daysOf,
  dueStretches,
  LOG_CURSORS,
  type LogCursor,
  type PageSummary,
  type Stretch,
  type WalkRules,
} from "../../transforms/legislation/log-walk.ts";
import { partsOf } from "../../transforms/records/identity.ts";
import type { SourcedReading } from "../../transforms/records/readings.ts";
import type { InstrumentRecord } from "../../transforms/records/records.ts";
import { textOf } from "../../transforms/xml/tree.ts";
import { HttpError } from "../http/errors.ts";
import type { Batch, Source } from "../source.ts";
import type { Attempt, SiteIo } from "./health.ts";
import { type LogFilter, logPath } from "./site.ts";

export interface LogFeed extends LogFilter, Pick<WalkRules, "isBusy" | "coversPast"> {
  /** Its cursor and its events are stored under this. */
  name: string;
  /** The kinds of instrument to follow. */
  types: readonly string[];
}

export interface LogOptions {
  since: string;
  /** Reads only what earlier reading left, and searches for late events, but does not look for newer ones. */
  isCatchingUp?: boolean;
  /** Whether this feed has given the event before. */
  isSeen(event: LogEvent): boolean;
  /** Whether it has come by another feed, and so needs nothing more done. */
  isTaken(event: LogEvent): boolean;
}

export interface LogCheckpoint extends LogCursor {
  /** What the page brought. They belong in the store, but not in the cursor. */
  events?: { unseen: LogEvent[]; followed: LogEvent[] };
}

/** An undated feed that holds nothing, which is how the site answers a filter that it does not support. */
export class EmptyLogError extends HttpError {}

type Place = Pick<Stretch, "page" | "day">;
type LogBatch = Batch<InstrumentRecord, LogCheckpoint>;

const EVENTS_PER_PAGE = 20;
const BUSY_PAGES_A_DAY = 7;
/** A wrong stated size sets off a search of a month's pages, so each run takes only a few. */
const SEARCH_PAGES = 20;
const NOT_FOLLOWED = "an event about a revised version, or a type that is not followed";

/** Throws an `HttpError`, and leaves the cursor alone, if no page at all can be read. */
export function logSource(
  feed: LogFeed,
  options: LogOptions,
): Source<InstrumentRecord, LogCheckpoint, SiteIo> {
  return {
    name: cursorNameOf(feed),
    async *read(stored: LogCursor | undefined, io: SiteIo): AsyncGenerator<LogBatch> {
      const { site, health } = io;
      if (!health.mayAskFor(feed.name)) return;
      const ask = (place: Place): Promise<Attempt<Feed>> =>
        health.attempt(feed.name, () => site.logPage(feed, place.page, place.day), pathOf(feed, place));
      const head = options.isCatchingUp ? undefined : await ask({ page: 1 });
      let cursor = head ? begin(feed, stored, head, options.since, io.now()) : stored;
      /** Why nothing has been read yet. Until something is, the budget does not count and the cursor stays. */
      let silence = head?.status === "failed" ? head.error : undefined;
      let searchPagesLeft = options.isCatchingUp ? SEARCH_PAGES : 0;
      const nextOf = (from: LogCursor): Stretch | undefined => {
        if (!health.mayAskFor(feed.name) || (!silence && !io.hasRoom())) return undefined;
        const due = dueStretches(from, io.now()).find((stretch) => !health.hasFailed(pathOf(feed, stretch)));
        return due?.isSearch && searchPagesLeft === 0 ? undefined : due;
      };

      for (let pages = 1; cursor; pages++) {
        const inHand = pages === 1 ? head : undefined;
        const stretch: Stretch | undefined = inHand ? cursor.unread?.[0] : nextOf(cursor);
        if (!stretch) break;
        if (stretch.isSearch) searchPagesLeft--;
        const attempt = inHand ?? (await ask(stretch));
        if (attempt.status === "down") return;
        if (attempt.status === "failed") {
          cursor = replaced(cursor, stretch, afterFailure(stretch, cursor.since, io.now()));
          const failure = {
            status: "failed",
            source: pathOf(feed, stretch),
            reason: attempt.error.problem,
          } as const;
          yield { readings: [failure], state: silence ? undefined : cursor };
        } else {
          const page = readPage(feed, stretch, attempt.answer, cursor.since, options);
          cursor = replaced(cursor, stretch, afterPage(stretch, page.summary, cursor));
          silence = undefined;
          yield { readings: page.readings, state: { ...cursor, events: page.events } };
        }
        io.progress?.(pages, pages + pagesLeft(feed, cursor));
      }
      if (silence) throw silence;
    },
  };
}

export function cursorNameOf({ name }: Pick<LogFeed, "name">): string {
  return `${LOG_CURSORS}${name}`;
}

function pathOf(feed: LogFeed, { page, day }: Place): string {
  return logPath(feed, page, day);
}

function begin(
  feed: LogFeed,
  stored: LogCursor | undefined,
  head: Attempt<Feed>,
  since: string,
  now: string,
): LogCursor | undefined {
  if (head.status === "down") return undefined;
  const rules = { ...feed, since, now };
  if (head.status === "failed") return beginWalk(stored, undefined, rules);
  const { entries, total } = head.answer;
  if (entries.length === 0)
    throw new EmptyLogError(
      logPath(feed, 1),
      "the Publication Log says that it has never held an event here, which cannot be right",
    );
  const times = entries.flatMap((entry) => readLogEvent(entry)?.at ?? []);
  return beginWalk(stored, { times, total }, rules);
}

function readPage(
  feed: LogFeed,
  place: Place,
  { entries, hasNext }: Feed,
  since: string,
  { isSeen, isTaken }: LogOptions,
): { summary: PageSummary; readings: SourcedReading<InstrumentRecord>[]; events: LogCheckpoint["events"] } {
  const readings: SourcedReading<InstrumentRecord>[] = [];
  const listed = new Map<string, LogEvent>();
  for (const entry of entries) {
    const event = readLogEvent(entry);
    if (event) listed.set(`${event.event} ${event.item}`, event);
    else
      readings.push({
        status: "failed",
        source: pathOf(feed, place),
        reason: "an entry has no id or no time",
        excerpt: textOf(entry),
      });
  }
  const unseen = [...listed.values()].filter((event) => event.at >= since && !isSeen(event));
  const followed: LogEvent[] = [];
  for (const event of unseen.filter((candidate) => !isTaken(candidate))) {
    const { change, event: source } = event;
    if (change && feed.types.includes(partsOf(change.record.id).type)) {
      followed.push(event);
      readings.push({ status: "read", source, record: change.record });
    } else readings.push({ status: "skipped", source, reason: NOT_FOLLOWED });
  }
  const summary = {
    times: [...listed.values()].map(({ at }) => at),
    unseen: unseen.map(({ at }) => at),
    surplus: entries.length - listed.size,
    hasNext,
  };
  return { summary, readings, events: { unseen, followed } };
}

function replaced(cursor: LogCursor, stretch: Stretch, rest: readonly Stretch[]): LogCursor {
  return { ...cursor, unread: cursor.unread?.flatMap((other) => (other === stretch ? rest : other)) };
}

/** An estimate, for the time left. */
function pagesLeft({ isBusy }: LogFeed, { unread = [] }: LogCursor): number {
  const pagesOf = (stretch: Stretch): number =>
    stretch.unfound === undefined
      ? daysOf(stretch).length * (isBusy ? BUSY_PAGES_A_DAY : 1)
      : Math.max(Math.ceil(stretch.unfound / EVENTS_PER_PAGE), 1);
  return unread.reduce((sum, stretch) => sum + pagesOf(stretch), 0);
}
