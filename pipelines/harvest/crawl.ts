/** Crawls one rater's site, within its budgets. The pages still to read stay in the store for the next run. */
import type { HttpClient, RequestOptions } from "../../connectors/http/client.ts";
import {
  addLead,
  countPages,
  markTried,
  markVisited,
  nextPage,
  PROMISE,
} from "../../connectors/store/labels/pages.ts";
import { compareText } from "../../transforms/text/text.ts";
import { DAY_MS } from "../../transforms/values/dates.ts";
import { type Lead, wordpressSearch } from "../../transforms/web/site-indexes.ts";
import { pageAddress, type Site, siteKeysOf } from "../../transforms/web/sites.ts";
import { count, enterUnread } from "../runtime/ledger.ts";
import type { Harvest } from "./context.ts";
import { visit } from "./visit.ts";

export interface CrawlSettings {
  /** False reads only the pages that a search has found. */
  explores: boolean;
  pageBudget: number;
  delaySeconds: number;
  siteSeconds: number;
  /** All of the firm's sites. A link or redirect elsewhere is not followed. */
  ownSites: readonly string[];
}

const INDEX_BUDGET = 30;
const MAX_PAGES_KNOWN = 20_000;
const REVISIT_DAYS = 90;
const ERRORS_TO_GIVE_UP = 3;
const NOT_A_PAGE = /\.(?:png|jpe?g|gif|svg|webp|ico|css|js|zip|mp[34]|mov|woff2?|ics|vcf|xlsx?|pptx?|doc)$/i;
const LIKELY = /news|insight|blog|article|publication|briefing|update|knowledge|regulation/i;
const HUB = /[/-](?:news|insights|blog|articles|publications|briefings|updates|knowledge)(?:\/|\.\w+)?$/i;
const FAILED_FOR_NOW = "a page that failed, and will be tried again";
const NOT_READ = "a page that is gone, forbidden or unreadable";
const OFF_SITE = "it leads off the firm's own sites";

/** Returns how many pages it asked for. It throws when the site is dead, with all that was read kept. */
export async function crawlSite(
  harvest: Harvest,
  http: HttpClient,
  site: Site,
  settings: CrawlSettings,
): Promise<number> {
  const { store, run, ledger } = harvest;
  const isOwn = (url: URL): boolean => siteKeysOf(url).some((key) => settings.ownSites.includes(key));
  const request: RequestOptions = {
    minDelaySeconds: settings.delaySeconds,
    forbids: (url) => (isOwn(url) ? undefined : OFF_SITE),
  };
  const follow = (leads: readonly Lead[], base: string, depth: number): void => {
    const hasRoom = countPages(store, site.key) < MAX_PAGES_KNOWN;
    const newestFirst = leads.toSorted((a, b) => compareText(b.changed ?? "", a.changed ?? ""));
    for (const lead of newestFirst.slice(
      0,
      hasRoom ? MAX_PAGES_KNOWN : depth === 0 ? settings.pageBudget : 0,
    )) {
      const url = pageAddress(lead.href, base);
      if (!url || !isOwn(url) || NOT_A_PAGE.test(url.pathname)) continue;
      addLead(store, site.key, { ...lead, href: url.href }, depth, promiseOf(url));
    }
  };
  if (settings.explores) {
    const seeds = await seedsOf(http, site, request);
    store.transaction(() => follow(seeds, site.home, 0));
  }

  const deadline = performance.now() + settings.siteSeconds * 1000;
  const stale = new Date(harvest.now().getTime() - REVISIT_DAYS * DAY_MS).toISOString();
  const asked = { pages: 0, indexes: 0 };
  const errors: string[] = [];
  while (asked.pages < settings.pageBudget && performance.now() < deadline) {
    const scope = {
      indexes: Number(asked.indexes < INDEX_BUDGET),
      minPromise: settings.explores ? PROMISE.any : PROMISE.searchHit,
    };
    const page = nextPage(store, { site: site.key, home: site.home, run, stale, ...scope });
    if (!page) break;
    asked[page.kind === "page" ? "pages" : "indexes"]++;
    const outcome = await visit(harvest, http, site, page, request);
    store.transaction(() => {
      if (outcome.error) markTried(store, run, site.key, page.url);
      const change = outcome.error
        ? undefined
        : markVisited(store, run, site.key, page.url, harvest.now().toISOString(), outcome.visit);
      if (settings.explores)
        for (const [leads, depth] of outcome.found ?? []) follow(leads, outcome.base ?? page.url, depth);
      if (page.kind !== "page") return;
      if (change && outcome.visit) count(ledger, change);
      else
        enterUnread(store, run, ledger, {
          status: "skipped",
          source: page.url,
          reason: outcome.error ? FAILED_FOR_NOW : NOT_READ,
        });
    });
    if (page.url === site.home && outcome.obstacle) harvest.warnings.push(`${site.key}: ${outcome.obstacle}`);
    if (!outcome.error) errors.length = 0;
    else if (errors.push(outcome.error) === ERRORS_TO_GIVE_UP) break;
  }
  if (errors.length === ERRORS_TO_GIVE_UP) throw new Error(errors[0]);
  return asked.pages;
}

function promiseOf({ pathname, search }: URL): number {
  if (!search && HUB.test(pathname)) return PROMISE.hub;
  return LIKELY.test(pathname) ? PROMISE.likely : PROMISE.any;
}

async function seedsOf(http: HttpClient, { home }: Site, request: RequestOptions): Promise<Lead[]> {
  const named = await http.sitemapsOf(new URL(home), request);
  return [
    { href: home, kind: "page" },
    ...(named.length > 0 ? named : ["sitemap.xml"]).map((href): Lead => ({ href, kind: "sitemap" })),
    { href: "feed/", kind: "feed" },
    { href: wordpressSearch(home, 1), kind: "wordpress" },
  ];
}
