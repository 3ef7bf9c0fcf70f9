/** Which citations on a site show that its firm wrote about an instrument. */
import type { CitationFinder } from "../citations/finder.ts";
import type { Mention } from "../citations/mention.ts";
import { distinct, groupedBy } from "../values/collections.ts";
import { type CitingBlock, mentionsByBlock, type PageExtract } from "./page-extract.ts";
import { nameOf } from "./page-names.ts";
import {
  explainsLaw,
  isAboutFirm,
  namesLaw,
  type Purpose,
  purposeOfAddress,
  purposeWithTitle,
  speaksOfItself,
} from "./page-purpose.ts";
import { namesLawOnFirms, speaksAsParty, statesOwnDuty } from "./self-description.ts";
import { partsNamingSite } from "./sites.ts";

export interface ReadPage extends PageExtract {
  url: string;
  date: string | null;
}

/** Why a citation is no evidence. `repeated` words are part of the site's frame. */
type Objection = "about the firm" | "comment" | "repeated" | "teaser" | "list";

export interface Citation {
  url: string;
  /** Null where no one instrument in the store fits. */
  id: string | null;
  date: string | null;
  /** The words around it, and the whole block that they are in. */
  context: string;
  paragraph: string;
  objection?: Objection;
}

type PageWithPurpose = ReadPage & { purpose: Purpose };

interface Use {
  page: PageWithPurpose;
  block: CitingBlock;
}

const CONTEXT_CHARACTERS = 160;
/** The same words on this many different pages are part of the site's frame. */
const REPEATS = 3;
/** A list is this many instruments, each with hardly a word beside it… */
const BARE_LIST = { instruments: 5, wordsBeside: 8 } as const;
/** …or very many with a line each. */
const LONG_LIST = { instruments: 15, wordsEach: 50 } as const;

/** The address speaks first. Markup, the heading and the page's own words settle what it leaves open. */
export function purposeOfPage(
  site: string,
  { url, heading = "", declared, described }: PageExtract & { url: string },
): Purpose {
  const name = nameOf(heading);
  const filed = purposeOfAddress(url, partsNamingSite(site, url));
  if (filed === "overview" || filed === "archive") return purposeWithTitle(filed, heading);
  if (described === "deal" && !explainsLaw(name) && !namesLaw(name)) return "deal";
  if (declared === "notice") return "notice";
  if (filed === "service" && declared === "commentary") return purposeWithTitle(declared, heading);
  if (filed !== "unknown") return purposeWithTitle(filed, heading);
  if (described === "person") return "person";
  const isOwnAccount = described === "service" || speaksOfItself(name);
  return purposeWithTitle(declared ?? (isOwnAccount ? "service" : "unknown"), heading);
}

/** Firms cite some laws in their notices far more often than they write about them, so there the page must show more. */
function isCompliance({ purpose, date, heading = "" }: PageWithPurpose, { text }: CitingBlock): boolean {
  if (!namesLawOnFirms(text)) return false;
  const name = nameOf(heading);
  const isArticle = purpose === "commentary" || date !== null;
  if (explainsLaw(name) && isArticle) return false;
  return (
    speaksAsParty(text) || speaksOfItself(name) || (purpose === "unknown" && !isArticle && !explainsLaw(name))
  );
}

/** Every citation on the pages read of one site, and what speaks against it. */
export function citationsOnSite(site: string, read: readonly ReadPage[], find: CitationFinder): Citation[] {
  const texts = new Set(read.map(({ fingerprint }) => fingerprint)).size;
  const pages = read
    .filter(({ blocks }) => blocks.length > 0)
    .map((page): PageWithPurpose => ({ ...page, purpose: purposeOfPage(site, page) }));
  const usesByText = groupedBy(
    pages.flatMap((page) => page.blocks.map((block) => ({ page, block }))),
    ({ block }) => block.text,
  );
  const repeats = Math.max(2, Math.min(REPEATS, texts));
  const repeated = new Set(
    [...usesByText.values()].flatMap((uses) => repetitionsAmong(uses, repeats)).map(({ block }) => block),
  );
  const objectionTo = (page: PageWithPurpose, block: CitingBlock): Objection | undefined => {
    if (isAboutFirm(page.purpose) || isCompliance(page, block)) return "about the firm";
    if (block.place === "comment") return "comment";
    if (repeated.has(block)) return "repeated";
    return isTeaser(page, block) ? "teaser" : undefined;
  };
  const citations = pages.flatMap((page) => citationsOnPage(page, find, (block) => objectionTo(page, block)));
  // A teaser is the firm's own words, so it stands in until its article is read.
  const inArticles = new Set(citations.flatMap(({ id, objection }) => (objection ? [] : [id])));
  return citations.map((citation) =>
    citation.objection === "teaser" && !inArticles.has(citation.id)
      ? { ...citation, date: null, objection: undefined }
      : citation,
  );
}

