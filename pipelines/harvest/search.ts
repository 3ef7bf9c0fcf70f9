/** Asks a search provider about each instrument: for its hit count, and for pages on the raters' sites to read. */
import { type HttpOptions, withHttp } from "../../connectors/http/client.ts";
import { documentsIn } from "../../connectors/store/documents/documents.ts";
import { addHitCount, hitCountsFor } from "../../connectors/store/labels/hit-counts.ts";
import { addDiscovery } from "../../connectors/store/labels/pages.ts";
import { searchRetries, setSearchRetry } from "../../connectors/store/labels/pages-searches.ts";
import type { Store } from "../../connectors/store/store.ts";
import { type Answer, type Question, searchSource } from "../../connectors/web/search.ts";
import { canAsk, PROVIDERS, type ProviderName } from "../../connectors/web/search-providers.ts";
import { DEFAULT_TYPES, isDraft } from "../../transforms/records/identity.ts";
import type { Change, Failure } from "../../transforms/records/ledger.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { addDays, dayInUk } from "../../transforms/values/dates.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import { PRIORITY } from "../../transforms/web/crawl-queue.ts";
import { discovery } from "../../transforms/web/leads.ts";
import { queriesFor, type Variant } from "../../transforms/web/search-queries.ts";
import { siteKeysOf } from "../../transforms/web/sites.ts";
import { DEFAULT_MIN_AGE_MONTHS, tooYoung } from "../labels/positives.ts";
import { outsidePopulation } from "../learning/population.ts";
import { type JobOptions, timeOf } from "../runtime/job.ts";
import { runSource } from "../runtime/run-source.ts";
import type { SearchAddress } from "./search-address.ts";

export interface SearchSettings extends SearchAddress {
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

export interface SearchOutcome {
  counted: number;
  /** Why each of the other answers gave no count. */
  doubts: string[];
  failures: Failure[];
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
/** After a second answer with no count, since asking costs money and a suspension may last 15 days. */
const DAYS_BEFORE_ASKING_AGAIN = 30;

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
  const today = dayInUk(now.toISOString());
  const exclusions = [
    ...outsidePopulation(
      store,
      LEGISLATION,
      types.filter((type) => !isDraft(type)),
    ),
    tooYoung(today, minAgeMonths),
  ];
  const documents = documentsIn(
    store,
    LEGISLATION,
    searchYears === undefined ? undefined : parsePeriod(searchYears),
  ).reverse();
  const open = documents.flatMap((document) => {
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
  const retries = searchRetries(store, provider);
  const attempts = ({ query }: Question): number => retries.get(query)?.attempts ?? 0;
  return open
    .filter(({ query }) => (retries.get(query)?.due ?? today) <= today)
    .sort((a, b) => attempts(a) - attempts(b));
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

/** `sites` are the keys of the raters' sites. */
export async function searchWeb(
  store: Store,
  run: number,
  provider: ProviderName,
  sites: ReadonlySet<string>,
  options: SearchSettings & JobOptions & HttpOptions,
): Promise<SearchOutcome> {
  const {
    searchUrl: address,
    searchDelaySeconds: delaySeconds = 1,
    maxQueries: maxRequests = DEFAULT_MAX_QUERIES,
  } = options;
  const today = dayInUk(timeOf(options).toISOString());
  const questions = openQuestions(store, provider, [...sites], timeOf(options), options);
  const { maxPages } = PROVIDERS[provider];
  if (maxRequests > 0 && maxRequests < maxPages)
    options.reporter?.note(
      `One search may take ${maxPages} requests, so none was made. Raise --max-queries.`,
    );
  const retries = searchRetries(store, provider);
  const doubts: string[] = [];
  const putOff = ({ query }: Question, days: number): void => {
    const attempts = (retries.get(query)?.attempts ?? 0) + 1;
    setSearchRetry(store, provider, query, { attempts, due: addDays(today, attempts > 1 ? days : 0) });
  };
  const saveAnswer = ({ urls, count, ...question }: Answer): Change => {
    for (const url of urls) {
      const site = siteKeysOf(new URL(url)).find((key) => sites.has(key));
      if (site) addDiscovery(store, site, discovery(url, "page", PRIORITY.searchHit));
    }
    if ("hits" in count) {
      addHitCount(store, run, question.id, { provider, ...question, ...count, date: today });
      return "added";
    }
    putOff(question, DAYS_BEFORE_ASKING_AGAIN);
    doubts.push(count.unknown);
    return "unchanged";
  };
  const source = searchSource({ provider, address, delaySeconds, maxRequests, questions });
  const { added, failures } = await withHttp(options, (http) =>
    runSource(
      store,
      run,
      source,
      { http, signal: options.signal },
      {
        save: (_store, _run, records) => records.map(({ record }) => saveAnswer(record)),
        saveState: (_store, _run, failed) => putOff(failed, 0),
        onCommit: ({ read }) =>
          options.reporter?.progress("Searching", read, Math.min(questions.length, maxRequests)),
      },
    ),
  );
  // A provider that can count nothing is out of order, and a scheduled job should say so.
  if (added === 0 && doubts.length > 0)
    failures.push({ source: provider, reason: `no search gave a count: ${doubts[0]}` });
  return { counted: added, doubts, failures };
}
