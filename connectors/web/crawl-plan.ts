/** Chooses the next page of a site to ask for, among those that its frontier holds. */
import { type Candidate, CrawlQueue, PRIORITY } from "../../transforms/web/crawl-queue.ts";
import type { Discovery } from "../../transforms/web/leads.ts";
import { purposeOfPage } from "../../transforms/web/page-evidence.ts";
import type { PageExtract } from "../../transforms/web/page-extract.ts";
import { isAboutFirm, type Purpose, purposeOfAddress } from "../../transforms/web/page-purpose.ts";
import { partsNamingSite } from "../../transforms/web/sites.ts";
import type { Frontier, KnownPage } from "./frontier.ts";

/** The share of the budget that may go first to news pages and changed pages, ahead of unread ones. */
const SHARE_FOR_REVISITS = 0.2;
/** How many unread pages are weighed against each other, besides the budget. */
const SHORTLIST = 5000;

export class CrawlPlan {
  readonly #site: string;
  readonly #frontier: Frontier;
  readonly #unread: CrawlQueue<KnownPage>;
  readonly #first: KnownPage[];
  readonly #last: KnownPage[];
  /** The paragraphs with citations seen so far, so that a sidebar does not make every page look worth reading. */
  readonly #paragraphs = new Set<string>();
  #size: number;

  constructor(
    site: string,
    frontier: Frontier,
    { explores, pageBudget }: { explores: boolean; pageBudget: number },
  ) {
    this.#site = site;
    this.#frontier = frontier;
    this.#size = frontier.size();
    const pages = frontier.pages().filter(({ priority }) => explores || priority === PRIORITY.searchHit);
    const having = (status: KnownPage["status"]): KnownPage[] =>
      pages.filter((page) => page.status === status);
    const isNewsPage = (page: KnownPage): boolean =>
      page.priority === PRIORITY.start || this.#purposeOf(page) === "overview";
    const unsure = explores ? having("unsure") : [];
    const urgent = [...unsure.filter(isNewsPage), ...having("changed")];
    this.#first = urgent.splice(0, Math.ceil(pageBudget * SHARE_FOR_REVISITS));
    const cheapToAsk = unsure.filter((page) => (page.etag ?? page.lastModified) && !isNewsPage(page));
    this.#last = [...urgent, ...cheapToAsk].slice(0, pageBudget);

    this.#unread = new CrawlQueue(site);
    this.#unread.add(having("unread"), SHORTLIST + pageBudget);
    for (const { extract, ...page } of explores ? frontier.pagesRead() : []) {
      if (this.#purposeOf(page) !== "archive") this.#unread.learn(page, this.#citesAnew(page.url, extract));
    }
  }

  next(): KnownPage | undefined {
    return this.#first.shift() ?? this.#unread.take() ?? this.#last.shift();
  }

  /** Learns from a page, once it and its discoveries are in the frontier. A list is worth its unknown addresses. */
  note(page: KnownPage, extract: PageExtract | undefined, discoveries: readonly Discovery[]): void {
    const sizeBefore = this.#size;
    if (discoveries.length > 0) {
      const found = this.#frontier.pages(discoveries.map(({ url }) => url));
      this.#unread.add(
        found.filter(({ status }) => status === "unread"),
        SHORTLIST,
      );
      this.#size = this.#frontier.size();
    }
    if (page.status !== "unread") return;
    if (this.#purposeOf(page) === "archive") {
      const furtherLists = discoveries.filter((found) => this.#purposeOf(found) === "archive").length;
      this.#unread.learn(page, this.#size - sizeBefore > furtherLists);
    } else this.#unread.learn(page, extract !== undefined && this.#citesAnew(page.url, extract));
  }

  #citesAnew(url: string, extract: PageExtract): boolean {
    if (extract.blocks.length === 0) return false;
    const before = this.#paragraphs.size;
    for (const { text, place } of extract.blocks)
      if (place === "article" || place === "body") this.#paragraphs.add(text);
    return this.#paragraphs.size > before && !isAboutFirm(purposeOfPage(this.#site, { ...extract, url }));
  }

  #purposeOf({ url }: Candidate): Purpose {
    return purposeOfAddress(url, partsNamingSite(this.#site, url));
  }
}
