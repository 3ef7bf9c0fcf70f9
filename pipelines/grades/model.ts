/** A stored graded model, ready to score, give areas and explain. */
import { likeliestAreas } from "../../models/learners/graded/areas.ts";
import { areaReader, type Graded, gradeReader, type ReadRows } from "../../models/learners/graded/graded.ts";
import type { Feature } from "../../transforms/features/feature.ts";
import type { LemmatisedDocument } from "../../transforms/records/records.ts";
import type { Model } from "../learning/model.ts";
import { effectsOf } from "./effects.ts";
import { encodingOf, type GradedEncoder } from "./encoding.ts";

export interface StoredGraded {
  encoder: GradedEncoder;
  /** In the order of their numbers. */
  areas: string[];
  fitted: Graded;
}

export type GradedModel = Required<Pick<Model, "scores" | "areas" | "effects" | "rarity">>;

/** It bounds memory. */
const ROWS_AT_ONCE = 1000;

export function gradedModel(stored: StoredGraded, ownFeatures: readonly Feature[]): GradedModel {
  const { encoder, areas, fitted } = stored;
  const encoding = encodingOf(encoder, ownFeatures);
  const withAreas = areaReader(fitted);
  const { score, contributions } = gradeReader(fitted);

  // Whoever asks for a document's score mostly asks for its areas too.
  const known = new WeakMap<LemmatisedDocument, { score: number; areas: number[] }>();
  const verdicts = (documents: readonly LemmatisedDocument[]): { score: number; areas: number[] }[] => {
    const unknown = documents.filter((document) => !known.has(document));
    for (let from = 0; from < unknown.length; from += ROWS_AT_ONCE) {
      const batch = unknown.slice(from, from + ROWS_AT_ONCE);
      const rows: ReadRows = withAreas(encoding.encode(batch).rows);
      for (const [row, document] of batch.entries())
        known.set(document, { score: score(rows, row), areas: likeliestAreas(rows.margins[row]) });
    }
    return documents.flatMap((document) => known.get(document) ?? []);
  };

  return {
    rarity: encoding.rarity,
    scores: (documents) => Float64Array.from(verdicts(documents), (verdict) => verdict.score),
    areas: (documents) => verdicts(documents).map((verdict) => verdict.areas.map((area) => areas[area])),
    effects: (documents) => (row) => {
      const { passages, rows } = encoding.encode([documents[row]]);
      const subject = { document: documents[row], passage: passages[0] };
      return effectsOf(contributions(withAreas(rows), 0), subject, { encoder, encoding, areas, ownFeatures });
    },
  };
}
