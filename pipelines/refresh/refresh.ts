import { withHttp } from "../../connectors/http/client.ts";
import { LegislationSite } from "../../connectors/legislation/site.ts";
import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { countWanted } from "../../connectors/store/monitoring/fetch-queue.ts";
import type { Digest } from "../../transforms/digest/digest.ts";
import type { Profile } from "../../transforms/digest/profiles.ts";
import { DEFAULT_TYPES, isDraft } from "../../transforms/records/identity.ts";
import { emptyLedger, type Ledger } from "../../transforms/records/ledger.ts";
import { addDays, dayInUk, startOfDayInUk } from "../../transforms/values/dates.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { parseDay, parseYears } from "../../transforms/values/period.ts";
import { announce } from "../digest/announce.ts";
import { FIRST_DIGEST_DAYS } from "../digest/digest.ts";
import type { HarvestOptions, HarvestResult } from "../harvest/harvest.ts";
import { digestScorer } from "../learning/model-choice.ts";
import type { Retraining } from "../learning/retrain.ts";
import type { CutOptions } from "../learning/with-cut.ts";
import { DEFAULT_STORE } from "../runtime/defaults.ts";
import { timeOf, writing } from "../runtime/job.ts";
import { planBackfill, readListings, unfinishedListings } from "./backfill.ts";
import { budget, type Refresh } from "./context.ts";
import { readStream, type Stream } from "./log-walk.ts";
import { fetchTexts } from "./texts.ts";

export interface RefreshOptions extends HarvestOptions, CutOptions {
  /** The site. Default: `https://www.legislation.gov.uk`. */
  source?: string;
  /** The kinds of instrument to follow. Default: `uksi` and `ukdsi`. */
  types?: string[];
  /** Take as news what was issued from this day on. Default: 14 days before the first run. */
  since?: string;
  /** Years to fill from listings and then from full XML. Later runs carry on unasked. */
  backfill?: string;
  listingsOnly?: boolean;
  /** Also fetch Explanatory Memoranda, within the backfill's budget. */
  memoranda?: boolean;
  /** Requests for new texts and backfill together. Default: no limit on new texts, and 200 for backfill. */
  maxRequests?: number;
  /** After this long, nothing more is fetched but the log. */
  maxMinutes?: number;
  /** Requests for pending instruments. Default: 20. */
  maxRetries?: number;
  /** Where the digest's files go. Default: beside the store, as `sigleg-digest`. */
  digestDir?: string;
  profiles?: Record<string, Profile>;
  /** Try a new model for the digest every so many days. Default: never. */
  retrainDays?: number;
  actTopics?: string;
  /** Gets the digest as soon as it is written, before any backfill. If it throws, nothing counts as told. */
  onDigest?: (digest: Digest) => void | Promise<void>;
}

export interface RefreshResult extends Ledger {
  /** Named by the log, and still without a full text. */
  pending: number;
  /** What backfill has still to fetch. */
  backlog: number;
  listingsLeft: number;
  requests: number;
  announced: number;
  digestDir: string;
  digest: Digest;
  /** Present if a harvester is set up. */
  harvest?: HarvestResult;
  retraining?: Retraining;
}

const DEFAULT_BACKFILL_REQUESTS = 200;
const DEFAULT_RETRIES = 20;
const FIRST_YEAR_OF_INSTRUMENTS = 1948;
const NEWS_CURSOR = "news since";

