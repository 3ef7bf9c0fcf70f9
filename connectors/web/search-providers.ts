/** Brave, SerpApi and SearXNG behind one interface. */

import * as v from "valibot";
import { UsageError } from "../../transforms/values/errors.ts";
import { maxBytesOf, requireJsonDepth } from "../../transforms/values/limits.ts";
import type { HttpClient } from "../http/client.ts";
import { HttpError } from "../http/errors.ts";

export type ProviderName = "brave" | "serpapi" | "searxng";

interface Results {
  urls: string[];
  /** The provider's own count of all hits, where it gives one. */
  total?: number;
  hasMore: boolean;
  /** Why these results do not answer the query that was asked, if they do not. */
  doubt?: string;
}

/** One page of results, counted from 0. It throws where the request fails, and never says zero for that. */
export type Search = (query: string, page: number) => Promise<Results>;

interface Provider {
  address?: string;
  keyVariable?: string;
  /** The most pages that one search may need to count 20 results. */
  maxPages: number;
  dollarsPerThousand?: number;
  request(
    query: string,
    page: number,
    key: string,
  ): { path: string; parameters: Record<string, string>; headers?: Record<string, string> };
  /** A string is the error that the provider reported. */
  read(answer: unknown): Results | string;
}

const BraveAnswer = v.object({
  query: v.object({
    altered: v.nullish(v.string()),
    more_results_available: v.nullish(v.boolean()),
    search_operators: v.nullish(v.object({ applied: v.nullish(v.boolean()) })),
  }),
  web: v.nullish(v.object({ results: v.array(v.object({ url: v.string() })) })),
});
const SerpApiAnswer = v.object({
  error: v.optional(v.string()),
  search_information: v.optional(
    v.object({
      total_results: v.optional(v.number()),
      organic_results_state: v.optional(v.string()),
      showing_results_for: v.optional(v.string()),
    }),
  ),
  organic_results: v.optional(v.array(v.object({ link: v.string() }))),
  serpapi_pagination: v.optional(v.object({ next: v.optional(v.string()) })),
});
const SearxngAnswer = v.object({
  results: v.array(v.object({ url: v.string() })),
  unresponsive_engines: v.optional(v.array(v.array(v.string())), []),
});

export const PROVIDERS: Readonly<Record<ProviderName, Provider>> = {
  brave: {
    address: "https://api.search.brave.com",
    keyVariable: "SIGLEG_BRAVE_KEY",
    maxPages: 1,
    dollarsPerThousand: 5,
    request: (q, page, key) => ({
      path: "res/v1/web/search",
      parameters: {
        q,
        count: "20",
        offset: `${page}`,
        country: "GB",
        spellcheck: "false",
        text_decorations: "false",
      },
      headers: { "x-subscription-token": key },
    }),
    read(answer: unknown): Results | string {
      const { query, web } = v.parse(BraveAnswer, answer);
      const isAltered = query.altered || query.search_operators?.applied === false;
      return {
        urls: (web?.results ?? []).map(({ url }) => url),
        hasMore: query.more_results_available ?? false,
        doubt: isAltered
          ? "Brave changed the query, or dropped its quotation marks and operators"
          : undefined,
      };
    },
  },
  serpapi: {
    address: "https://serpapi.com",
    keyVariable: "SIGLEG_SERPAPI_KEY",
    maxPages: 2,
    request: (q, page, key) => ({
      path: "search",
      parameters: {
        engine: "google",
        q,
        gl: "uk",
        hl: "en",
        google_domain: "google.co.uk",
        // No results for a corrected spelling.
        nfpr: "1",
        start: `${10 * page}`,
        api_key: key,
      },
    }),
    read(answer: unknown): Results | string {
      const {
        error,
        search_information: about,
        organic_results: results,
        serpapi_pagination: paging,
      } = v.parse(SerpApiAnswer, answer);
      // Google shows results for other words when it has none for these.
      if (/empty/i.test(about?.organic_results_state ?? "")) return { urls: [], total: 0, hasMore: false };
      if (error || !results) return "the provider reported an error or gave no results field";
      const isCorrected =
        /fixed spelling/i.test(about?.organic_results_state ?? "") || about?.showing_results_for;
      const hasMore = paging?.next !== undefined;
      const atLeast = results.length + Number(hasMore);
      return {
        urls: results.map(({ link }) => link),
        total: (about?.total_results ?? 0) >= atLeast ? about?.total_results : undefined,
        hasMore,
        doubt: isCorrected ? "Google answered for a corrected spelling" : undefined,
      };
    },
  },
  searxng: {
    maxPages: 2,
    request: (q, page) => ({
      path: "search",
      parameters: { q, format: "json", language: "en-GB", pageno: `${page + 1}` },
    }),
    read(answer: unknown): Results | string {
      const { results, unresponsive_engines: failed } = v.parse(SearxngAnswer, answer);
      const engines = failed.map((engine) => engine.join(": ")).join("; ");
      return {
        urls: results.map(({ url }) => url),
        hasMore: results.length > 0,
        doubt:
          results.length === 0 && engines
            ? `there were no results, and engines failed (${engines})`
            : undefined,
      };
    },
  },
};

const BRAVE_LIMITS = { characters: 400, words: 50 } as const;
const ADVICE: Readonly<Record<number, string>> = {
  401: "the key was refused",
  402: "the plan is used up",
  403: "access was refused; a SearXNG instance must list json under search.formats",
  422: "the key or the query was refused",
  429: "the rate limit or the plan is used up; a SearXNG instance must have its limiter off, or you on its pass list",
};

export function canAsk(name: ProviderName, query: string): boolean {
  return (
    name !== "brave" ||
    (query.length <= BRAVE_LIMITS.characters && query.split(" ").length <= BRAVE_LIMITS.words)
  );
}

export function searchWith(
  http: HttpClient,
  name: ProviderName,
  address: string | undefined,
  delaySeconds: number,
): Search {
  const { keyVariable, request, read, ...provider } = PROVIDERS[name];
  const base = address ?? provider.address;
  if (!base || !URL.canParse(base))
    throw new UsageError(`Give the address of your ${name} instance with --search-url.`);
  const key = keyVariable ? process.env[keyVariable] : "";
  if (key === undefined || (keyVariable && !key))
    throw new UsageError(`Set ${keyVariable} to your key for ${name}.`);
  return async (query, page) => {
    const { path, parameters, headers } = request(query, page, key);
    const url = new URL(`${path}?${new URLSearchParams(parameters)}`, base.replace(/\/?$/, "/"));
    const { status, body } = await http.get(url, {
      isApi: true,
      maxBytes: maxBytesOf("a page of search results"),
      minDelaySeconds: delaySeconds,
      headers: { accept: "application/json", ...headers },
    });
    const unknown = (problem: string): HttpError =>
      new HttpError(new URL(url.pathname, url), problem, { isLocal: status === 422 || !(status in ADVICE) });
    if (status !== 200) throw unknown(`${ADVICE[status] ?? "the search failed"} (HTTP ${status})`);
    let results: Results | string;
    try {
      requireJsonDepth(body.toString());
      results = read(JSON.parse(body.toString()));
    } catch {
      results = "the answer is not search results";
    }
    if (typeof results === "string") throw unknown(results);
    return results;
  };
}
