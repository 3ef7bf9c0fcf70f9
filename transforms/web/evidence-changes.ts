/** Sets the citations now found on a site against the evidence that stands. */
import { groupedBy } from "../values/collections.ts";
import type { Citation } from "./page-evidence.ts";
import { purposeOfAddress } from "./page-purpose.ts";
import { statesOwnDuty } from "./self-description.ts";
import { partsNamingSite } from "./sites.ts";

export interface WebEvidence {
  id: string;
  url: string;
  date: string | null;
  context: string;
}

export interface StandingEvidence extends WebEvidence {
  /** Its row in the store. */
  key: number;
  set: string;
}

export interface EvidenceChanges {
  /** For the label set that is being harvested into. */
  added: WebEvidence[];
  withdrawn: StandingEvidence[];
  /** With the day of publication, where they had none or that of an update. */
  redated: StandingEvidence[];
}

/**
 * Evidence stands when its page changes or goes. It is withdrawn only where its address or its own words show
 * that it was never commentary, or where those very words are still on the page and prove not to be.
 */
export function evidenceChanges(
  site: string,
  citations: readonly Citation[],
  standing: readonly StandingEvidence[],
  set: string,
): EvidenceChanges {
  const pairOf = ({ id, url }: Pick<Citation, "id" | "url">): string => `${id} ${url}`;
  const found = groupedBy(citations, pairOf);
  const changes: EvidenceChanges = { added: [], withdrawn: [], redated: [] };
  for (const evidence of standing) {
    const now = found.get(pairOf(evidence)) ?? [];
    const words = evidence.context.replace(/^…|…$/g, "");
    const sameWords = now.find(({ paragraph }) => paragraph.includes(words));
    if (now.some(({ objection }) => !objection)) {
      const date = sameWords?.objection ? null : sameWords?.date;
      if (date && (!evidence.date || date < evidence.date)) changes.redated.push({ ...evidence, date });
    } else if ((sameWords && sameWords.objection !== "list") || wasNeverCommentary(site, evidence))
      changes.withdrawn.push(evidence);
  }
  const held = new Set(standing.filter((evidence) => evidence.set === set).map(pairOf));
  for (const [pair, same] of found) {
    const telling = same.find(({ objection }) => !objection);
    if (telling?.id && !held.has(pair))
      changes.added.push({ id: telling.id, url: telling.url, date: telling.date, context: telling.context });
  }
  return changes;
}

/** A service's address is left out, as the heading that the page once had may have made it an article. */
function wasNeverCommentary(site: string, { url, context }: WebEvidence): boolean {
  const purpose = purposeOfAddress(url, partsNamingSite(site, url));
  return purpose === "person" || purpose === "notice" || purpose === "deal" || statesOwnDuty(context);
}