/** The scheduled job: reads the log, fetches what is new, writes the digest, and then backfills and harvests. */
export async function refresh(options: RefreshOptions = {}): Promise<RefreshResult> {
  const started = timeOf(options);
  const today = dayInUk(started.toISOString());
  const since = options.since === undefined ? undefined : parseDay(options.since);
  if (since && since > today)
    throw new UsageError(`${since} is in the future, so nothing has been issued since.`);
  const years =
    options.backfill === undefined ? undefined : yearsToBackfill(options.backfill, started.getUTCFullYear());
  const { types = DEFAULT_TYPES, maxRequests, profiles = {}, reporter, onDigest } = options;
  const digestDir =
    options.digestDir ?? `${(options.db ?? DEFAULT_STORE).replace(/\.(?:db|sqlite3?)$/, "")}-digest`;
  const deadline = started.getTime() + (options.maxMinutes ?? Number.POSITIVE_INFINITY) * 60_000;
  const ledger = emptyLedger();
  return withHttp(options, (http) => {
    const site = new LegislationSite(http, options.source);
    return writing(
      options,
      { command: "refresh", countsSoFar: () => ({ ...ledger, requests: http.requests }) },
      async (store, run) => {
        const job: Refresh = {
          store,
          run,
          site,
          ledger,
          scorer: digestScorer(store, options),
          types,
          tried: new Set(),
          now: () => timeOf(options),
          reporter,
        };
        // Fixed by the first run, even one that fails, so that a gap before the first good run is not lost.
        const known = getCursor<string>(store, NEWS_CURSOR);
        const newsSince =
          [known, since && startOfDayInUk(since)].flatMap((day) => day ?? []).sort()[0] ??
          startOfDayInUk(addDays(today, -FIRST_DIGEST_DAYS));
        setCursor(store, NEWS_CURSOR, newsSince);
        if (years) planBackfill(job, years, !options.listingsOnly);

        for (const stream of streamsFor(types)) await readStream(job, stream, newsSince);
        const beforeTexts = site.requests;
        await fetchTexts(job, "new", budget(job, maxRequests ?? Number.POSITIVE_INFINITY, deadline));
        const leftForBackfill =
          maxRequests === undefined ? DEFAULT_BACKFILL_REQUESTS : maxRequests - (site.requests - beforeTexts);
        await fetchTexts(job, "retry", budget(job, options.maxRetries ?? DEFAULT_RETRIES, deadline));
        const digest = await announce(job, newsSince, { folder: digestDir, profiles, onDigest });

        const hasRoom = budget(job, leftForBackfill, deadline);
        await readListings(job, hasRoom);
        await fetchTexts(job, "backfill", hasRoom);
        if (options.memoranda) await (await import("./memoranda.ts")).fetchMemoranda(job, hasRoom);
        const isHarvesting = options.crawl || options.search || options.savedPages?.length;
        const harvest = isHarvesting
          ? await (await import("../harvest/harvest.ts")).harvestInto(store, run, options)
          : undefined;
        const retraining = options.retrainDays
          ? await (await import("../learning/retrain.ts")).retrainIfDue(job, options.retrainDays, options)
          : undefined;
        const left = { ...countWanted(store), listingsLeft: unfinishedListings(store).length };
        return {
          ...ledger,
          ...left,
          requests: site.requests,
          announced: digest.entries.length,
          digestDir,
          digest,
          harvest,
          retraining,
        };
      },
    );
  });
}

/** Two at most, so that a quiet day costs the same few requests whatever is followed. */
function streamsFor(types: readonly string[]): Stream[] {
  const made = types.filter((type) => !isDraft(type)).sort();
  const drafts = types.filter(isDraft).sort();
  const stream = (filter: string, followed: readonly string[]): Stream[] =>
    followed.length > 0 ? [{ filter, name: `${filter} ${followed.join(",")}` }] : [];
  return [
    ...stream(made.length === 1 ? `legislation/secondary/${made[0]}` : "legislation/secondary", made),
    ...stream("draft", drafts),
  ];
}

function yearsToBackfill(text: string, thisYear: number): { from: number; to: number } {
  const { from, to } = parseYears(text);
  if (from > thisYear || to < FIRST_YEAR_OF_INSTRUMENTS)
    throw new UsageError(`There are no statutory instruments of ${text} to backfill.`);
  return { from: Math.max(from, FIRST_YEAR_OF_INSTRUMENTS), to: Math.min(to, thisYear) };
}
