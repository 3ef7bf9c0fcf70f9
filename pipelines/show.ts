import { keyOf, sourcesOf } from "../connectors/store/documents.ts";
import { type HitCount, hitCountsFor } from "../connectors/store/hit-counts.ts";
import { evidenceFor, type StoredEvidence } from "../connectors/store/labels.ts";
import { replacements } from "../connectors/store/successions.ts";
import { withdrawalsIn } from "../connectors/store/withdrawals.ts";
import { featureReader } from "../transforms/features.ts";
import { linkTo } from "../transforms/identity.ts";
import { type Document, FACT_FIELDS, type Facts, type Features } from "../transforms/records.ts";
import { type CutOptions, withCut } from "./cut.ts";
import { type CollectionOptions, chooseCollection, reading, requireDocument } from "./job.ts";
import { contextOf } from "./model.ts";
import { contextFor } from "./population.ts";
import { scorersFor, whyUnscored } from "./scorer.ts";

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
