/** Fits a learner on encoded rows, and adds what it left to sigleg: held-out scores, a cut-off and allowances. */
import { cutoffForRecall } from "../../../models/evaluation/metrics.ts";
import { crossValidate } from "../../../models/learners/folds.ts";
import type { Fitting, Learner, Runner, TrainingSet } from "../../../models/learners/learner.ts";
import type { Encoding } from "../../../transforms/features/encoder.ts";
import type { Feature } from "../../../transforms/features/feature.ts";
import type { LemmatisedDocument } from "../../../transforms/records/records.ts";
import { UsageError } from "../../../transforms/values/errors.ts";
import type { TrainSettings } from "../settings.ts";
import type { Training } from "../trainer.ts";
import { checkedScores, modelOf, type StoredLearner } from "./model.ts";
import { allowingForUnknown, fitAllowances } from "./unknown-features.ts";

export interface FitJob {
  documents: readonly LemmatisedDocument[];
  positive: Uint8Array;
  ownFeatures: readonly Feature[];
  settings: TrainSettings;
  runner: Runner;
}

export interface FittedModel
  extends Pick<Training<StoredLearner>, "stored" | "heldOut" | "cutoff" | "fit" | "notes"> {
  /** Of the training rows. */
  scores: Float64Array;
}

export async function fitModel(
  learner: Learner,
  { encoder, design, features }: Encoding,
  { documents, positive, ownFeatures, settings: { seed, models, replicate }, runner }: FitJob,
): Promise<FittedModel> {
  const oneHot = encoder.categories.map((column) => column.oneHot);
  const fitting = await fitWithHeldOut(learner, {
    design,
    positive,
    oneHot,
    seed,
    members: models ?? 1,
    replicate,
    runner,
  });
  const plain: StoredLearner = { encoder, learner: fitting.model };
  const scores = checkedScores(learner, fitting.model, design);
  const allowances = replicate
    ? []
    : fitAllowances(encoder, ownFeatures, { documents, features, scores, positive }, (rows, blinded) =>
        modelOf(learner, plain, blinded).scores(rows),
      );

  const { rows, scores: plainHeldOut } = fitting.heldOut ?? {
    rows: new Int32Array(),
    scores: new Float64Array(),
  };
  const heldOut = {
    rows,
    scores: allowingForUnknown(allowances, plainHeldOut, (place) => features[rows[place]]),
  };
  const heldPositive = Uint8Array.from(rows, (row) => positive[row]);
  return {
    stored: { ...plain, allowances },
    scores: allowingForUnknown(allowances, scores, (row) => features[row]),
    heldOut: fitting.heldOut && heldOut,
    cutoff: fitting.cutoff ?? cutoffForRecall(heldOut.scores, heldPositive),
    fit: fitting.fit ?? { converged: true, costs: {} },
    notes: fitting.notes ?? [],
  };
}

/** A learner that names no cut-off needs held-out scores to place one. */
async function fitWithHeldOut(learner: Learner, input: TrainingSet): Promise<Fitting<unknown>> {
  const fitting = await learner.fit(input);
  if (fitting?.model === undefined)
    throw new UsageError(`The learner ${learner.name} must return { model } from fit.`);
  if (fitting.cutoff !== undefined || fitting.heldOut) return fitting;
  const checked: Learner = {
    name: learner.name,
    fit: (fold) => learner.fit(fold),
    scores: (model, rows) => checkedScores(learner, model, rows),
  };
  return { ...fitting, heldOut: await crossValidate(checked, input) };
}
