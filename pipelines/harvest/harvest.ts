import { stopIfAborted } from "../../connectors/signals.ts";
import { DEFAULT_LABEL_SET } from "../../connectors/store/labels/labels.ts";
import { setMilestone } from "../../connectors/store/milestones.ts";
import type { Store } from "../../connectors/store/store.ts";
import { countFailure, emptyLedger, type Ledger } from "../../transforms/records/ledger.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { grouped } from "../../transforms/text/text.ts";
import { dayInUk } from "../../transforms/values/dates.ts";
import { SiglegError, UsageError } from "../../transforms/values/errors.ts";
import { type FinderOptions, loadFinder } from "../citations/finder.ts";
import { HARVESTED, type LabelOptions, loadPositives } from "../labels/positives.ts";
import { loadFirms, pinRaterWindow, type RatedFirm } from "../labels/raters.ts";
import { reading, timeOf, writing } from "../runtime/job.ts";
import type { CrawlOptions } from "./crawl.ts";
import { judgeAgainIfStale, judgeInto } from "./evidence.ts";
import { type FirmReport, firmReports } from "./firm-reports.ts";
import { readSavedPages, type SavedPageOptions } from "./saved.ts";
import type { SearchCost, SearchSettings } from "./search.ts";

export interface HarvestOptions
  extends CrawlOptions,
    SavedPageOptions,
    SearchSettings,
    LabelOptions,
    FinderOptions {}

/** The ledger counts pages, and failed searches. */
export interface HarvestResult extends Ledger {
  sites: number;
  /** Those that gave a count. */
  searches: number;
  /** New rows of evidence. */
  citations: number;
  /** Rows of evidence that proved not to be commentary. */
  withdrawn: number;
  positives: number;
  firms: FirmReport[];
  warnings: string[];
}

/** Collects citations from saved pages, a search provider and the raters' sites. */
export function harvest(options: HarvestOptions = {}): Promise<HarvestResult> {
  const crawl = options.crawl ?? !(options.search || options.savedPages?.length);
  return writing(options, { command: "harvest", existing: true }, (store, run) =>
    harvestInto(store, run, { ...options, crawl }),
  );
}

/** What the searches still to be made would cost. It sends and changes nothing. */
export async function searchCost(options: HarvestOptions): Promise<SearchCost> {
  const { costOf, openQuestions } = await import("./search.ts");
  return reading(options, (store) => {
    if (!options.search) throw new UsageError("A dry run prices searches, so name a provider with --search.");
    const sites = [...siteKeysOfRaters(loadFirms(store, options))];
    return costOf(
      options.search,
      openQuestions(store, options.search, sites, timeOf(options), options),
      options,
    );
  });
}

async function harvestInto(store: Store, run: number, options: HarvestOptions): Promise<HarvestResult> {
  const { crawl = false, search, labels = DEFAULT_LABEL_SET, signal } = options;
  const firms = loadFirms(store, options);
  const raters = firms.filter(({ rater }) => rater);
  const sites = siteKeysOfRaters(firms);
  if (crawl && sites.size === 0) throw nothingToCrawl(firms);
  const find = await loadFinder(store, options);
  pinWindow(store, run, firms, options);

  const ledger = emptyLedger();
  const judge = judgeInto(store, run, labels, find);
  const judgements = await judgeAgainIfStale(store, run, labels, find, options);
  for (const rater of await readSavedPages(store, run, { sites, find, ledger }, options)) {
    judgements.push(judge(rater));
    await stopIfAborted(signal);
  }
  // The HTTP client is slow to load, and saved pages do without it.
  const searched =
    search && (await (await import("./search.ts")).searchWeb(store, run, search, sites, options));
  for (const failure of searched?.failures ?? []) countFailure(ledger, failure);
  const toVisit = crawl || search ? raters.map((firm) => firm.sites) : [];
  const visits =
    toVisit.length > 0
      ? await (await import("./crawl.ts")).crawlFirms(store, run, toVisit, { find, judge, ledger }, options)
      : [];
  judgements.push(...visits.flatMap(({ judgement }) => (crawl || judgement.pagesRead > 0 ? judgement : [])));

  const warnings = visits
    .flatMap(({ judgement, trouble }) => (trouble ? `${judgement.site}: ${trouble}` : []))
    .sort();
  if (crawl && warnings.length > 0 && visits.every(({ pagesGiven }) => pagesGiven === 0)) {
    const opening =
      visits.length === 1
        ? "The only site gave no page."
        : `None of the ${visits.length} sites gave a page. The first:`;
    throw new SiglegError("NETWORK", `${opening} ${warnings[0]}`);
  }
  if (searched && searched.counted > 0 && searched.doubts.length > 0)
    warnings.push(
      `No count was stored for ${grouped(searched.doubts.length)} of the searches, which will be asked again. The first: ${searched.doubts[0]}.`,
    );
  if (crawl || search || options.savedPages?.length)
    setMilestone(store, run, HARVESTED, dayInUk(timeOf(options).toISOString()));
  return {
    ...ledger,
    sites: crawl ? sites.size : 0,
    searches: searched?.counted ?? 0,
    citations: judgements.reduce((sum, { added }) => sum + added, 0),
    withdrawn: judgements.reduce((sum, { withdrawn }) => sum + withdrawn, 0),
    positives: loadPositives(store, LEGISLATION, options).ids.size,
    firms: firmReports(store, firms, crawl ? raters : [], judgements, crawl ? visits : []),
    warnings,
  };
}

function siteKeysOfRaters(firms: readonly RatedFirm[]): Set<string> {
  return new Set(firms.flatMap(({ rater, sites }) => (rater ? sites.map(({ key }) => key) : [])));
}

function nothingToCrawl(firms: readonly RatedFirm[]): SiglegError {
  return new SiglegError(
    "TOO_LITTLE_DATA",
    firms.length === 0
      ? 'There are no firms to crawl. Add some with "sigleg firms import FILE".'
      : 'No rater has a website. See "sigleg firms list"; change --rater-years, or admit every firm with --all-firms.',
  );
}

function pinWindow(
  store: Store,
  run: number,
  firms: readonly RatedFirm[],
  { raterYears, allFirms, reporter }: HarvestOptions,
): void {
  const window = pinRaterWindow(store, run, firms);
  if (!window || raterYears || allFirms) return;
  const editions = Object.entries(window).map(([source, years]) => `${source} ${years.join(", ")}`);
  reporter?.note(
    `Raters are the firms listed in all of ${editions.join(", or all of ")}. Later editions will not change that; raterYears does.`,
  );
}
