/** Tells each reader what they have not been told, once. */
import { highestNumberIn, writeDigestFiles } from "../../connectors/outputs/digest-files.ts";
import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import type { Delivery } from "../../connectors/store/monitoring/deliveries.ts";
import {
  lastDigestNumber,
  latestDigests,
  saveDigest,
  saveProfileDigest,
} from "../../connectors/store/monitoring/digests.ts";
import { setNewsState, setStanding } from "../../connectors/store/monitoring/news.ts";
import type { Store } from "../../connectors/store/store.ts";
import { byScore, type Digest, type DigestEntry, isHighlighted } from "../../transforms/digest/digest.ts";
import { calendarOf } from "../../transforms/digest/formats/calendar.ts";
import { standingOf } from "../../transforms/digest/standing.ts";
import { mentionsWatch } from "../../transforms/digest/watches.ts";
import { hasView } from "../../transforms/records/records.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { dayInUk } from "../../transforms/values/dates.ts";
import { withAffectedIdentified } from "./affected.ts";
import { datesOf } from "./dates.ts";
import { type DeliveryOptions, deliver } from "./deliver.ts";
import { describeAll, entriesFor, modelOf, warningsOf } from "./entries.ts";
import { type Audience, loadAudience, type ReaderOptions } from "./readers.ts";
import { type News, pendingNews, untoldEntries } from "./untold.ts";

export { requireDelivered } from "./deliver.ts";

export interface DigestJob {
  store: Store;
  run: number;
  now(): Date;
}

export interface AnnounceOptions extends ReaderOptions, DeliveryOptions {
  /** Where the digest's files go. Default: beside the store, as `sigleg-digest`. */
  digestDir?: string;
  /** Gets the digest as soon as it is written, before any backfill. If it throws, nothing counts as told. */
  onDigest?: (digest: Digest) => void | Promise<void>;
}

export interface Announcement {
  digest: Digest;
  digestDir: string;
  /** Each mail and post that was tried, with its error if it failed. */
  deliveries: Delivery[];
  /** Of watches that may be misspelt. Each is given once, since a watch may also be right and dormant. */
  warnings: string[];
}

const ANNOUNCED = "announced";
const RESERVED_NUMBER = "digest number";
const WARNED = "watch warnings";
const DIGESTS_IN_FEED = 30;

/**
 * Nothing counts as told until the files are written and `onDigest` has returned. After a failure there, the
 * next run writes the same digest again, under the same number, with whatever has come since. Mail and posts
 * go out only afterwards, each recorded by itself.
 */
export async function announceNews(
  job: DigestJob,
  firstSince: string,
  options: AnnounceOptions,
): Promise<Announcement> {
  const { store } = job;
  const digestDir = options.digestDir ?? `${store.path.replace(/\.(?:db|sqlite3?)$/, "")}-digest`;
  const audience = await audienceOf(job, options);
  const news = pendingNews(store);
  const described = describeAll(
    store,
    audience,
    news.flatMap(({ event, document }) => (event === "none" ? [] : document)),
  );
  const untold = audience.readers.map((reader) =>
    withAffectedIdentified(store, untoldEntries(store, reader, news, described)),
  );

  const until = job.now().toISOString();
  const today = dayInUk(until);
  const since = lastAnnounced(store, firstSince, until);
  const number = untold.flat().length > 0 ? reserveNumber(store, digestDir, options) : null;
  const datesFor = datesOf(store, audience, today, options.types);
  const digests: Digest[] = [];
  for (const [place, reader] of audience.readers.entries()) {
    const { profile } = reader;
    const entries = untold[place];
    const { calendar, diary } = datesFor(reader);
    const digest: Digest = {
      number: entries.length > 0 ? number : null,
      since,
      until,
      profile,
      model: modelOf(reader),
      entries,
      comingIntoForce: diary,
      ...warningsOf(reader),
    };
    const earlier = (): Digest[] => latestDigests(store, profile, DIGESTS_IN_FEED - 1);
    await writeDigestFiles(digestDir, digest, earlier, calendarOf(calendar, profile, until));
    digests.push(digest);
  }
  await options.onDigest?.(digests[0]);
  recordAsTold(job, audience, news, digests, options);
  const warnings = freshWarnings(store, audience);
  return { digest: digests[0], digestDir, deliveries: await deliver(store, options), warnings };
}

