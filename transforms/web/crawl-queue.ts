/** The order in which a site's pages are read: likely commentary first, and more of whatever has proved to be so. */
import { compareText } from "../text/text.ts";
import { nameOf, namesInPath, wordCount } from "./page-names.ts";
import { explainsLaw, namesLaw, type Purpose, purposeOfAddress, purposeWithTitle } from "./page-purpose.ts";
import { partsNamingSite } from "./sites.ts";

/** What is known of a page before it is read. */
export interface Candidate {
  url: string;
  title: string | null;
  /** The sitemap that names it. */
  sitemap: string | null;
  /** What it earns by how it was found. */
  priority: number;
  /** When it was published or last changed. */
  date: string | null;
  /** The last run that asked for it. */
  run?: number | null;
}

/** Points for how a page was found. A page that a search provider names is read before any other. */
export const PRIORITY = { any: 0, listedAsArticle: 1, siteSearch: 3, start: 20, searchHit: 100 } as const;

const POINTS: Readonly<Record<Purpose, number>> = {
  overview: 8,
  commentary: 4,
  archive: 4,
  unknown: 0,
  service: -6,
  deal: -6,
  person: -10,
  notice: -10,
};
const ABOUT_LAW =
  /\b(?:regulations?|regs|rules?|order|act|legislation|legislative|statutory|si|laws?|force|reforms?|regime|dut(?:y|ies)|rights?|compliance|sanctions|employers?|landlords?|obligations?|requirements?)\b/;
const FIRM_NEWS =
  /\b(?:advis(?:es|ed|ing)|act(?:s|ed) for|represents|acquires|ipo|refinancing|appoints|hires|joins|promotes|promotions|shortlisted|ranked|celebrates|of the year|events|webinars?|podcasts?)\b/;
const COMMON_WORD = /^(?:the|and|for|you|your|are|with|from|what|how|new|its)$/;
const TRANSLATION = /^https?:\/\/[^/]+\/(?:de|fr|es|it|nl|pl|pt|zh|ja|ko|ru|ar|cy|sv|cs)(?:-\w+)?\//i;
const SITEMAP_OF_ARTICLES =
  /\b(?:posts?|news|insights?|blogs?|articles?|publications?|briefings?|knowledge)\d*\b/;
const SITEMAP_OF_OTHERS =
  /\b(?:people|persons?|team|lawyers?|staff|profiles?|users|authors?|services?|sectors?|deals?|offices?|events?|tags?|category|taxonomies|attachment|images?)\d*\b/;

/** How many pages with a trait have been read, and how many of those were worth it. */
interface Trait {
  /** How many pages were queued with it. */
  pages: number;
  read: number;
  paid: number;
  points: number;
}
/** A trait is taken to start with one page in four worth reading. */
const PRESUMED = { read: 4, paid: 1 } as const;

/** Headlines are written to a formula, as deals' are, when they share this many words with this many others. */
const FORMULA = { words: 3, pages: 50 } as const;
/** What a list of articles is worth at most, straight after another. */
const ARCHIVE_OUT_OF_TURN = -3;
/** What a section of lists loses with each one in a row that names nothing new. */
const BARREN_ARCHIVE = 3;

interface Queued<Page> {
  page: Page;
  purpose: Purpose;
  points: number;
  section: Trait;
  /** Of its address and title. */
  words: Trait[];
  year?: Trait;
}

/** The points that a page has before anything is learned of its site. */
export function pointsOf(site: string, page: Candidate): number {
  return assessed(site, page).points;
}

export function pointsOfSitemap(url: string): number {
  const name = namesInPath(url).join(" ");
  if (SITEMAP_OF_OTHERS.test(name)) return -3;
  // WordPress calls every sitemap of pages "posts", and then says of which type.
  return SITEMAP_OF_ARTICLES.test(name.replace(/wp sitemap posts/, "")) ? 2 : 0;
}

export class CrawlQueue<Page extends Candidate> {
  readonly #site: string;
  readonly #queued = new Map<string, Queued<Page>>();
  readonly #traits = new Map<string, Trait>();
  #lastWasArchive = false;

  constructor(site: string) {
    this.#site = site;
  }

