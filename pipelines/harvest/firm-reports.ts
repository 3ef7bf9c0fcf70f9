/** What a harvest has to say of each firm. */
import { countUnread } from "../../connectors/store/labels/pages.ts";
import type { Store } from "../../connectors/store/store.ts";
import { raterIdentifier } from "../../transforms/firms/raters.ts";
import { compareText } from "../../transforms/text/text.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import { likelyCause, type SiteFindings } from "../../transforms/web/site-findings.ts";
import type { RatedFirm } from "../labels/raters.ts";
import type { SiteVisit } from "./crawl.ts";
import type { Judgement } from "./evidence.ts";

/** The counts are of all harvests so far. */
export interface FirmReport {
  /** Its firm ID. */
  firm: string;
  /** Its sites, or its folders of saved pages. */
  sites: string[];
  pagesRead: number;
  /** Known of, and still to read. */
  pagesLeft: number;
  articles: number;
  citations: number;
  /** The likely cause, where there are no citations. */
  cause?: string;
}

/** `judgements` are in the order made, and the last of each site counts. `expected` are firms to report even without one. */
export function firmReports(
  store: Store,
  firms: readonly RatedFirm[],
  expected: readonly RatedFirm[],
  judgements: readonly Judgement[],
  visits: readonly SiteVisit[],
): FirmReport[] {
  const identify = raterIdentifier(firms);
  const visited = new Map(visits.map((visit) => [visit.judgement.site, visit]));
  const latest = new Map(judgements.map((judgement) => [judgement.site, judgement]));
  const byFirm = groupedBy(latest.values(), ({ site }) => identify(site) ?? site);
  const reports = [...byFirm].map(([firm, own]): FirmReport => {
    const sites = own.map(({ site }) => site);
    const findings = summed(own);
    const { pagesRead, articles, citations } = findings;
    const pagesLeft = sites.reduce((sum, site) => sum + countUnread(store, site), 0);
    const report = { firm, sites, pagesRead, pagesLeft, articles, citations };
    if (citations > 0) return report;
    const trouble = sites.map((site) => visited.get(site)?.trouble).find(Boolean);
    return {
      ...report,
      cause:
        trouble ?? likelyCause(findings, sites.some((site) => visited.has(site)) ? pagesLeft : undefined),
    };
  });
  const unvisited = expected
    .filter(({ fid }) => !byFirm.has(fid))
    .map(({ fid, sites }): FirmReport => {
      const cause =
        sites.length > 0
          ? "its site counts for another firm that shares it"
          : "no directory gives its website";
      return {
        firm: fid,
        sites: sites.map(({ key }) => key),
        pagesRead: 0,
        pagesLeft: 0,
        articles: 0,
        citations: 0,
        cause,
      };
    });
  return [...reports, ...unvisited].sort((a, b) => compareText(a.firm, b.firm));
}

function summed(findings: readonly SiteFindings[]): SiteFindings {
  const sum = (name: keyof SiteFindings): number => findings.reduce((total, site) => total + site[name], 0);
  return {
    pagesRead: sum("pagesRead"),
    pagesWithText: sum("pagesWithText"),
    articles: sum("articles"),
    citations: sum("citations"),
    unresolved: sum("unresolved"),
    setAside: sum("setAside"),
  };
}
