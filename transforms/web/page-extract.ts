/** The little of a page that is needed to judge it again, quickly, when more pages or instruments are known. */
import { createHash } from "node:crypto";
import type { CitationFinder } from "../citations/finder.ts";
import type { Mention } from "../citations/mention.ts";
import { parseDate } from "../values/dates.ts";
import { type Block, isOwn, isProse, mainHeadingIn } from "./blocks.ts";
import { isNamedInFooter } from "./declared-purpose.ts";
import { dateInAddress, writtenDate } from "./page-date.ts";
import type { Purpose } from "./page-purpose.ts";
import { purposeOfText } from "./self-description.ts";
import type { WebPage } from "./web-page.ts";

export interface CitingBlock extends Pick<Block, "text" | "place"> {
  /** 0 for the main heading, and 1 or 2 for the paragraphs straight under it. */
  opening?: number;
}

export interface PageExtract {
  /** Equal for one text at two addresses. */
  fingerprint: string;
  words: number;
  heading?: string;
  /** What its markup, and what its own words, say that it is. */
  declared?: Purpose;
  described?: Purpose;
  /** Those that hold anything like a citation. */
  blocks: CitingBlock[];
}

/** A page that has been read. */
export interface PageText {
  /** The key of its site, or the name of its folder. */
  site: string;
  url: string;
  date?: string;
  extract: PageExtract;
  /** All of it, so that better rules never cost another visit. */
  blocks: readonly Block[];
}

/** Raise it whenever an extract could come out differently. The next harvest then makes them again. */
export const EXTRACT_VERSION = 2;

const BETWEEN_BLOCKS = "\n\n";
const OPENING_PARAGRAPHS = 2;
const BLOCKS_UNDER_HEADING = 12;
const COMMENTS_TITLE =
  /^(?:\d+|one) (?:thoughts?|responses?|repl(?:y|ies)|comments?)(?: (?:on|to) [“"]|$)|^(?:readers?['’]? )?comments(?: \(\d+\))?$/i;

export function textOfPage(
  site: string,
  url: string,
  page: Pick<WebPage, "blocks" | "date" | "declared" | "footerLinks">,
  find: CitationFinder,
): PageText {
  const { blocks, date = dateInAddress(url), footerLinks = [] } = page;
  const extract = extractOf(blocks, find, date);
  // Footers also list the latest articles, but those say what they are, or show their date.
  const isNotice =
    page.declared !== "commentary" &&
    isNamedInFooter(url, extract.heading ?? "", footerLinks) &&
    !writtenDate(blocks);
  return { site, url, date, blocks, extract: { ...extract, declared: isNotice ? "notice" : page.declared } };
}

function extractOf(page: readonly Block[], find: CitationFinder, date: string | undefined): PageExtract {
  const blocks = withCommentsMarked(page).filter(({ place }) => place !== "furniture");
  const own = blocks.filter(isOwn);
  const at = mainHeadingIn(own);
  const heading: Block | undefined = own[at];
  const below = own.slice(at + 1, at + 1 + BLOCKS_UNDER_HEADING);
  const isMarkedUp = heading?.heading === "main" || heading?.place === "article";
  const opening = isMarkedUp ? [heading, ...openingOf(below)] : [];
  // Copies of an article in other languages' sections differ in their labels and teasers.
  const telling = own.filter((block) => block === heading || isProse(block));
  const mentions = mentionsByBlock(blocks, find, date);
  return {
    fingerprint: createHash("sha256")
      .update(joined(telling.length > 0 ? telling : blocks))
      .digest("hex")
      .slice(0, 16),
    words: blocks.reduce((sum, { text }) => sum + wordsIn(text), 0),
    heading: heading?.text,
    described: purposeOfText(heading?.text ?? "", own.slice(at + 1)),
    blocks: blocks
      .filter((_, index) => mentions[index].length > 0)
      .map((block) => ({
        text: block.text,
        place: block.place,
        opening: opening.includes(block) ? opening.indexOf(block) : undefined,
      })),
  };
}

/** The finder sees the blocks as one text, since a title in one settles a short name in another. */
export function mentionsByBlock(
  blocks: readonly { text: string }[],
  find: CitationFinder,
  date?: string,
): Mention[][] {
  const mentions = blocks.map((): Mention[] => []);
  let [index, offset] = [0, 0];
  for (const mention of blocks.length > 0 ? find(joined(blocks), { date }) : []) {
    while (mention.start >= offset + blocks[index].text.length + BETWEEN_BLOCKS.length)
      offset += blocks[index++].text.length + BETWEEN_BLOCKS.length;
    mentions[index].push({ ...mention, start: mention.start - offset, end: mention.end - offset });
  }
  return mentions;
}

/** For tidy text, in which single spaces part the words. */
function wordsIn(text: string): number {
  let words = 1;
  for (let at = text.indexOf(" "); at >= 0; at = text.indexOf(" ", at + 1)) words++;
  return words;
}

function openingOf(below: readonly Block[]): Block[] {
  const nextHeading = below.findIndex(({ heading }) => heading);
  return below
    .slice(0, nextHeading < 0 ? undefined : nextHeading)
    .filter(isProse)
    .slice(0, OPENING_PARAGRAPHS);
}

/** Where no markup says so, readers' comments start at "3 thoughts on …" or "Ann says:", after the article. */
function withCommentsMarked(blocks: readonly Block[]): readonly Block[] {
  const article = blocks.findIndex(
    (block) => block.place === "article" && isProse(block) && block.text.endsWith("."),
  );
  const opensComments = ({ text, place }: Block, at: number): boolean =>
    at > article &&
    place !== "furniture" &&
    ((place === "body" && COMMENTS_TITLE.test(text)) ||
      (text.endsWith(" says:") && isTimestamp(blocks[at + 1])));
  const start = article < 0 ? -1 : blocks.findIndex(opensComments);
  if (start < 0) return blocks;
  return blocks.map((block, at) =>
    at < start || block.place === "furniture" ? block : { ...block, place: "comment" },
  );
}

function isTimestamp(block: Block | undefined): boolean {
  return block !== undefined && wordsIn(block.text) <= 7 && parseDate(block.text) !== undefined;
}

function joined(blocks: readonly { text: string }[]): string {
  return blocks.map(({ text }) => text).join(BETWEEN_BLOCKS);
}
