/** A site's rules for crawlers, as RFC 9309 reads them. */
import robotsParser from "robots-parser";
import { HttpError } from "./errors.ts";
import type { HttpResponse } from "./messages.ts";
import { PRODUCT } from "./transport.ts";

export interface Robots {
  forbids(url: URL): boolean;
  sitemaps: string[];
  delaySeconds: number;
}

interface ParsedRobots {
  isDisallowed(url: string, agent: string): boolean | undefined;
  getSitemaps(): string[];
  getCrawlDelay(agent: string): number | undefined;
}

// The package's types describe its one function as a default export, which it is not.
const parseRobots = robotsParser as unknown as (url: string, text: string) => ParsedRobots;

/**
 * A missing file allows everything, and a failing one allows nothing. The rules are those of `url`,
 * even where a redirect fetched them from another host.
 */
export function robotsIn(url: URL, { status, body }: HttpResponse): Robots {
  if (status >= 500 || status === 429) throw new HttpError(url, `the site is unavailable (HTTP ${status})`);
  const rules = parseRobots(url.href, status === 200 ? body.toString() : "");
  return {
    forbids: ({ href }: URL): boolean => rules.isDisallowed(href, PRODUCT) === true,
    sitemaps: rules.getSitemaps(),
    delaySeconds: rules.getCrawlDelay(PRODUCT) ?? 0,
  };
}
