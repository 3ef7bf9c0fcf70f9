/** A search provider as a source of hit counts, and of pages to read. */
import { distinct } from "../../transforms/values/collections.ts";
import { isInScope, type Variant } from "../../transforms/web/search-queries.ts";
import { pageAddress } from "../../transforms/web/sites.ts";
import { HttpError } from "../http/errors.ts";
import type { Batch, Source, WebIo } from "../source.ts";
import { PROVIDERS, type ProviderName, type Search, searchWith } from "./search-providers.ts";

export interface Question {
  id: string;
  variant: Variant;
  query: string;
}

export interface Answer extends Question {
  /** Pages that may cite the instrument. */
  urls: string[];
  count: { hits: number; isLowerBound: boolean } | { unknown: string };
}

export interface SearchRun {
  provider: ProviderName;
  address?: string;
  delaySeconds: number;
  maxRequests: number;
  questions: readonly Question[];
}

const ENOUGH_RESULTS = 20;
const FAILURES_TO_STOP = 3;

/** The state that it yields is a question whose request failed. */
export function searchSource({
  provider,
  address,
  delaySeconds,
  maxRequests,
  questions,
}: SearchRun): Source<Answer, Question> {
  const { maxPages } = PROVIDERS[provider];
  return {
    name: `search ${provider}`,
    async *read(_: unknown, { http }: WebIo): AsyncGenerator<Batch<Answer, Question>> {
      const search = searchWith(http, provider, address, delaySeconds);
      let failuresInARow = 0;
      for (const question of questions) {
        if (http.requests + maxPages > maxRequests) return;
        const source = `the search for ${question.id}`;
        const answer = await ask(search, question, maxPages).catch((error: unknown) => {
          if (error instanceof HttpError) return error;
          throw error;
        });
        if (answer instanceof HttpError) {
          yield {
            readings: [{ status: "failed", source, reason: answer.message }],
            state: answer.isLocal ? question : undefined,
          };
          if (!answer.isLocal || ++failuresInARow === FAILURES_TO_STOP) return;
        } else {
          yield { readings: [{ status: "read", source, record: answer }] };
          failuresInARow = 0;
        }
      }
    },
  };
}

async function ask(search: Search, question: Question, maxPages: number): Promise<Answer> {
  let urls: string[] = [];
  for (let page = 0; page < maxPages && urls.length < ENOUGH_RESULTS; page++) {
    const results = await search(question.query, page);
    // What the first page showed is still a lower bound.
    if (results.doubt && page > 0) break;
    const inScope = results.urls
      .flatMap((href) => pageAddress(href, href) ?? [])
      .filter((url) => isInScope(url, question.variant));
    urls = distinct([...urls, ...inScope.map(({ href }) => href)]);
    if (results.doubt) return { ...question, urls, count: { unknown: results.doubt } };
    // A result out of scope shows that the provider ignored `site:`, and then its total counts gov.uk too.
    if (page === 0 && results.total !== undefined && inScope.length === results.urls.length)
      return { ...question, urls, count: { hits: results.total, isLowerBound: false } };
    if (!results.hasMore) break;
  }
  return { ...question, urls, count: { hits: Math.min(urls.length, ENOUGH_RESULTS), isLowerBound: true } };
}