/** The untold news whose full text would serve some reader most, best first. */
export async function textsWorthFetching(job: DigestJob, options: AnnounceOptions): Promise<string[]> {
  const { store } = job;
  const documents = pendingNews(store)
    .filter(({ event, document }) => event === "issued" && document.view !== "full")
    .map(({ document }) => document);
  const audience = await audienceOf(job, options);
  const described = describeAll(store, audience, documents);
  const entries = audience.readers.flatMap((reader) => entriesFor(reader, described)).sort(byScore);
  const watches = audience.readers.flatMap((reader) => reader.watches);
  const idsWhere = (test: (entry: DigestEntry) => boolean): string[] =>
    entries.filter(test).map(({ id }) => id);
  return distinct([
    ...idsWhere(({ watched }) => watched),
    ...idsWhere(isHighlighted),
    ...documents.filter((document) => mentionsWatch(watches, document)).map(({ id }) => id),
    // Those that a profile takes or cannot yet judge, and those that cannot be scored.
    ...idsWhere(
      ({ temporary, unchecked, provisional }) => !temporary && (unchecked !== undefined || provisional),
    ),
  ]);
}

/** Everyone comes first. */
function audienceOf({ store, now }: DigestJob, options: AnnounceOptions): Promise<Audience> {
  return loadAudience(store, [null, ...Object.keys(options.profiles ?? {})], now().toISOString(), options);
}

/** A time that is still to come was written by a clock that was wrong, and is passed over. */
function lastAnnounced(store: Store, firstSince: string, now: string): string {
  const last = getCursor<string>(store, ANNOUNCED) ?? firstSince;
  if (last <= now) return last;
  const earlier = [...latestDigests(store, null, DIGESTS_IN_FEED).map(({ until }) => until), firstSince];
  return earlier.find((time) => time <= now) ?? now;
}

/** A number that a failed run reserved is used again. A new one follows any in the folder, which another store may have written. */
function reserveNumber(store: Store, folder: string, { profiles = {} }: AnnounceOptions): number {
  const last = lastDigestNumber(store);
  const reserved = getCursor<number>(store, RESERVED_NUMBER) ?? 0;
  if (reserved > last) return reserved;
  const next = Math.max(last, highestNumberIn(folder, Object.keys(profiles))) + 1;
  setCursor(store, RESERVED_NUMBER, next);
  return next;
}

function freshWarnings(store: Store, { readers }: Audience): string[] {
  const given = getCursor<string[]>(store, WARNED) ?? [];
  const standing = distinct(readers.flatMap(({ warnings }) => warnings));
  if (standing.length + given.length > 0) setCursor(store, WARNED, standing);
  return standing.filter((warning) => !given.includes(warning));
}

function recordAsTold(
  { store, run }: DigestJob,
  { readers }: Audience,
  news: readonly News[],
  digests: readonly Digest[],
  { profiles = {} }: AnnounceOptions,
): void {
  const { view } = readers[0].scorer.card;
  store.transaction(() => {
    for (const { document, isWithdrawn } of news) {
      const state = hasView(document, view) ? "told" : "provisional";
      setNewsState(store, document.id, isWithdrawn ? "withdrawn" : state, document.view);
    }
    for (const digest of digests.filter(({ number }) => number !== null)) {
      for (const entry of digest.entries) setStanding(store, digest.profile, entry.id, standingOf(entry));
      if (digest.profile === null) saveDigest(store, run, digest);
      else saveProfileDigest(store, digest, profiles[digest.profile]);
    }
    setCursor(store, ANNOUNCED, digests[0].until);
  });
}
