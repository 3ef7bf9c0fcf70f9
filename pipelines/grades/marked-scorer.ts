/** A scorer that heeds its readers' marks. */
import { documentById, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Verdict } from "../../transforms/grades/grades.ts";
import { type Marked, type Move, moverFor } from "../../transforms/grades/moves.ts";
import { type Scorer, STARTER, starterScorer } from "../learning/scorer.ts";
import type { GradedModel } from "./model.ts";
import { marksThatApply } from "./standing-marks.ts";

export interface MovingMark {
  id: string;
  title: string | null;
  verdict: Verdict;
}

export interface MarkedScorer extends Scorer {
  /** The mark that moved a document's score, if one noticeably did. It may be the document's own. */
  movedBy(document: StoredDocument): MovingMark | undefined;
}

/** Lays everyone's marks, and the profile's, over a scorer's scores. Its model is left as it is. */
export function withMarks(store: Store, collection: string, scorer: Scorer, profile?: string): MarkedScorer {
  const standing = marksThatApply(store, collection, profile);
  if (standing.length === 0) return { ...scorer, movedBy: () => undefined };

  // Whichever model ranks, the starter knows which words are rare.
  const starter = (scorer.card.name === STARTER ? scorer : starterScorer()).model() as GradedModel;
  const marked = standing.map(({ id }) => documentById(store, collection, id) as StoredDocument);
  const marks = starter
    .areas(marked)
    .map((areas, row): Marked => ({ document: marked[row], areas, verdict: standing[row].verdict }));
  const move = moverFor(marks, scorer.card.cutoff, starter.rarity);
  const movesOf = (documents: readonly StoredDocument[]): Move[] => {
    const areas = starter.areas(documents);
    return scorer
      .scores(documents)
      .map((score, row) => move({ document: documents[row], areas: areas[row] }, score));
  };
  return {
    ...scorer,
    scores: (documents) => movesOf(documents).map(({ score }) => score),
    movedBy(document: StoredDocument): MovingMark | undefined {
      const [{ by }] = movesOf([document]);
      return by && { id: by.document.id, title: by.document.facts.title ?? null, verdict: by.verdict };
    },
  };
}
