/** From the pages that the store holds to evidence. The judging is done outside any transaction. */
import { sha256 } from "../../connectors/files/checksums.ts";
import { stopIfAborted } from "../../connectors/signals.ts";
import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { keptText, pagesReadOf, pagesWithText, replaceExtract } from "../../connectors/store/labels/pages.ts";
import { changeEvidence, standingEvidenceOf } from "../../connectors/store/labels/pages-evidence.ts";
import type { Store } from "../../connectors/store/store.ts";
import { loadAliases } from "../../connectors/tables/reference.ts";
import type { CitationFinder } from "../../transforms/citations/finder.ts";
import { VERSIONS } from "../../transforms/records/versions.ts";
import { distinct, groupedBy } from "../../transforms/values/collections.ts";
import { evidenceChanges } from "../../transforms/web/evidence-changes.ts";
import { writtenDate } from "../../transforms/web/page-date.ts";
import { citationsOnSite } from "../../transforms/web/page-evidence.ts";
import { EXTRACT_VERSION, textOfPage } from "../../transforms/web/page-extract.ts";
import { findingsOf, type SiteFindings } from "../../transforms/web/site-findings.ts";
import type { FinderOptions } from "../citations/finder.ts";
import type { JobOptions } from "../runtime/job.ts";

export interface Judgement extends SiteFindings {
  site: string;
  added: number;
  withdrawn: number;
}

/** Judges all that has been read of a site, and brings its evidence up to date. */
export type Judge = (site: string) => Judgement;

const EXTRACTED_BY = "extracted by";
const PAGES_PER_COMMIT = 200;

export function judgeInto(store: Store, run: number, set: string, find: CitationFinder): Judge {
  return (site: string): Judgement => {
    const pages = pagesReadOf(store, site);
    const citations = citationsOnSite(site, pages, find);
    const changes = evidenceChanges(site, citations, standingEvidenceOf(store, site), set);
    changeEvidence(store, run, site, set, changes);
    const standing = standingEvidenceOf(store, site).filter((evidence) => evidence.set === set);
    return {
      site,
      ...findingsOf(site, pages, citations, standing),
      added: changes.added.length,
      withdrawn: changes.withdrawn.length,
    };
  };
}

/** Other aliases, rules or versions of the finder may read the kept text differently. Nothing is fetched. */
export async function judgeAgainIfStale(
  store: Store,
  run: number,
  set: string,
  find: CitationFinder,
  { aliases, reporter, signal }: FinderOptions & JobOptions,
): Promise<Judgement[]> {
  const rules = sha256(JSON.stringify([VERSIONS.citations, EXTRACT_VERSION, await loadAliases(aliases)]));
  if (getCursor(store, EXTRACTED_BY) === rules) return [];
  const sites = groupedBy(pagesWithText(store), ({ site }) => site);
  const judgements: Judgement[] = [];
  let sitesDone = 0;
  for (const [site, pages] of sites) {
    for (let from = 0; from < pages.length; from += PAGES_PER_COMMIT) {
      const texts = pages.slice(from, from + PAGES_PER_COMMIT).map(({ key }) => {
        const { url, blocks, declared } = keptText(store, key);
        const { extract, date } = textOfPage(
          site,
          url,
          { blocks, declared, date: writtenDate(blocks) },
          find,
        );
        return { key, extract, date };
      });
      store.transaction(() => {
        for (const { key, extract, date } of texts) replaceExtract(store, key, extract, date);
      });
      await stopIfAborted(signal);
    }
    // A site that was harvested into other label sets stays out of this one.
    const sets = distinct(standingEvidenceOf(store, site).map((evidence) => evidence.set));
    for (const own of sets.length > 0 ? sets : [set]) judgements.push(judgeInto(store, run, own, find)(site));
    reporter?.progress("Judging kept pages again", ++sitesDone, sites.size);
  }
  setCursor(store, EXTRACTED_BY, rules);
  return judgements;
}