function isTeaser({ purpose }: PageWithPurpose, { place }: CitingBlock): boolean {
  return place === "teaser" || purpose === "overview" || purpose === "archive";
}

/** Of the uses of one text, those that make it part of the site's frame. */
function repetitionsAmong(uses: readonly Use[], repeats: number): readonly Use[] {
  if (textsAmong(uses) < repeats) return [];
  const original = new Set(originalAmong(uses));
  return uses.filter((use) => !original.has(use));
}

/** An article's opening is rightly repeated, on the pages that lead to it. This finds the article, if there is one. */
function originalAmong(uses: readonly Use[]): readonly Use[] {
  const inFull = uses.filter(({ page, block }) => !isTeaser(page, block));
  const unmarked = uses.filter(({ block }) => block.place !== "teaser");
  if (textsAmong(unmarked) === 1) return inFull;
  const [highest] = inFull.flatMap(({ block }) => block.opening ?? []).sort();
  const likeliest =
    highest === undefined
      ? inFull.filter(({ block }) => block.place === "article")
      : inFull.filter(({ block }) => block.opening === highest);
  const looksLikeArticle = ({ page, block }: Use): boolean =>
    page.purpose === "commentary" ||
    page.date !== null ||
    block.place === "article" ||
    textsAmong(inFull) === 1;
  const isAlone = textsAmong(likeliest) === 1 && (highest !== undefined || textsAmong(inFull) === 1);
  return isAlone ? likeliest.filter(looksLikeArticle) : [];
}

function textsAmong(uses: readonly Use[]): number {
  return new Set(uses.map(({ page }) => page.fingerprint)).size;
}

function citationsOnPage(
  { url, date, words, blocks }: ReadPage,
  find: CitationFinder,
  objectionTo: (block: CitingBlock) => Objection | undefined,
): Citation[] {
  const mentions = mentionsByBlock(blocks, find, date ?? undefined);
  const found = blocks.flatMap((block, index) => {
    const objection = objectionTo(block);
    const isBare = hasHardlyAWordBeside(block.text, mentions[index]);
    const firstOfEach = [...groupedBy(mentions[index], ({ id, text }) => id ?? text).values()];
    return firstOfEach.map(([mention]) => ({ mention, block, isBare, objection }));
  });
  const instrumentsAmong = (some: typeof found): number =>
    distinct(some.flatMap(({ mention }) => mention.id ?? [])).length;
  const candidates = found.filter(({ objection }) => !objection || objection === "teaser");
  const hasBareList = instrumentsAmong(candidates.filter(({ isBare }) => isBare)) >= BARE_LIST.instruments;
  const instruments = instrumentsAmong(candidates);
  const isLongList = instruments >= LONG_LIST.instruments && words < instruments * LONG_LIST.wordsEach;
  return found.map(({ mention, block, isBare, objection }): Citation => {
    const context = around(block.text, mention);
    const isListed = (!objection || objection === "teaser") && (isLongList || (isBare && hasBareList));
    const againstWords = statesOwnDuty(context) ? "about the firm" : objection;
    return {
      url,
      id: mention.id,
      date,
      context,
      paragraph: block.text,
      objection: isListed ? "list" : againstWords,
    };
  });
}

function hasHardlyAWordBeside(text: string, mentions: readonly Mention[]): boolean {
  const lettered = (words: string): number => words.match(/\p{L}\S*/gu)?.length ?? 0;
  const beside = lettered(text) - mentions.reduce((sum, mention) => sum + lettered(mention.text), 0);
  const cited = distinct(mentions.flatMap(({ id }) => id ?? [])).length;
  return beside < (cited > 1 ? 2 * cited : BARE_LIST.wordsBeside);
}

function around(text: string, { start, end }: Mention): string {
  const [from, to] = [start - CONTEXT_CHARACTERS, end + CONTEXT_CHARACTERS];
  const before = from > 0 ? text.slice(from, start).replace(/^\S*/, "…") : text.slice(0, start);
  const after = to < text.length ? text.slice(end, to).replace(/\S*$/, "…") : text.slice(end);
  return before + text.slice(start, end) + after;
}
