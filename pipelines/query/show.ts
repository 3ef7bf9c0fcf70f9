import { keyOf, sourcesOf } from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import { withdrawalsIn } from "../../connectors/store/documents/withdrawals.ts";
import { type HitCount, hitCountsFor } from "../../connectors/store/labels/hit-counts.ts";
import { evidenceFor, type StoredEvidence } from "../../connectors/store/labels/labels.ts";
import { featureReader } from "../../transforms/features/features.ts";
import { FACT_FIELDS, type Facts } from "../../transforms/records/facts.ts";
import { linkTo } from "../../transforms/records/identity.ts";
import type { Document, Features } from "../../transforms/records/records.ts";
import { contextOf } from "../learning/model-card.ts";
import { contextFor } from "../learning/population.ts";
import { scorersFor, whyUnscored } from "../learning/scorer.ts";
import { type CutOptions, withCut } from "../learning/with-cut.ts";
import { type CollectionOptions, chooseCollection, reading, requireDocument } from "../runtime/job.ts";

export interface ShowOptions extends CollectionOptions, CutOptions {
  actTopics?: string;
}

/** An unknown fact is null. */
export type Shown = { [Field in keyof Facts]: Facts[Field] | null } & Pick<
  Document,
  "id" | "year" | "view" | "form"
> & {
    link: string | null;
    /** When the publisher withdrew it. */
    withdrawn: string | null;
    features: Features;
    /** Drafts, and ids by ISBN, that became this instrument. */
    replaces: string[];
    sources: string[];
    evidence: StoredEvidence[];
    hitCounts: HitCount[];
    scores: { model: string; score: number | null; significant: boolean | null; unscored?: string }[];
  };

export function show(reference: string, options: ShowOptions = {}): Promise<Shown> {
  return reading(options, async (store) => {
    const collection = chooseCollection(store, options);
    const document = requireDocument(store, collection, reference);
    const { id, key, type, year, view, form, facts } = document;
    const replaces = [...replacements(store, collection)].flatMap(([earlier, later]) =>
      later === id ? earlier : [],
    );
    const scorers = scorersFor(store, collection).map((scorer) =>
      scorer.card.calibration ? withCut(scorer, options) : scorer,
    );
    // Length and inferred topics are relative to a training period, so they need a model.
    const fitted =
      view === "full" ? contextOf(scorers.find(({ card }) => card.view === "full")?.model()) : undefined;
    const context = fitted ?? (await contextFor([], view ?? "listing", options.actTopics));
    return {
      id,
      ...(Object.fromEntries(FACT_FIELDS.map((field) => [field, facts[field] ?? null])) as Pick<
        Shown,
        keyof Facts
      >),
      year,
      view,
      form,
      link: type && linkTo(id),
      withdrawn: withdrawalsIn(store, collection).get(id) ?? null,
      features: featureReader(context)(document, "full"),
      replaces,
      sources: sourcesOf(store, key),
      evidence: evidenceFor(store, [
        key,
        ...replaces.flatMap((earlier) => keyOf(store, collection, earlier) ?? []),
      ]),
      hitCounts: hitCountsFor(store, id),
      scores: scorers.map(({ card, scores }) => {
        const unscored = whyUnscored(document, card);
        if (unscored) return { model: card.name, score: null, significant: null, unscored };
        const [score] = scores([document]);
        return { model: card.name, score, significant: score >= card.cutoff };
      }),
    };
  });
}
