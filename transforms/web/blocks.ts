/** The text of a page: paragraphs, headings, list items and cells, each marked with where it stands. */

/**
 * - `furniture`: navigation, sidebars, footers, banners and the like.
 * - `comment`: written by a reader.
 * - `teaser`: leads to another page, as the title and opening of an article do on a list of articles.
 * - `article`: within markup that declares an article.
 * - `body`: anything else.
 */
export type Place = "furniture" | "comment" | "teaser" | "article" | "body";

export interface Block {
  text: string;
  place: Place;
  /** A page has at most one main heading. */
  heading?: "main" | "sub";
}

export interface Link {
  href: string;
  /** The link's words, or for a "read more" the heading above it. */
  text: string;
  /** Only the last part of an address, as data for scripts gives it. */
  isSlug?: boolean;
}

const PROSE = /^(?:\S+ ){5}\S/;
const MAX_HEADING_CHARACTERS = 200;

/** Six words or more, in no heading: enough to tell a sentence from a label or a date. */
export function isProse({ text, heading }: Pick<Block, "text" | "heading">): boolean {
  return !heading && PROSE.test(text);
}

/** Whether a block is part of what the page itself says. */
export function isOwn({ place }: Pick<Block, "place">): boolean {
  return place === "article" || place === "body";
}

/** The position of the main heading, or -1. Where none is marked, as in a PDF, a first line that is no sentence serves. */
export function mainHeadingIn(blocks: readonly Block[]): number {
  const marked = blocks.findIndex(({ heading }) => heading === "main");
  if (marked >= 0) return marked;
  const inArticle = blocks.findIndex(({ place }) => place === "article");
  const first = inArticle >= 0 ? inArticle : blocks.findIndex(({ place }) => place === "body");
  const text = blocks[first]?.text ?? ".";
  return text.length <= MAX_HEADING_CHARACTERS && !text.endsWith(".") ? first : -1;
}
