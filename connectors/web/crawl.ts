/** One site as a source of pages. What a run's budget leaves unread stays in the frontier for the next. */
import type { CitationFinder } from "../../transforms/citations/finder.ts";
import type { Reading } from "../../transforms/records/readings.ts";
import { PRIORITY } from "../../transforms/web/crawl-queue.ts";
import {
  admitted,
  type Discovery,
  discoveriesInIndex,
  discoveriesOnPage,
  discovery,
  otherSitemaps,
  seedsOf,
} from "../../transforms/web/leads.ts";
import { type PageText, textOfPage } from "../../transforms/web/page-extract.ts";
import { pageAddress, type Site, siteKeysOf } from "../../transforms/web/sites.ts";
import type { HttpClient, RequestOptions } from "../http/client.ts";
import { HttpError } from "../http/errors.ts";
import type { Batch, Source, WebIo } from "../source.ts";
import { CrawlPlan } from "./crawl-plan.ts";
import type { Frontier, FrontierChange, KnownPage } from "./frontier.ts";
import { type Visit, visitIndex, visitPage } from "./visit.ts";

export interface CrawlSettings {
  /** False reads only the pages that a search has found. */
  explores: boolean;
  pageBudget: number;
  delaySeconds: number;
  siteSeconds: number;
  /** The keys of all the firm's sites. A link or redirect elsewhere is not followed. */
  ownSites: readonly string[];
  find: CitationFinder;
  now(): Date;
}

/** A page that the site says is unchanged has no text. */
type CrawlBatch = Batch<PageText | null, FrontierChange>;

const INDEX_BUDGET = 30;
const MAX_PAGES_KNOWN = 20_000;
const FAILURES_TO_GIVE_UP = 3;
const OFF_SITE = "it leads off the firm's own sites";
const SKIPS = {
  failed: "a page that failed, and will be tried again",
  absent: "a page that is gone, forbidden or unreadable",
} as const;

/** It is read once: first the home page, then sitemaps and feeds, and then pages. */
export class SiteCrawl implements Source<PageText | null, FrontierChange> {
  readonly name: string;
  /** The pages asked for so far, and those of them that the site gave. */
  readonly pages = { asked: 0, given: 0 };
  /** Why the site, or a sitemap of it, could not be read. */
  trouble: string | undefined;
  readonly #site: Site;
  readonly #frontier: Frontier;
  readonly #settings: CrawlSettings;
  readonly #linksSeen = new Set<string>();
  #failuresInARow: string[] = [];
  #hasGivenUp = false;
  #indexPastLimit: string | undefined;
  #deadline = 0;

  constructor(site: Site, frontier: Frontier, settings: CrawlSettings) {
    this.name = `crawl ${site.key}`;
    this.#site = site;
    this.#frontier = frontier;
    this.#settings = settings;
  }

