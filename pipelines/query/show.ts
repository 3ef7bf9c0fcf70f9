import { keyOf, sourcesOf } from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import { withdrawalsIn } from "../../connectors/store/documents/withdrawals.ts";
import { gradesFor } from "../../connectors/store/labels/grades.ts";
import { type HitCount, hitCountsFor } from "../../connectors/store/labels/hit-counts.ts";
import { evidenceFor, type StoredEvidence } from "../../connectors/store/labels/labels.ts";
import { featureReader } from "../../transforms/features/features.ts";
import type { GradeEvidence } from "../../transforms/grades/grades.ts";
import { FACT_FIELDS, type Facts } from "../../transforms/records/facts.ts";
import { linkOf } from "../../transforms/records/identity.ts";
import type { Document, Features } from "../../transforms/records/records.ts";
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
    /** Grades, and readers' marks. */
    grades: GradeEvidence[];
    hitCounts: HitCount[];
    scores: { model: string; score: number | null; significant: boolean | null; unscored?: string }[];
  };

export function show(reference: string, options: ShowOptions = {}): Promise<Shown> {
  return reading(options, async (store) => {
    const collection = chooseCollection(store, options);
    const document = requireDocument(store, collection, reference);
    const { id, key, year, view, form, facts } = document;
    const replaces = [...replacements(store, collection)].flatMap(([earlier, later]) =>
      later === id ? earlier : [],
    );
    const keys = [key, ...replaces.flatMap((earlier) => keyOf(store, collection, earlier) ?? [])];
    const scorers = scorersFor(store, collection).map((scorer) =>
      scorer.card.calibration ? withCut(scorer, options) : scorer,
    );
    // Length and inferred topics are relative to a training period, so they need a model.
    const fitted =
      view === "full"
        ? scorers.find(({ card, unusable }) => card.view === "full" && !unusable)?.model().context
        : undefined;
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
      link: linkOf(document) ?? null,
      withdrawn: withdrawalsIn(store, collection).get(id) ?? null,
      features: featureReader(context)(document, "full"),
      replaces,
      sources: sourcesOf(store, key),
      evidence: evidenceFor(store, keys),
      grades: gradesFor(store, keys),
      hitCounts: hitCountsFor(store, id, collection),
      scores: scorers.map(({ card, scores, unusable }) => {
        const unscored = unusable ?? whyUnscored(document, card);
        if (unscored) return { model: card.name, score: null, significant: null, unscored };
        const [score] = scores([document]);
        return { model: card.name, score, significant: score >= card.cutoff };
      }),
    };
  });
}
