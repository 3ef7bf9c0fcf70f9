/** The scheduled job. News comes first: whatever the digest can do without is fetched after it. */
import { withHttp } from "../../connectors/http/client.ts";
import { LegislationSite } from "../../connectors/legislation/site.ts";
import type { Delivery } from "../../connectors/store/monitoring/deliveries.ts";
import { quietSince, type WorkLeft, workLeft } from "../../connectors/store/monitoring/progress.ts";
import { lastGoodRun } from "../../connectors/store/runs.ts";
import type { Digest } from "../../transforms/digest/digest.ts";
import { silenceNotice } from "../../transforms/legislation/log-silence.ts";
import { DEFAULT_TYPES } from "../../transforms/records/identity.ts";
import { emptyLedger, type Ledger } from "../../transforms/records/ledger.ts";
import { dayInUk } from "../../transforms/values/dates.ts";
import { messageOf, UsageError } from "../../transforms/values/errors.ts";
import { parseDay } from "../../transforms/values/period.ts";
import {
  type AnnounceOptions,
  announceNews,
  type DigestJob,
  requireDelivered,
  textsWorthFetching,
} from "../digest/announce.ts";
import { deliver } from "../digest/deliver.ts";
import { digestScorer } from "../learning/model-choice.ts";
import { checkOptions } from "../runtime/check-options.ts";
import { timeOf, writing } from "../runtime/job.ts";
import { type Afterwards, type AfterwardsOptions, harvestAndRetrain } from "./afterwards.ts";
import { planBackfill, readListings, type Years, yearsToBackfill } from "./backfill.ts";
import { fetchForDigest } from "./before-digest.ts";
import { type Budget, type Intake, openIntake } from "./intake.ts";
import { catchUp, feedsFor, readNews } from "./log.ts";
import { settleNewsStart } from "./news-start.ts";
import { textFlow } from "./texts.ts";

export interface RefreshOptions extends AnnounceOptions, AfterwardsOptions {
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
  /** Requests for texts and listings together. Default: no limit on new instruments, and 200 for the rest. */
  maxRequests?: number;
  /** After this long, nothing more is fetched but the first page of each feed of the log. */
  maxMinutes?: number;
  /** Requests for pending instruments. Default: 20. */
  maxRetries?: number;
}

export interface RefreshResult extends Ledger, WorkLeft, Afterwards {
  requests: number;
  announced: number;
  digestDir: string;
  digest: Digest;
  deliveries: Delivery[];
  /** What looks wrong, although nothing failed. */
  warnings: string[];
}

/** The options that are written as text, once they are read. */
interface Plan {
  since?: string;
  years?: Years;
}

type Morning = Pick<RefreshResult, "digest" | "digestDir" | "deliveries" | "warnings"> & { faults: Error[] };

const DEFAULT_REQUESTS = 200;
const DEFAULT_RETRIES = 20;
/** About seven weeks of the log's other changes. The next run carries on. */
const CATCH_UP_REQUESTS = 500;

/** Reads the log, writes the digest, fetches the rest, and then harvests and retrains if those are set up. */
export async function refresh(options: RefreshOptions = {}): Promise<RefreshResult> {
  checkOptions(options);
  const plan = planOf(options);
  const ledger = emptyLedger();
  let isFetched = false;
  const fetching = withHttp(options, (http) => {
    const site = new LegislationSite(http, options.source);
    const countsSoFar = (): Ledger & { requests: number } => ({ ...ledger, requests: http.requests });
    return writing(options, { command: "refresh", countsSoFar }, async (store, run) => {
      const intake = openIntake(store, run, site, ledger, options);
      const { faults, ...told } = await morning(intake, run, plan, options);
      isFetched = true;
      if (faults.length > 0) throw faults[0];
      requireDelivered(told.deliveries);
      return { ...countsSoFar(), ...workLeft(store), announced: told.digest.entries.length, ...told };
    });
  });
  // A broken webhook fails every run, but must not stop the harvests for good.
  const result = await fetching.catch(async (error: unknown) => {
    if (isFetched)
      await harvestAndRetrain(options).catch((other: unknown) => options.reporter?.note(messageOf(other)));
    throw error;
  });
  return { ...result, ...(await harvestAndRetrain(options)) };
}

async function morning(
  intake: Intake,
  run: number,
  { since, years }: Plan,
  options: RefreshOptions,
): Promise<Morning> {
  const { store, health, started, now } = intake;
  const { types = DEFAULT_TYPES, maxRequests, maxRetries = DEFAULT_RETRIES } = options;
  const rest: Budget = { left: maxRequests ?? DEFAULT_REQUESTS };
  const news = maxRequests === undefined ? { left: Number.POSITIVE_INFINITY } : rest;
  const retries = { left: maxRetries };
  const job: DigestJob = { store, run, now: (): Date => timeOf(options) };
  // First, so that a model or a cut that cannot be used is refused before any request.
  const scorer = digestScorer(store, options);
  const feeds = feedsFor(types);
  const newsStart = settleNewsStart(store, types, started, since);
  if (years) planBackfill(store, types, years, { withTexts: !options.listingsOnly });

  const { isHeard, faults, warnings } = await readNews(intake, feeds, newsStart);
  if (!isHeard) {
    // Earlier digests that are still undelivered need not wait for the publisher.
    await deliver(store, options);
    throw health.outage ?? faults[0];
  }
  await fetchForDigest(intake, {
    from: lastGoodRun(store, "refresh") ?? newsStart,
    worthFetching: () => textsWorthFetching(job, options),
    budgets: { news, retries },
  });
  const told = await announceNews(job, newsStart, options);

  await intake.take(textFlow(intake, "news"), news);
  await catchUp(intake, [feeds.issued, feeds.drafts, feeds.changes], newsStart, { left: CATCH_UP_REQUESTS });
  await intake.take(textFlow(intake, "news"), news);
  await intake.take(textFlow(intake, "retries"), retries);
  await readListings(intake, scorer, rest);
  await intake.take(textFlow(intake, "corrections"), rest);
  await intake.take(textFlow(intake, "backfill"), rest);
  if (options.memoranda) await intake.take((await import("./memoranda.ts")).memorandumFlow(intake), rest);

  const silence = silenceNotice(quietSince(store, now()), now());
  return {
    ...told,
    warnings: warnings.concat(told.warnings, silence ?? []),
    faults: health.outage ? [health.outage] : faults,
  };
}

function planOf(options: RefreshOptions): Plan {
  const now = timeOf(options);
  const since = options.since === undefined ? undefined : parseDay(options.since);
  if (since && since > dayInUk(now.toISOString()))
    throw new UsageError(`${since} is in the future, so nothing has been issued since.`);
  const years =
    options.backfill === undefined ? undefined : yearsToBackfill(options.backfill, now.getUTCFullYear());
  return { since, years };
}
