/** Asks a search provider about each instrument: for its hit count, and for pages on the raters' sites to read. */
import type { HttpClient } from "../../connectors/http/client.ts";
import { HttpError } from "../../connectors/http/errors.ts";
import { documentsIn } from "../../connectors/store/documents/documents.ts";
import { addHitCount, hitCountsFor } from "../../connectors/store/labels/hit-counts.ts";
import { addLead, PROMISE } from "../../connectors/store/labels/pages.ts";
import type { Store } from "../../connectors/store/store.ts";
import {
  canAsk,
  PROVIDERS,
  type ProviderName,
  type Search,
  searchWith,
} from "../../connectors/web/search-providers.ts";
import { DEFAULT_TYPES, isDraft } from "../../transforms/records/identity.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { dayInUk } from "../../transforms/values/dates.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import { isInScope, queriesFor, type Variant } from "../../transforms/web/search-queries.ts";
import { pageAddress, siteKeysOf } from "../../transforms/web/sites.ts";
import { DEFAULT_MIN_AGE_MONTHS, tooYoung } from "../labels/positives.ts";
import { outsidePopulation } from "../learning/population.ts";
import { enterUnread } from "../runtime/ledger.ts";
import type { Harvest } from "./context.ts";

export interface SearchSettings {
  /** The provider. Keys come from `SIGLEG_BRAVE_KEY` and `SIGLEG_SERPAPI_KEY`. */
  search?: ProviderName;
  /** A SearXNG instance, or a stand-in for another provider. */
  searchUrl?: string;
  /** Default: `quoted`. */
  searchVariants?: Variant[];
  /** The period to ask about. Default: everything, newest first. */
  searchYears?: string;
  /** Requests to the provider in one run. Default: 100. */
  maxQueries?: number;
  /** Default: 1. */
  searchDelaySeconds?: number;
  minAgeMonths?: number;
  types?: string[];
}

export interface Question {
  id: string;
  variant: Variant;
  query: string;
}

export interface SearchCost {
  provider: ProviderName;
  /** Searches not yet answered, and the most requests that they could take. */
  searches: number;
  requests: number;
  /** The most that this run's budget lets it send. */
  requestsThisRun: number;
  /** For all of `requests`, at the provider's list price; null where that depends on a plan. */
  dollars: number | null;
  examples: string[];
}

const DEFAULT_MAX_QUERIES = 100;
const ENOUGH_RESULTS = 20;
const FAILURES_TO_STOP = 3;

/** Each is asked once, so instruments too young to have been written about wait their turn. */
export function openQuestions(
  store: Store,
  provider: ProviderName,
  sites: readonly string[],
  now: Date,
  settings: SearchSettings,
): Question[] {
  const {
    searchYears,
    searchVariants = ["quoted"],
    types = DEFAULT_TYPES,
    minAgeMonths = DEFAULT_MIN_AGE_MONTHS,
  } = settings;
  const exclusions = [
    ...outsidePopulation(
      store,
      LEGISLATION,
      types.filter((type) => !isDraft(type)),
    ),
    tooYoung(dayInUk(now.toISOString()), minAgeMonths),
  ];
  const documents = documentsIn(
    store,
    LEGISLATION,
    searchYears === undefined ? undefined : parsePeriod(searchYears),
  ).reverse();
  return documents.flatMap((document) => {
    const { id, facts } = document;
    if (!facts.title || exclusions.some(({ applies }) => applies(document))) return [];
    const asked = hitCountsFor(store, id).flatMap((count) =>
      count.provider === provider ? count.query : [],
    );
    const questions = searchVariants.flatMap((variant) =>
      queriesFor(facts.title ?? "", variant, sites).map((query) => ({ id, variant, query })),
    );
    return questions.filter(({ query }) => !asked.includes(query) && canAsk(provider, query));
  });
}

export function costOf(
  provider: ProviderName,
  questions: readonly Question[],
  { maxQueries = DEFAULT_MAX_QUERIES }: SearchSettings,
): SearchCost {
  const { maxPages, dollarsPerThousand } = PROVIDERS[provider];
  const requests = questions.length * maxPages;
  return {
    provider,
    searches: questions.length,
    requests,
    requestsThisRun: Math.min(requests, maxQueries),
    dollars: dollarsPerThousand === undefined ? null : (requests * dollarsPerThousand) / 1000,
    examples: questions.slice(0, 3).map(({ query }) => query),
  };
}

/** Returns how many searches were answered. */
export async function searchWeb(
  harvest: Harvest,
  http: HttpClient,
  provider: ProviderName,
  settings: SearchSettings,
): Promise<number> {
  const { store, run, ledger, sites } = harvest;
  const { searchUrl, searchDelaySeconds = 1, maxQueries = DEFAULT_MAX_QUERIES } = settings;
  const search = searchWith(http, provider, searchUrl, searchDelaySeconds);
  const { maxPages } = PROVIDERS[provider];
  const questions = openQuestions(store, provider, [...sites.keys()], harvest.now(), settings);
  let answered = 0;
  let failuresInARow = 0;
  for (const question of questions) {
    if (http.requests + maxPages > maxQueries) break;
    harvest.reporter?.progress("Searching", answered, Math.min(questions.length, maxQueries));
    try {
      const { urls, total } = await ask(search, question, maxPages);
      const hits = {
        hits: total ?? Math.min(urls.length, ENOUGH_RESULTS),
        isLowerBound: total === undefined,
      };
      store.transaction(() => {
        addHitCount(store, run, question.id, {
          provider,
          ...question,
          ...hits,
          date: dayInUk(harvest.now().toISOString()),
        });
        for (const href of urls) {
          const site = siteKeysOf(new URL(href)).find((key) => sites.has(key));
          if (site) addLead(store, site, { href, kind: "page" }, 0, PROMISE.searchHit);
        }
      });
      answered++;
      failuresInARow = 0;
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      enterUnread(store, run, ledger, {
        status: "failed",
        source: `the search for ${question.id}`,
        reason: error.message,
      });
      if (!error.isLocal || ++failuresInARow === FAILURES_TO_STOP) break;
    }
  }
  return answered;
}

async function ask(
  search: Search,
  { query, variant }: Question,
  maxPages: number,
): Promise<{ urls: string[]; total?: number }> {
  let urls: string[] = [];
  for (let page = 0; page < maxPages && urls.length < ENOUGH_RESULTS; page++) {
    const results = await search(query, page);
    const inScope = results.urls
      .flatMap((href) => pageAddress(href, href) ?? [])
      .filter((url) => isInScope(url, variant));
    urls = distinct([...urls, ...inScope.map(({ href }) => href)]);
    // A result out of scope shows that the provider ignored `site:`, and then its total counts gov.uk too.
    if (page === 0 && results.total !== undefined && inScope.length === results.urls.length)
      return { urls, total: results.total };
    if (!results.hasMore) break;
  }
  return { urls };
}
