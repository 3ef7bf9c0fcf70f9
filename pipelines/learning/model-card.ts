/** A trained model: an encoder and a learner, and the card that describes them. */

import { type Calibration, type Estimate, probabilityAt } from "../../models/evaluation/calibration.ts";
import type { Metrics } from "../../models/evaluation/metrics.ts";
import type { ImpactCell } from "../../models/learners/impact.ts";
import { type Ranker, rankerContributions, rankerScores } from "../../models/learners/ranker.ts";
import {
  type ReliableNegativeCounts,
  type TwoStep,
  twoStepContributions,
  voteShares,
} from "../../models/learners/rocchio-svm/two-step.ts";
import type { Effect } from "../../transforms/digest/reasons.ts";
import { type Encoder, encode, featureName } from "../../transforms/features/encoder.ts";
import type { FeatureContext } from "../../transforms/features/features.ts";
import { type Block, byWordBlock, type Design, type FeatureSet } from "../../transforms/matrix/sparse.ts";
import type { Study } from "../../transforms/outputs/study.ts";
import type { LemmatisedDocument, View } from "../../transforms/records/records.ts";
import { VERSIONS, type Versions } from "../../transforms/records/versions.ts";
import { counted, percent } from "../../transforms/text/text.ts";
import { type ImpactModel, impactEffects, impactScores } from "./impact/model.ts";
import type { LeftOut } from "./population.ts";

export type Learner = Ranker | TwoStep;
export type Method = Learner["method"] | "impact";
export type Model = PuModel | ImpactModel;

/** Learned from positive and unlabelled examples. */
export interface PuModel {
  encoder: Encoder;
  learner: Learner;
}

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
  labelsBefore?: string;
  labelsWithinMonths?: number;
  minAgeMonths?: number;
  types: string[];
  replicate: boolean;
  /** The size of the `rocchio-svm` ensemble. */
  models: number | null;
}

export interface Fit {
  converged: boolean;
  /** How many models chose each C. */
  costs: Record<string, number>;
  reliableNegatives?: ReliableNegativeCounts;
  meanIterations?: number;
}

export interface ModelCard {
  name: string;
  collection: string;
  settings: TrainSettings;
  view: View;
  /** A checksum of the training rows and labels. A build of the same rows has it in its manifest. */
  trainingData: string;
  versions: Versions;
  /** The share of the training population that has the view. */
  coverage: number;
  columns: Partial<Record<Block, number>>;
  /** Scores from here up are significant. */
  cutoff: number;
  /** What its scores mean. Only a ranker has the held-out scores that this needs. */
  calibration?: Calibration;
  /** How fast rows arrived late in the training period. */
  rowsPerWeek?: number;
  leftOut: LeftOut[];
  positivesByYear: { year: number | null; period: LeftOut["period"]; rows: number; positives: number }[];
  /** `heldOut` is the training period again, or with many positives its later part, scored by fits that did not see it. */
  metrics: { train: Metrics; heldOut?: Metrics; test?: Metrics };
  fit: Fit;
  notes: string[];
  /** What the positives were, where the name of a label set would not say. */
  labelledBy?: string;
  /** For `impact`: the cell that was kept, and the whole grid. */
  impact?: ImpactCell & { study: Study };
}

/** It bounds memory. An ensemble rebuilds its members' weights for each batch, so its batches are larger. */
const ROWS_SCORED_AT_ONCE: Readonly<Record<Learner["method"], number>> = {
  ranker: 1000,
  "rocchio-svm": 100_000,
};

/** What a reader of the digest should know of its model. */
export function describeModel(
  { name, settings, metrics, labelledBy, versions }: ModelCard,
  cut?: string,
): string {
  const isOutdated = versions.lemmas !== VERSIONS.lemmas || versions.features !== VERSIONS.features;
  const origin = `${isOutdated ? "Train again: this model learned from lemmas or features that have since changed. " : ""}Ranked by the model "${name}", trained on ${counted(metrics.train.positives, "positive")}${settings.train ? ` of ${settings.train}` : ""}: ${labelledBy ?? `the label set "${settings.labels}"`}.`;
  const { recall, flagged, auc } = metrics.test ?? {};
  if (recall == null || flagged == null || auc == null)
    return `${origin} It has not been tested on later years.`;
  if (cut)
    return `${origin} On ${settings.test}, which it never saw, its AUC was ${auc.toFixed(2)}. The cut is set to ${cut}.`;
  return `${origin} On ${settings.test}, which it never saw, it found ${percent(recall)} of such positives by flagging ${percent(flagged)} of instruments (AUC ${auc.toFixed(2)}).`;
}

/** The tables and medians that it was fitted with. The impact model needs none. */
export function contextOf(model: Model | undefined): FeatureContext | undefined {
  return model && "learner" in model ? model.encoder.context : undefined;
}

/** For `rocchio-svm`, the bootstrap's lower bound of a vote share. */
export function lowerBoundOf(model: Model, score: number): number | undefined {
  if (!("learner" in model) || model.learner.method !== "rocchio-svm") return undefined;
  return model.learner.bounds[Math.round(score * model.learner.members.length)];
}

/** The chance of being a positive, known or hidden. Null for a model that is not calibrated. */
export function probabilityOf({ calibration }: ModelCard, score: number): Estimate | null {
  return calibration ? probabilityAt(calibration, score) : null;
}

export function scoreDesign(learner: Learner, design: Design): Float64Array {
  return learner.method === "ranker" ? rankerScores(learner, design) : voteShares(learner, design);
}

export function scoresOf(model: Model, documents: readonly LemmatisedDocument[]): Float64Array {
  if (!("learner" in model)) return impactScores(model, documents);
  const scores = new Float64Array(documents.length);
  const batch = ROWS_SCORED_AT_ONCE[model.learner.method];
  for (let from = 0; from < documents.length; from += batch)
    scores.set(scoreDesign(model.learner, encode(model.encoder, documents.slice(from, from + batch))), from);
  return scores;
}

/** By its place among the documents, every feature that one shares with the model. */
export function effectsOf(model: Model, documents: readonly LemmatisedDocument[]): (row: number) => Effect[] {
  if (!("learner" in model)) return impactEffects(model, documents);
  const { encoder, learner } = model;
  const design = encode(encoder, documents);
  const contributionsOf =
    learner.method === "ranker"
      ? rankerContributions(learner, design)
      : twoStepContributions(learner, design);
  const names = { ...byWordBlock((): string[] => []), categories: [] as string[] };
  return (row) => {
    const effects = new Map<string, number>();
    for (const { block, column, effect } of contributionsOf(row)) {
      names[block][column] ??= featureName(encoder, block, column);
      const feature = names[block][column];
      effects.set(feature, (effects.get(feature) ?? 0) + effect);
    }
    return Array.from(effects, ([feature, effect]) => ({ feature, effect }));
  };
}
