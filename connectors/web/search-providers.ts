/** Brave, SerpApi and SearXNG behind one interface. */

import { z } from "zod";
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

const BraveAnswer = z.object({
  query: z.object({
    altered: z.string().nullish(),
    more_results_available: z.boolean().nullish(),
    search_operators: z.object({ applied: z.boolean().nullish() }).nullish(),
  }),
  web: z.object({ results: z.array(z.object({ url: z.string() })) }).nullish(),
});
const SerpApiAnswer = z.object({
  error: z.string().optional(),
  search_information: z
    .object({
      total_results: z.number().optional(),
      organic_results_state: z.string().optional(),
      showing_results_for: z.string().optional(),
    })
    .optional(),
  organic_results: z.array(z.object({ link: z.string() })).optional(),
  serpapi_pagination: z.object({ next: z.string().optional() }).optional(),
});
const SearxngAnswer = z.object({
  results: z.array(z.object({ url: z.string() })),
  unresponsive_engines: z.array(z.array(z.string())).default([]),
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
      const { query, web } = BraveAnswer.parse(answer);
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
      } = SerpApiAnswer.parse(answer);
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
      const { results, unresponsive_engines: failed } = SearxngAnswer.parse(answer);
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
