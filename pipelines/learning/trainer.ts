/** A method of `train`: the way from a store to a model, and from a stored model back to scores. */
import type { StoredDocument } from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Fit, HeldOut, Learner } from "../../models/learners/learner.ts";
import type { Feature } from "../../transforms/features/feature.ts";
import type { Period } from "../../transforms/values/period.ts";
import type { Model } from "./model.ts";
import type { CardDetails, ModelCard } from "./model-card.ts";
import type { TrainOptions, TrainSettings } from "./settings.ts";

/** Most are made from a `Learner` by `fromPositives`. One with its own evidence or encoding is written out. */
export interface Trainer<Stored = unknown> extends Pick<Learner, "lacksHeldOut"> {
  name: string;
  /** The learner behind it, if it learns from positives. */
  learner?: Learner;
  train(job: TrainingJob): Promise<Training<Stored>>;
  /** `ownFeatures` are those of the user's that its card names. */
  load(stored: Stored, ownFeatures: readonly Feature[]): Model;
}

export interface TrainingJob {
  store: Store;
  collection: string;
  settings: TrainSettings;
  options: TrainOptions;
  ownFeatures: readonly Feature[];
}

/** All that a model's card is made from. */
export interface Training<Stored = unknown>
  extends Pick<ModelCard, "view" | "coverage" | "trainingData" | "columns" | "cutoff" | "leftOut" | "notes"> {
  /** Plain data: JSON, and typed arrays. */
  stored: Stored;
  /** What it learned from. Null only in a corpus without years. */
  period: Period | null;
  train: ScoredRows;
  test?: ScoredRows;
  /** Its rows are places in `train`. Cuts, probabilities and a prior all need it. */
  heldOut?: HeldOut;
  /** Every row's class is known, so that no positives are hidden. */
  isFullyLabelled?: boolean;
  fit: Fit;
  /** Settings that training itself decided. */
  settings?: Partial<TrainSettings>;
  card?: CardDetails;
}

export interface ScoredRows {
  documents: readonly StoredDocument[];
  scores: Float64Array;
  positive: Uint8Array;
}
