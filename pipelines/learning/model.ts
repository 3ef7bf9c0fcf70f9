import type { Effect } from "../../transforms/features/effects.ts";
import type { FeatureContext } from "../../transforms/features/feature.ts";
import type { Block } from "../../transforms/matrix/sparse.ts";
import type { LemmatisedDocument } from "../../transforms/records/records.ts";

/** A trained model, ready to use. Nothing outside its trainer asks which kind it is. */
export interface Model {
  /** From 0 to 1. A document that lacks the model's view gets a provisional score from what it has. */
  scores(documents: readonly LemmatisedDocument[]): Float64Array;
  /** By its place among the documents, all that moved one's score. */
  effects(documents: readonly LemmatisedDocument[]): (row: number) => Effect[];
  /** Each document's practice areas, the likeliest first. */
  areas?(documents: readonly LemmatisedDocument[]): string[][];
  /** The least that a score could plausibly be. */
  lowerBound?(score: number): number;
  /** How rare a term is, as its inverse document frequency. The term is a key of `transforms/grades/terms.ts`. */
  rarity?(term: number): number;
  /** Features that it learned from and that the document lacks, which its score allows for. */
  unknownFeatures?(document: LemmatisedDocument): string[];
  weights?(): ColumnWeights;
  /** The tables and medians that its features were fitted with. */
  context?: FeatureContext;
}

export interface ColumnWeights {
  /** The block of each column. */
  blocks: Block[];
  nameOf(column: number): string;
  /** For each member of the model, a weight for each column. */
  members: Iterable<ArrayLike<number>>;
}