  /** Adds pages, or brings them up to date. Of many, only the `most` that are best are kept. */
  add(pages: readonly Page[], most: number): void {
    const ranked = pages
      .map((page) => ({ page, ...assessed(this.#site, page) }))
      .sort((a, b) => b.points - a.points || compareText(b.page.date ?? "", a.page.date ?? ""));
    const added = ranked.slice(0, most).map(({ page, purpose, points, names }) => ({
      page,
      purpose,
      points,
      ...this.#traitsOf(page, purpose, names),
    }));
    for (const { page, words } of added) {
      if (!this.#queued.has(page.url)) for (const word of words) word.pages++;
    }
    for (const queued of added) {
      queued.points -= formulaicness(queued.words);
      this.#queued.set(queued.page.url, queued);
    }
  }

  /** Lists of articles take turns with the articles that they name, so that neither uses up the budget. */
  take(): Page | undefined {
    let best: Queued<Page> | undefined;
    let bestPoints = Number.NEGATIVE_INFINITY;
    for (const queued of this.#queued.values()) {
      const points = pointsNow(queued);
      const inTurn =
        queued.purpose === "archive" && this.#lastWasArchive ? Math.min(points, ARCHIVE_OUT_OF_TURN) : points;
      if (inTurn > bestPoints) [best, bestPoints] = [queued, inTurn];
    }
    if (best) this.#queued.delete(best.page.url);
    this.#lastWasArchive = best?.purpose === "archive";
    return best?.page;
  }

  /** Notes whether a page was worth reading, for the sake of those like it. */
  learn(page: Candidate, paid: boolean): void {
    const { purpose, names } = assessed(this.#site, page);
    const { section, words, year } = this.#traitsOf(page, purpose, names);
    if (purpose === "archive") {
      section.points = paid ? 0 : section.points - BARREN_ARCHIVE;
      return;
    }
    for (const trait of [section, ...words, ...(year ? [year] : [])]) {
      trait.read++;
      trait.paid += Number(paid);
      const rate = (trait.paid + PRESUMED.paid) / (trait.read + PRESUMED.read);
      trait.points = Math.log2((rate * PRESUMED.read) / PRESUMED.paid);
    }
  }

  #traitsOf(
    page: Candidate,
    purpose: Purpose,
    names: readonly string[],
  ): Pick<Queued<Page>, "section" | "words" | "year"> {
    const trait = (name: string): Trait => {
      const known = this.#traits.get(name) ?? { pages: 0, read: 0, paid: 0, points: 0 };
      this.#traits.set(name, known);
      return known;
    };
    const folder = names.slice(0, -1).join("/");
    const section = trait(`${purpose} ${page.sitemap} ${folder}`.replace(/\d+/g, "#"));
    if (purpose === "archive" || purpose === "overview") return { section, words: [] };
    const words = new Set(`${names.at(-1) ?? ""} ${nameOf(page.title ?? "")}`.match(/[a-z]{3,}/g));
    return {
      section,
      words: [...words].filter((word) => !COMMON_WORD.test(word)).map(trait),
      year: page.date ? trait(page.date.slice(0, 4)) : undefined,
    };
  }
}

/** A point for each doubling of the pages that share a formula. */
function formulaicness(words: readonly Trait[]): number {
  const sharing = words.map(({ pages }) => pages).sort((a, b) => b - a)[FORMULA.words - 1] ?? 0;
  return sharing > FORMULA.pages ? Math.log2(sharing / FORMULA.pages) : 0;
}

/** Words come together, so only the best and the worst count. */
function pointsNow({ points, section, words, year }: Queued<unknown>): number {
  let [best, worst] = [0, 0];
  for (const word of words) {
    if (word.points > best) best = word.points;
    else if (word.points < worst) worst = word.points;
  }
  return points + section.points + (year?.points ?? 0) + best + worst;
}

function assessed(site: string, page: Candidate): { purpose: Purpose; points: number; names: string[] } {
  const { url, title, sitemap, priority, run } = page;
  const skipped = partsNamingSite(site, url);
  const names = namesInPath(url, skipped);
  const ofAddress = purposeOfAddress(url, skipped);
  const purpose = title ? purposeWithTitle(ofAddress, title) : ofAddress;
  const headlines = [names.at(-1) ?? "", nameOf(title ?? "")];
  const isHeadlined = purpose === "commentary" || purpose === "unknown";
  const clues: [applies: boolean, points: number][] = [
    [isHeadlined && headlines.some((name) => ABOUT_LAW.test(name)), 2],
    [isHeadlined && headlines.some(explainsLaw), 2],
    [purpose === "unknown" && headlines.some((name) => wordCount(name) >= 4), 1],
    [[names.join(" "), headlines[1]].some((name) => FIRM_NEWS.test(name) && !namesLaw(name)), -4],
    [TRANSLATION.test(url), -8],
    [Boolean(run), -6],
  ];
  const points = clues.reduce(
    (sum, [applies, more]) => (applies ? sum + more : sum),
    POINTS[purpose] + priority,
  );
  return {
    purpose,
    names,
    points: points + (sitemap && purpose === "unknown" ? pointsOfSitemap(sitemap) : 0),
  };
}
