/** What `train` can be told. */
import type { FeatureSet } from "../../transforms/matrix/sparse.ts";
import type { View } from "../../transforms/records/records.ts";
import type { CollectionOptions } from "../runtime/job.ts";

/** `ranker`, `rocchio-svm`, `impact`, `graded`, or the name of a learner of your own. */
export type Method = string;

/** All that decides a model, apart from the data. */
export interface TrainSettings {
  method: Method;
  train: string | null;
  test: string | null;
  seed: number;
  features: FeatureSet;
  without: string[];
  labels: string;
  minRaters: number;
  raterYears?: string;
  allFirms?: boolean;
  /** Learn from these raters alone, by their IDs. The test still counts every rater. */
  onlyRaters?: string[];
  labelsBefore?: string;
  labelsWithinMonths?: number;
  minAgeMonths?: number;
  types: string[];
  replicate: boolean;
  /** The size of the `rocchio-svm` ensemble. */
  models: number | null;
  /** The name of a model whose scores to start from. */
  prior?: string;
}

export interface TrainOptions extends CollectionOptions, Partial<TrainSettings> {
  /** Default: the method and a checksum of the model, so that equal models get equal names. */
  name?: string;
  /** Default: the deepest view that covers 95% of the training period. */
  view?: View;
  /** A table of Acts and their topics, laid over the one that ships. */
  actTopics?: string;
  threads?: number;
  /** A build or its manifest, whose rows and settings to use. */
  from?: string;
}
