/** The card that describes a trained model. */

import { type Calibration, type Estimate, probabilityAt } from "../../models/evaluation/calibration.ts";
import type { Metrics } from "../../models/evaluation/metrics.ts";
import type { ImpactCell } from "../../models/learners/impact.ts";
import type { Fit } from "../../models/learners/learner.ts";
import type { Block } from "../../transforms/matrix/sparse.ts";
import type { Study } from "../../transforms/outputs/study.ts";
import { LEGISLATION, type View } from "../../transforms/records/records.ts";
import { VERSIONS, type Versions } from "../../transforms/records/versions.ts";
import { counted, percent } from "../../transforms/text/text.ts";
import { overlap, parsePeriod } from "../../transforms/values/period.ts";
import type { LeftOut } from "./population.ts";
import type { TrainSettings } from "./settings.ts";

export interface ModelCard extends CardDetails {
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
  /** What its scores mean. It needs held-out scores, which not every method has. */
  calibration?: Calibration;
  /** How fast rows arrived late in the training period. */
  rowsPerWeek?: number;
  leftOut: LeftOut[];
  positivesByYear: { year: number | null; period: LeftOut["period"]; rows: number; positives: number }[];
  /** `heldOut` is the training period again, or with many positives its later part, scored by fits that did not see it. */
  metrics: { train: Metrics; heldOut?: Metrics; test?: Metrics };
  fit: Fit;
  notes: string[];
  /** A checksum of the model itself. */
  checksum?: string;
}

/** What only some models have. */
export interface CardDetails {
  /** What the positives were, where the name of a label set would not say. */
  labelledBy?: string;
  /** What it learned from where that was not positives, as in "500 grades". */
  learnedFrom?: string;
  /** A sentence on how well it ranks, for a model that has learned from every year and so has no test of its own. */
  forecast?: string;
  /** It can score a bare title, whatever its view. */
  scoresTitles?: boolean;
  /** The practice areas that it can give. */
  areas?: string[];
  /** The names of the user's features that it reads. */
  ownFeatures?: string[];
  prior?: Prior;
  /** Figures that only its method has. */
  figures?: Record<string, unknown>;
  /** For `impact`: the cell that was kept, and the whole grid. */
  impact?: ImpactCell & { study: Study };
}

/** What it takes to load a model. */
export type Recipe = Pick<ModelCard, "name" | "settings" | "ownFeatures" | "prior">;

/** The model that another started from. */
export interface Prior extends Recipe, Pick<ModelCard, "learnedFrom"> {
  /** Its share of the score, from 0 to 1. */
  weight: number;
}

/** Whether the model, or a prior that it leans on, learned from any of that period. */
export function hasLearnedFrom({ settings: { train }, prior }: Recipe, period: string | null): boolean {
  if (period === null) return false;
  if (train !== null && overlap(parsePeriod(train), parsePeriod(period))) return true;
  return prior !== undefined && prior.weight > 0 && hasLearnedFrom(prior, period);
}

/** What to call one of a collection's documents. */
export function nounFor(collection: string): string {
  return collection === LEGISLATION ? "instrument" : "row";
}

/** What a reader of the digest should know of its model. */
export function describeModel(card: ModelCard, cut?: string): string {
  const { versions } = card;
  const isOutdated = versions.lemmas !== VERSIONS.lemmas || versions.features !== VERSIONS.features;
  return [
    isOutdated && "Train again: this model learned from lemmas or features that have since changed.",
    originOf(card),
    card.forecast ?? testOf(card, cut),
    cut && `The cut is set to ${cut}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function originOf({ name, settings, metrics, labelledBy, learnedFrom, prior }: ModelCard): string {
  const period = settings.train ? ` of ${settings.train}` : "";
  const labels = labelledBy ?? `the label set "${settings.labels}"`;
  const evidence = learnedFrom
    ? `${learnedFrom}${period}`
    : `${counted(metrics.train.positives, "positive")}${period}: ${labels}`;
  const start = prior?.weight
    ? ` It starts from "${prior.name}"${prior.learnedFrom ? `, trained on ${prior.learnedFrom}` : ""}, which has ${percent(prior.weight)} of the weight.`
    : "";
  return `Ranked by the model "${name}", trained on ${evidence}.${start}`;
}

/** Recall and the share flagged were measured at the model's own cut-off, so they do not hold under another cut. */
function testOf(card: ModelCard, cut?: string): string {
  const { settings, metrics } = card;
  const { recall, flagged, auc } = metrics.test ?? {};
  if (recall == null || flagged == null || auc == null) return "It has not been tested on later years.";
  const unseen = `On ${settings.test}, which ${hasLearnedFrom(card, settings.test) ? "its prior had seen" : "it never saw"},`;
  if (cut) return `${unseen} its AUC was ${auc.toFixed(2)}.`;
  return `${unseen} it found ${percent(recall)} of such positives by flagging ${percent(flagged)} of ${nounFor(card.collection)}s (AUC ${auc.toFixed(2)}).`;
}

/** The chance of being a positive, known or hidden. Null for a model that is not calibrated. */
export function probabilityOf({ calibration }: ModelCard, score: number): Estimate | null {
  return calibration ? probabilityAt(calibration, score) : null;
}
