/** Which feeds of the Publication Log are read when, and what their events do to the store. */
import { HttpError } from "../../connectors/http/errors.ts";
import {
  cursorNameOf,
  EmptyLogError,
  type LogCheckpoint,
  type LogFeed,
  type LogOptions,
  logSource,
} from "../../connectors/legislation/log-source.ts";
import { documentPath } from "../../connectors/legislation/site.ts";
import { TEXT_CACHE_MS } from "../../connectors/legislation/text-source.ts";
import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { wasDownloadedIn } from "../../connectors/store/monitoring/downloads.ts";
import { addEvent, hasEvent } from "../../connectors/store/monitoring/events.ts";
import { queueForEvent } from "../../connectors/store/monitoring/fetch-queue.ts";
import { addNews } from "../../connectors/store/monitoring/news.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { LogEvent } from "../../transforms/legislation/log-events.ts";
import type { LogCursor } from "../../transforms/legislation/log-walk.ts";
import { isDraft } from "../../transforms/records/identity.ts";
import type { Budget, Flow, Intake } from "./intake.ts";

/** Three at most, so that a quiet day costs the same few requests whatever is followed. */
export interface LogFeeds {
  /** Only the events that first publish an instrument: about one in twenty. */
  issued?: LogFeed;
  /** Those too, and corrections, withdrawals and revised versions. */
  changes?: LogFeed;
  drafts?: LogFeed;
}

export interface NewsReading {
  /** Whether any feed could be read. */
  isHeard: boolean;
  /** Feeds of which nothing could be read, so that news may have been missed. */
  faults: HttpError[];
  warnings: string[];
}

interface FeedReading {
  isHeard: boolean;
  fault?: HttpError;
}

type Reach = Pick<LogOptions, "since" | "isCatchingUp">;

/** A search for late events may hold up the digest until the run has made this many requests. */
const REQUESTS_WITH_SEARCH = 7;

export function feedsFor(types: readonly string[]): LogFeeds {
  const made = types.filter((type) => !isDraft(type)).sort();
  const drafts = types.filter(isDraft).sort();
  const feed = (path: string, followed: string[], traits: Partial<LogFeed> = {}): LogFeed | undefined => {
    const filter = { path, types: followed, isBusy: false, coversPast: true, ...traits };
    return followed.length > 0 ? { ...filter, name: nameOf(filter) } : undefined;
  };
  const path = made.length === 1 ? `legislation/secondary/${made[0]}` : "legislation/secondary";
  return {
    issued: feed(path, made, { onlyNew: true }),
    changes: feed(path, made, { isBusy: true, coversPast: false }),
    drafts: feed("draft", drafts),
  };
}

/** Reads what the digest needs: every new instrument and draft, and the latest page of other changes. */
export async function readNews(intake: Intake, feeds: LogFeeds, since: string): Promise<NewsReading> {
  const { store, health } = intake;
  const { issued, changes, drafts } = feeds;
  const read = async (feed: LogFeed | undefined, ...budgets: Budget[]): Promise<FeedReading> => {
    if (!feed) return { isHeard: false };
    try {
      await intake.take(logFlow(intake, feed, { since }), ...budgets);
      return { isHeard: !health.outage };
    } catch (error) {
      if (error instanceof HttpError) return { isHeard: false, fault: error };
      throw error;
    }
  };
  if (issued && changes) startWhereOtherIs(store, issued, changes);
  const ofIssued = await read(issued);
  // Where the short feed cannot be read, the long one holds the same news.
  const ofChanges = ofIssued.isHeard
    ? await read(changes, { left: 1 })
    : await read(changes && { ...changes, coversPast: true });
  const ofDrafts = await read(drafts);
  await catchUp(intake, [issued, drafts], since, intake.upTo(REQUESTS_WITH_SEARCH));

  // A mirror may really have no drafts.
  const hasHadDrafts = drafts && getCursor<LogCursor>(store, cursorNameOf(drafts))?.total;
  const isExcused = ofDrafts.fault instanceof EmptyLogError && changes !== undefined && !hasHadDrafts;
  return {
    isHeard: [ofIssued, ofChanges, ofDrafts].some(({ isHeard }) => isHeard),
    faults: (isExcused ? [ofChanges] : [ofChanges, ofDrafts]).flatMap(({ fault }) => fault ?? []),
    warnings: isExcused ? ["The Publication Log lists no drafts at all, so none can be told."] : [],
  };
}

/** Reads what `readNews` and earlier runs left. */
export async function catchUp(
  intake: Intake,
  feeds: readonly (LogFeed | undefined)[],
  since: string,
  budget: Budget,
): Promise<void> {
  for (const feed of feeds) {
    if (feed) await intake.take(logFlow(intake, feed, { since, isCatchingUp: true }), budget);
  }
}

/** A store that has followed only the long feed has had every new instrument up to that feed's cursor. */
function startWhereOtherIs(store: Store, feed: LogFeed, other: LogFeed): void {
  const known = getCursor<LogCursor>(store, cursorNameOf(other));
  if (!known || getCursor(store, cursorNameOf(feed))) return;
  const { since, through } = known;
  setCursor(store, cursorNameOf(feed), {
    since,
    completeFrom: through,
    through,
    total: null,
  } satisfies LogCursor);
}

function nameOf({ path, onlyNew, types }: Omit<LogFeed, "name">): string {
  return `${path}${onlyNew ? "?new" : ""} ${types.join(",")}`;
}

function logFlow(intake: Intake, feed: LogFeed, reach: Reach): Flow<LogCheckpoint> {
  const twin = nameOf({ ...feed, onlyNew: !feed.onlyNew });
  const source = logSource(feed, {
    ...reach,
    isSeen: (event: LogEvent): boolean => hasEvent(intake.store, feed.name, event),
    isTaken: (event: LogEvent): boolean => hasEvent(intake.store, twin, event),
  });
  return {
    task: feed.isBusy ? "Reading the log for corrections" : "Reading the log for news",
    source,
    saveState(store: Store, run: number, { events, ...cursor }: LogCheckpoint): void {
      for (const event of events?.unseen ?? []) addEvent(store, run, feed.name, event);
      for (const event of events?.followed ?? []) follow(intake, run, event);
      setCursor(store, source.name, cursor);
    },
  };
}

function follow({ store, started, now }: Intake, run: number, { at, change }: LogEvent): void {
  if (!change?.mayBringText) return;
  const {
    kind,
    record: { id },
  } = change;
  if (kind === "issued") addNews(store, id, at);
  const isOutOfCache = Date.parse(at) + TEXT_CACHE_MS < Date.parse(started);
  if (isOutOfCache && wasDownloadedIn(store, run, documentPath(id))) return;
  queueForEvent(store, id, { at, withdrawn: kind === "withdrawn" }, now());
}
