/** From stored instruments to the entries of a reader's digest. */
import type { StoredDocument } from "../../connectors/store/documents/documents.ts";
import { evidenceFor } from "../../connectors/store/labels/labels.ts";
import type { Store } from "../../connectors/store/store.ts";
import { type Description, describe } from "../../transforms/digest/description.ts";
import { byScore, type Digest, type DigestEntry } from "../../transforms/digest/digest.ts";
import { watchesMet } from "../../transforms/digest/watches.ts";
import { isDraft, linkTo } from "../../transforms/records/identity.ts";
import { hasView } from "../../transforms/records/records.ts";
import { distinct } from "../../transforms/values/collections.ts";
import type { MovingMark } from "../grades/marked-scorer.ts";
import { describeModel, type ModelCard } from "../learning/model-card.ts";
import type { Audience, Reader } from "./readers.ts";

/** What is the same for every reader. */
export interface Described {
  document: StoredDocument;
  description: Description;
  areas: string[];
  /** Those who have cited it. */
  raters: string[];
}

const RATERS_NAMED = 3;
const AREA_OF_TEMPORARY_ORDERS = "transport";

export function describeAll(
  store: Store,
  { areaScorer }: Audience,
  documents: readonly StoredDocument[],
): Described[] {
  if (documents.length === 0) return [];
  const areas = areaScorer.areas(documents);
  const hasTransport = areaScorer.card.areas?.includes(AREA_OF_TEMPORARY_ORDERS);
  const raters = new Map<string, string[]>();
  for (const { id, rater } of evidenceFor(
    store,
    documents.map(({ key }) => key),
  ))
    if (rater !== null) raters.set(id, [...(raters.get(id) ?? []), rater]);
  return documents.map((document, row) => {
    const description = describe(document);
    return {
      document,
      description,
      // A flying order's title is mostly the name of a place or an event, which can mislead a model.
      areas: description.temporary && hasTransport ? [AREA_OF_TEMPORARY_ORDERS] : areas[row],
      raters: distinct(raters.get(document.id) ?? []),
    };
  });
}

/** Those that are for this reader, highest score first. */
export function entriesFor(
  { scorer, filter, watches }: Reader,
  instruments: readonly Described[],
): DigestEntry[] {
  const kept = instruments.flatMap((instrument) => {
    const { document, description, areas } = instrument;
    const met = watchesMet(watches, document, description);
    const unchecked = filter && (met.length > 0 ? [] : filter(document, areas));
    // Temporary orders never get a text, so they would be kept unchecked for ever.
    const isLeftOut = filter && (!unchecked || (unchecked.length > 0 && description.temporary));
    return isLeftOut ? [] : { ...instrument, met, unchecked };
  });
  const scores = kept.length > 0 ? scorer.scores(kept.map(({ document }) => document)) : [];
  return kept
    .map(({ document, description, areas, raters, met, unchecked }, row): DigestEntry => {
      const { id, facts } = document;
      const provisional = !hasView(document, scorer.card.view);
      return {
        id,
        title: facts.title ?? null,
        link: linkTo(id),
        kind: "new",
        draft: isDraft(id),
        provisional,
        score: scores[row],
        significant: isSignificant({ provisional, score: scores[row] }, scorer.card),
        watched: met.length > 0,
        reasons: [...met, ...markReason(id, scorer.movedBy(document)), ...citedBy(raters)],
        areas,
        ...description,
        ...(unchecked && { unchecked }),
      };
    })
    .sort(byScore);
}

/** The cut-off means nothing for a bare title unless the model learned from titles too. */
export function isSignificant(
  { provisional, score }: Pick<DigestEntry, "provisional" | "score">,
  { cutoff, scoresTitles = false }: ModelCard,
): boolean {
  return score >= cutoff && (scoresTitles || !provisional);
}

export function asKind(entry: DigestEntry, kind: DigestEntry["kind"]): DigestEntry {
  return kind === "withdrawn"
    ? { ...entry, kind, significant: false, watched: false, reasons: [] }
    : { ...entry, kind };
}

export function modelOf({ scorer: { card, cut } }: Reader): Digest["model"] {
  return { name: card.name, cutoff: card.cutoff, about: describeModel(card, cut) };
}

export function warningsOf({ warnings }: Reader): Pick<Digest, "warnings"> {
  return warnings.length > 0 ? { warnings } : {};
}

export function markReason(id: string, mark: MovingMark | undefined): string[] {
  if (!mark) return [];
  const verdict = mark.verdict === "noise" ? "as noise" : "important";
  if (mark.id === id) return [`You marked it ${verdict}.`];
  return [`It is like ${mark.title?.replace(/^The/, "the") ?? mark.id}, which you marked ${verdict}.`];
}

function citedBy(raters: readonly string[]): string[] {
  if (raters.length === 0) return [];
  const more = raters.length - RATERS_NAMED;
  return [`Cited by ${raters.slice(0, RATERS_NAMED).join(", ")}${more > 0 ? ` and ${more} more` : ""}.`];
}
