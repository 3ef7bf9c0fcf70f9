/** Crawls the raters' sites, many at once, so that a slow one holds up no other. */
import pLimit from "p-limit";
import { type HttpClient, type HttpOptions, withHttp } from "../../connectors/http/client.ts";
import { changeFrontier, frontierOf, savePage } from "../../connectors/store/labels/pages.ts";
import type { Store } from "../../connectors/store/store.ts";
import { SiteCrawl } from "../../connectors/web/crawl.ts";
import type { CitationFinder } from "../../transforms/citations/finder.ts";
import type { Ledger } from "../../transforms/records/ledger.ts";
import { DAY_MS } from "../../transforms/values/dates.ts";
import type { Site } from "../../transforms/web/sites.ts";
import { type JobOptions, timeOf } from "../runtime/job.ts";
import { runSource } from "../runtime/run-source.ts";
import type { Judge, Judgement } from "./evidence.ts";

export interface CrawlOptions extends JobOptions, HttpOptions {
  /** Crawl the raters' sites. Default for `harvest`: only if no other harvester is set up. */
  crawl?: boolean;
  /** Pages to ask each firm for in one run. Default: 100. */
  pageBudget?: number;
  /** The least rest between requests to one host. Default: 1. */
  crawlDelaySeconds?: number;
  /** The longest to spend on one site in one run. Default: 600. */
  siteSeconds?: number;
  allowPrivateHosts?: boolean;
}

/** What one run did at one site. */
export interface SiteVisit {
  judgement: Judgement;
  pagesGiven: number;
  /** Why the site could not be read, or was given up. */
  trouble?: string;
}

const FIRMS_AT_ONCE = 32;
const TIMEOUT_SECONDS = 20;
const REVISIT_DAYS = 90;

/** `firms` holds each rater's sites. Without `crawl`, only pages that a search has found are read. */
export function crawlFirms(
  store: Store,
  run: number,
  firms: readonly (readonly Site[])[],
  { find, judge, ledger }: { find: CitationFinder; judge: Judge; ledger: Ledger },
  options: CrawlOptions,
): Promise<SiteVisit[]> {
  const { crawl = false, pageBudget = 100, crawlDelaySeconds = 1, siteSeconds = 600, reporter } = options;
  const stale = new Date(timeOf(options).getTime() - REVISIT_DAYS * DAY_MS).toISOString();
  // When one firm's crawl fails, as on a full disk, the others stop before the store is closed.
  const failure = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, failure.signal]) : failure.signal;
  const claimed = new Set<string>();
  const visits: SiteVisit[] = [];
  let firmsDone = 0;

  const crawlFirm = async (http: HttpClient, sites: readonly Site[]): Promise<void> => {
    let budget = pageBudget;
    for (const site of sites) {
      if (claimed.has(site.key)) continue;
      claimed.add(site.key);
      const source = new SiteCrawl(site, frontierOf(store, run, site.key, stale), {
        explores: crawl,
        // A firm's first site leaves its others a share.
        pageBudget: Math.ceil(budget / (sites.length - sites.indexOf(site))),
        delaySeconds: crawlDelaySeconds,
        siteSeconds,
        ownSites: sites.map(({ key }) => key),
        find,
        now: () => timeOf(options),
      });
      await runSource(
        store,
        run,
        source,
        { http, signal },
        {
          ledger,
          save: (_store, _run, records) =>
            records.map(({ record }) => (record ? savePage(store, record, "crawled") : "unchanged")),
          saveState: (_store, _run, change) => changeFrontier(store, run, site.key, change),
        },
      );
      budget -= source.pages.asked;
      visits.push({ judgement: judge(site.key), pagesGiven: source.pages.given, trouble: source.trouble });
    }
    reporter?.progress("Visiting firms", ++firmsDone, firms.length);
  };

  const client = {
    timeoutSeconds: TIMEOUT_SECONDS,
    ...options,
    signal,
    keepsCookies: true,
    refusesPrivateHosts: !options.allowPrivateHosts,
  };
  return withHttp(client, async (http) => {
    await pLimit(FIRMS_AT_ONCE).map(firms, (sites) =>
      crawlFirm(http, sites).catch((error) => failure.abort(error)),
    );
    signal.throwIfAborted();
    return visits;
  });
}
