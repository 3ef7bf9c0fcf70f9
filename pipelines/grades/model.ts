/** A stored graded model, ready to score, give areas and explain. */
import { likeliestAreas } from "../../models/learners/graded/areas.ts";
import { areaReader, type Graded, gradeReader } from "../../models/learners/graded/graded.ts";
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

interface Prediction {
  score: number;
  areas: number[];
}

/** It bounds memory. */
const ROWS_AT_ONCE = 1000;

export function gradedModel(stored: StoredGraded, ownFeatures: readonly Feature[]): GradedModel {
  const { encoder, areas, fitted } = stored;
  const encoding = encodingOf(encoder, ownFeatures);
  const withAreas = areaReader(fitted);
  const { score, contributions } = gradeReader(fitted);

  // Whoever asks for documents' scores mostly asks for their areas next.
  let latest = new Map<LemmatisedDocument, Prediction>();
  const predict = (documents: readonly LemmatisedDocument[]): Prediction[] => {
    if (!documents.every((document) => latest.has(document))) {
      latest = new Map();
      for (let from = 0; from < documents.length; from += ROWS_AT_ONCE) {
        const batch = documents.slice(from, from + ROWS_AT_ONCE);
        const rows = withAreas(encoding.encode(batch).rows);
        batch.forEach((document, row) => {
          latest.set(document, { score: score(rows, row), areas: likeliestAreas(rows.margins[row]) });
        });
      }
    }
    return documents.map((document) => latest.get(document) as Prediction);
  };

  return {
    rarity: encoding.rarity,
    scores: (documents) => Float64Array.from(predict(documents), (prediction) => prediction.score),
    areas: (documents) => predict(documents).map((prediction) => prediction.areas.map((area) => areas[area])),
    effects: (documents) => (row) => {
      const { passages, rows } = encoding.encode([documents[row]]);
      const subject = { document: documents[row], passage: passages[0] };
      return effectsOf(contributions(withAreas(rows), 0), subject, { encoder, encoding, areas, ownFeatures });
    },
  };
}