  async *read(_: FrontierChange | undefined, { http, signal }: WebIo): AsyncGenerator<CrawlBatch> {
    const { explores, pageBudget, delaySeconds, siteSeconds } = this.#settings;
    this.#deadline = performance.now() + siteSeconds * 1000;
    const forbids = (url: URL): string | undefined => (this.#isOwn(url) ? undefined : OFF_SITE);
    const request: RequestOptions = { signal, minDelaySeconds: delaySeconds, forbids };
    if (explores && pageBudget > 0) yield* this.#explore(http, request);
    if (this.#mayGoOn()) yield* this.#readPages(http, request);
    if (this.pages.given > 0 && !this.#hasGivenUp) this.trouble = this.#indexPastLimit;
  }

  async *#readPages(http: HttpClient, request: RequestOptions): AsyncGenerator<CrawlBatch> {
    const plan = new CrawlPlan(this.#site.key, this.#frontier, this.#settings);
    for (let page = plan.next(); page && this.#mayGoOn(); page = plan.next()) {
      const { batch, text } = await this.#readPage(http, page, request);
      yield batch;
      plan.note(page, text?.extract, batch.state?.discoveries ?? []);
    }
  }

  async *#explore(http: HttpClient, request: RequestOptions): AsyncGenerator<CrawlBatch> {
    const named = await http.sitemapsOf(new URL(this.#site.home), request).catch((error: unknown) => {
      if (!(error instanceof HttpError)) throw error;
      this.#hasGivenUp = true;
      this.trouble = error.message;
    });
    if (!named) return;
    const seeds = seedsOf(this.#site, named);
    yield { readings: [], state: { discoveries: seeds } };

    // A home page may only send the browser on to another, which then joins the list.
    const starts = seeds.filter(({ kind }) => kind === "page");
    for (const { url } of starts) {
      const [page] = this.#frontier.pages([url]);
      if (!page || !this.#mayGoOn()) continue;
      const { batch } = await this.#readPage(http, page, request);
      yield batch;
      starts.push(...(batch.state?.discoveries ?? []).filter(({ priority }) => priority === PRIORITY.start));
    }

    // The protocol lets robots.txt name a sitemap on another host. Only the firm's own pages are taken from it.
    const hosts = new Set(seeds.map(({ url }) => new URL(url).host));
    const allows = (url: URL): boolean => hosts.has(url.host) || this.#isOwn(url);
    const forbids = (url: URL): string | undefined => (allows(url) ? undefined : OFF_SITE);
    for (let asked = 0; asked < INDEX_BUDGET && this.#mayGoOn(); asked++) {
      const index = this.#frontier.nextIndex();
      if (!index) break;
      const visit = await visitIndex(http, index, { ...request, forbids });
      const listed = visit.outcome === "read" ? discoveriesInIndex(visit.content, index.kind, visit.url) : [];
      const found = visit.outcome === "absent" ? otherSitemaps(index.url) : listed;
      const own = found.filter(({ kind, url }) =>
        kind === "page" ? this.#isOwn(new URL(url)) : allows(new URL(url)),
      );
      if ("problem" in visit && visit.isPastLimit) this.#indexPastLimit ??= visit.problem;
      // A broken feed or sitemap is no reason to give up a site whose pages answer.
      if (this.pages.given === 0) this.#noteOutcome(visit);
      yield { readings: [], state: this.#changeAfter(index, visit, own) };
    }
  }

  async #readPage(
    http: HttpClient,
    page: KnownPage,
    request: RequestOptions,
  ): Promise<{ batch: CrawlBatch; text?: PageText }> {
    const visit = await visitPage(http, page, request);
    this.pages.asked++;
    this.#noteOutcome(visit);
    const batchOf = (reading: Reading<PageText | null>, found: readonly Discovery[] = []): CrawlBatch => ({
      readings: [{ ...reading, source: page.url }],
      state: this.#changeAfter(page, visit, found),
    });
    if ("problem" in visit) return { batch: batchOf({ status: "skipped", reason: SKIPS[visit.outcome] }) };
    this.pages.given++;
    if (visit.outcome === "unchanged") return { batch: batchOf({ status: "read", record: null }) };

    const { content, url } = visit;
    const text = textOfPage(this.#site.key, page.url, content, this.#settings.find);
    const feed = page.priority === PRIORITY.start && content.feeds[0] && pageAddress(content.feeds[0], url);
    const found = this.#settings.explores
      ? [
          ...discoveriesOnPage(content, url, page.depth, this.#linksSeen),
          ...(feed ? [discovery(feed.href, "feed", PRIORITY.any)] : []),
        ]
      : [];
    const own = found.filter((lead) => this.#isOwn(new URL(lead.url)));
    return { text, batch: batchOf({ status: "read", record: text }, own) };
  }

  #changeAfter({ url }: KnownPage, visit: Visit<unknown>, found: readonly Discovery[]): FrontierChange {
    if (visit.outcome === "failed") return { failed: url };
    const validators = "validators" in visit ? visit.validators : undefined;
    const room = found.length > 0 ? MAX_PAGES_KNOWN - this.#frontier.size() : 0;
    return {
      visited: { url, at: this.#settings.now().toISOString(), validators },
      discoveries: admitted(this.#site.key, found, Math.max(0, room)),
    };
  }

  #noteOutcome(visit: Visit<unknown>): void {
    if (visit.outcome === "failed") this.#failuresInARow.push(visit.problem);
    else this.#failuresInARow = [];
    if ("problem" in visit) this.trouble ??= visit.problem;
    if (this.#failuresInARow.length < FAILURES_TO_GIVE_UP) return;
    this.#hasGivenUp = true;
    this.trouble = this.#failuresInARow[0];
  }

  #mayGoOn(): boolean {
    return (
      this.pages.asked < this.#settings.pageBudget && performance.now() < this.#deadline && !this.#hasGivenUp
    );
  }

  #isOwn(url: URL): boolean {
    return siteKeysOf(url).some((key) => this.#settings.ownSites.includes(key));
  }
}
