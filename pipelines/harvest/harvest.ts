import pLimit from "p-limit";
import { type HttpOptions, withHttp } from "../../connectors/http/client.ts";
import { DEFAULT_LABEL_SET } from "../../connectors/store/labels/labels.ts";
import { setMilestone } from "../../connectors/store/milestones.ts";
import type { Store } from "../../connectors/store/store.ts";
import { emptyLedger, type Ledger } from "../../transforms/records/ledger.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { dayInUk } from "../../transforms/values/dates.ts";
import { codeOf, messageOf, UsageError } from "../../transforms/values/errors.ts";
import type { Site } from "../../transforms/web/sites.ts";
import { type FinderOptions, loadFinder } from "../citations/finder.ts";
import { HARVESTED, type LabelOptions, loadPositives } from "../labels/positives.ts";
import { loadFirms, pinRaterWindow, type RatedFirm } from "../labels/raters.ts";
import { type JobOptions, reading, timeOf, writing } from "../runtime/job.ts";
import type { Harvest } from "./context.ts";
import { crawlSite } from "./crawl.ts";
import { recordEvidence, renewExtracts } from "./evidence.ts";
import { readSavedPages } from "./saved.ts";
import { costOf, openQuestions, type SearchCost, type SearchSettings, searchWeb } from "./search.ts";

export interface HarvestOptions extends JobOptions, HttpOptions, LabelOptions, FinderOptions, SearchSettings {
  /** Crawl the raters' sites. Default for `harvest`: only if no other harvester is set up. */
  crawl?: boolean;
  /** Pages to ask each firm for in one run. Default: 100. */
  pageBudget?: number;
  /** The least rest between requests to one host. Default: 1. */
  crawlDelaySeconds?: number;
  /** The longest to spend on one site in one run. Default: 600. */
  siteSeconds?: number;
  allowPrivateHosts?: boolean;
  /** Folders with one folder for each rater, or WARC files. */
  savedPages?: string[];
}

/** The ledger counts pages, and failed searches. */
export interface HarvestResult extends Ledger {
  sites: number;
  searches: number;
  /** New rows of evidence. */
  citations: number;
  positives: number;
  warnings: string[];
}

const FIRMS_AT_ONCE = 32;
const CRAWL_TIMEOUT_SECONDS = 20;

/** Collects citations from saved pages, a search provider and the raters' sites. */
export function harvest(options: HarvestOptions = {}): Promise<HarvestResult> {
  const crawl = options.crawl ?? !(options.search || options.savedPages?.length);
  return writing(options, { command: "harvest", existing: true }, (store, run) =>
    harvestInto(store, run, { ...options, crawl }),
  );
}

/** What the searches still to be made would cost. It sends and changes nothing. */
export function searchCost(options: HarvestOptions): Promise<SearchCost> {
  return reading(options, (store) => {
    if (!options.search) throw new UsageError("A dry run prices searches, so name a provider with --search.");
    const sites = [...sitesOf(loadFirms(store, options)).keys()];
    return costOf(
      options.search,
      openQuestions(store, options.search, sites, timeOf(options), options),
      options,
    );
  });
}

export async function harvestInto(
  store: Store,
  run: number,
  options: HarvestOptions,
): Promise<HarvestResult> {
  const { crawl = false, search, savedPages = [], labels = DEFAULT_LABEL_SET, reporter } = options;
  const firms = loadFirms(store, options);
  const sites = sitesOf(firms);
  if (crawl && sites.size === 0) {
    throw new Error(
      firms.length === 0
        ? 'There are no firms to crawl. Add some with "sigleg firms import FILE".'
        : 'No rater has a website. See "sigleg firms list"; change --rater-years, or admit every firm with --all-firms.',
    );
  }
  const job: Harvest = {
    store,
    run,
    find: await loadFinder(store, options),
    sites,
    ledger: emptyLedger(),
    warnings: [],
    touched: new Set(),
    now: () => timeOf(options),
    reporter,
  };
  const window = pinRaterWindow(store, run, firms);
  if (window && !options.raterYears && !options.allFirms) {
    const editions = Object.entries(window).map(([source, years]) => `${source} ${years.join(", ")}`);
    reporter?.note(
      `Raters are the firms listed in all of ${editions.join(", or all of ")}. Later editions will not change that; raterYears does.`,
    );
  }

  await renewExtracts(job, options);
  for (const path of savedPages) await readSavedPages(job, path);
  const searches = search ? await withHttp(options, (http) => searchWeb(job, http, search, options)) : 0;
  const dead = crawl || search ? await visitSites(job, firms, options) : 0;

  let citations = 0;
  for (const site of [...job.touched].sort()) citations += recordEvidence(job, site, labels);
  if (crawl && dead === sites.size && dead > 1)
    throw new Error(`None of the ${dead} sites could be reached. The first: ${job.warnings.sort()[0]}`);
  setMilestone(store, run, HARVESTED, dayInUk(job.now().toISOString()));
  const positives = loadPositives(store, LEGISLATION, options).ids.size;
  return {
    ...job.ledger,
    sites: crawl ? sites.size : 0,
    searches,
    citations,
    positives,
    warnings: job.warnings.sort(),
  };
}

function sitesOf(firms: readonly RatedFirm[]): Map<string, Site> {
  return new Map(
    firms.flatMap(({ rater, sites }) => (rater ? sites.map((site): [string, Site] => [site.key, site]) : [])),
  );
}

/** Many firms at once, so that a slow site holds up no other. Returns how many sites were dead. */
function visitSites(job: Harvest, firms: readonly RatedFirm[], options: HarvestOptions): Promise<number> {
  const {
    crawl = false,
    pageBudget = 100,
    crawlDelaySeconds = 1,
    siteSeconds = 600,
    allowPrivateHosts = false,
  } = options;
  const raters = firms.filter(({ rater }) => rater);
  const claimed = new Set<string>();
  let dead = 0;
  let done = 0;
  return withHttp(
    { timeoutSeconds: CRAWL_TIMEOUT_SECONDS, ...options, refusesPrivateHosts: !allowPrivateHosts },
    async (http) => {
      const visitFirm = async ({ sites }: RatedFirm): Promise<void> => {
        const settings = {
          explores: crawl,
          pageBudget,
          delaySeconds: crawlDelaySeconds,
          siteSeconds,
          ownSites: sites.map(({ key }) => key),
        };
        for (const site of sites) {
          if (claimed.has(site.key)) continue;
          claimed.add(site.key);
          job.touched.add(site.key);
          try {
            settings.pageBudget -= await crawlSite(job, http, site, settings);
          } catch (error) {
            if (codeOf(error)?.startsWith("SQLITE_")) throw error;
            dead++;
            job.warnings.push(`${site.key}: ${messageOf(error)}`);
          }
        }
        job.reporter?.progress("Visiting firms", ++done, raters.length);
      };
      await pLimit(FIRMS_AT_ONCE).map(raters, visitFirm);
      return dead;
    },
  );
}
