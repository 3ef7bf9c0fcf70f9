/** Which citations on a site show that its firm wrote about an instrument. */
import { createHash } from "node:crypto";
import type { CitationFinder } from "../citations/finder.ts";
import type { Mention } from "../citations/mention.ts";
import { distinct, groupedBy } from "../values/collections.ts";
import type { Block } from "./web-page.ts";

/** Enough of a page to judge it again, quickly, when the store knows more instruments. */
export interface PageExtract {
  /** Equal for one text at two addresses. */
  fingerprint: string;
  words: number;
  /** Those that hold anything like a citation. */
  blocks: Block[];
}

export interface Verdict {
  url: string;
  id: string;
  /** The words around the citation; null where the page cites it but that is no evidence. */
  context: string | null;
}

const CONTEXT_CHARACTERS = 160;
/** The same words on this many different pages are part of the site's frame. */
const REPEATS = 3;
/** A list is this many instruments, each with hardly a word beside it… */
const BARE_LIST = { instruments: 5, wordsBeside: 8 } as const;
/** …or very many with a line each. */
const LONG_LIST = { instruments: 15, wordsEach: 50 } as const;

export function extractOf(blocks: readonly Block[], find: CitationFinder): PageExtract {
  const own = blocks.filter(({ place }) => place !== "furniture");
  const text = own.map((block) => block.text).join("\n");
  return {
    fingerprint: createHash("sha256").update(text).digest("hex").slice(0, 16),
    words: wordsIn(text),
    blocks: own.filter((block) => find(block.text).length > 0),
  };
}

export function judgeSite(
  pages: readonly (PageExtract & { url: string })[],
  find: CitationFinder,
): Verdict[] {
  const texts = groupedBy(pages, ({ fingerprint }) => fingerprint);
  const occurrences = groupedBy(
    [...texts.values()].flatMap(([{ blocks }]) => distinct(blocks.map(({ text }) => text))),
    (text) => text,
  );
  // Articles are rightly repeated, on the pages that list them.
  const isFrame = ({ text, place }: Block): boolean =>
    place !== "article" && (occurrences.get(text)?.length ?? 0) >= Math.max(2, Math.min(REPEATS, texts.size));

  return pages.flatMap(({ url, words, blocks }) => {
    const citations = blocks.flatMap((block) => {
      const mentions = find(block.text);
      const wordsBeside = wordsIn(block.text) - mentions.reduce((sum, { text }) => sum + wordsIn(text), 0);
      const cited = distinct(mentions.flatMap(({ id }) => id ?? [])).length;
      const isBare = wordsBeside < (cited > 1 ? 2 * cited : BARE_LIST.wordsBeside);
      return mentions.flatMap((mention) =>
        mention.id ? [{ id: mention.id, mention, block, isBare, isOwn: !isFrame(block) }] : [],
      );
    });
    const countOwn = (counts: (isBare: boolean) => boolean): number =>
      distinct(citations.flatMap(({ id, isOwn, isBare }) => (isOwn && counts(isBare) ? id : []))).length;
    const hasBareList = countOwn((isBare) => isBare) >= BARE_LIST.instruments;
    const all = countOwn(() => true);
    const isLongList = all >= LONG_LIST.instruments && words < all * LONG_LIST.wordsEach;
    return [...groupedBy(citations, ({ id }) => id)].map(([id, own]): Verdict => {
      const telling = isLongList
        ? undefined
        : own.find(({ isOwn, isBare }) => isOwn && !(isBare && hasBareList));
      return { url, id, context: telling ? around(telling.block.text, telling.mention) : null };
    });
  });
}

function around(text: string, { start, end }: Mention): string {
  const [from, to] = [start - CONTEXT_CHARACTERS, end + CONTEXT_CHARACTERS];
  const before = from > 0 ? text.slice(from, start).replace(/^\S*/, "…") : text.slice(0, start);
  return (
    before +
    text.slice(start, end) +
    (to < text.length ? text.slice(end, to).replace(/\S*$/, "…") : text.slice(end))
  );
}

function wordsIn(text: string): number {
  return text.match(/\p{L}\S*/gu)?.length ?? 0;
}
