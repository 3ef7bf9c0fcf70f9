/** What the pages of a firm have given, and the likely cause where that is nothing. */
import { counted } from "../text/text.ts";
import type { WebEvidence } from "./evidence-changes.ts";
import { type Citation, purposeOfPage, type ReadPage } from "./page-evidence.ts";

/** Counts over all that has been read, in this run and earlier ones. */
export interface SiteFindings {
  pagesRead: number;
  /** Pages with more than a few words. */
  pagesWithText: number;
  /** Pages that gave evidence, or that have text and are filed or dated as articles are. */
  articles: number;
  /** Rows of evidence. */
  citations: number;
  /** Citations that fit no one instrument in the store. */
  unresolved: number;
  /** Citations in notices, profiles, sidebars, comments and lists. */
  setAside: number;
}

const FEW_WORDS = 10;

export function findingsOf(
  site: string,
  pages: readonly ReadPage[],
  citations: readonly Citation[],
  evidence: readonly WebEvidence[],
): SiteFindings {
  const citing = new Set(evidence.map(({ url }) => url));
  const isArticle = (page: ReadPage): boolean => {
    const purpose = purposeOfPage(site, page);
    return (
      page.words > FEW_WORDS && (purpose === "commentary" || (purpose === "unknown" && page.date !== null))
    );
  };
  return {
    pagesRead: pages.length,
    pagesWithText: pages.filter(({ words }) => words > FEW_WORDS).length,
    articles: pages.filter((page) => citing.has(page.url) || isArticle(page)).length,
    citations: evidence.length,
    unresolved: citations.filter(({ id, objection }) => !id && !objection).length,
    setAside: citations.filter(({ objection }) => objection).length,
  };
}

/** Why a firm has no citations. `pagesLeft` is undefined for saved pages. */
export function likelyCause(findings: SiteFindings, pagesLeft: number | undefined): string {
  const { pagesRead, pagesWithText, articles, unresolved, setAside } = findings;
  if (unresolved > 0)
    return `${counted(unresolved, "citation")} fit no one instrument in the store; backfill the years that it writes about`;
  if (pagesRead === 0) return "no page has been read";
  if (pagesWithText === 0 && !(pagesRead === 1 && pagesLeft))
    return "its pages hold almost no text, so scripts may fill them in a browser; save them, and use --saved-pages";
  if (pagesLeft)
    return `no commentary on an instrument yet, with ${counted(pagesLeft, "page")} left; harvest again, or raise --page-budget`;
  if (pagesRead === 1 && pagesLeft === 0)
    return "it has no sitemap or feed, and its home page links to no other of its pages";
  if (setAside > 0) return "it cites instruments only in notices, profiles, sidebars, comments or lists";
  return articles > 0 ? "its articles cite no instrument" : "none of its pages looks like an article";
}
