/** Loads positives and unlabelled rows, encodes them and hands them to a learner. */
import type { StoredDocument } from "../../../connectors/store/documents/documents.ts";
import { cutoffForRecall } from "../../../models/evaluation/metrics.ts";
import { crossValidate } from "../../../models/learners/folds.ts";
import type { Fitting, Learner, TrainingSet } from "../../../models/learners/learner.ts";
import { type Encoding, fitEncoder } from "../../../transforms/features/encoder.ts";
import { featureReader } from "../../../transforms/features/features.ts";
import type { Positives } from "../../../transforms/firms/positives.ts";
import { BLOCKS, type Wording } from "../../../transforms/matrix/sparse.ts";
import { counted } from "../../../transforms/text/text.ts";
import { distinct } from "../../../transforms/values/collections.ts";
import { SiglegError } from "../../../transforms/values/errors.ts";
import { formatPeriod } from "../../../transforms/values/period.ts";
import { requireFeatures } from "../population.ts";
import { runnerFor } from "../runner.ts";
import type { TrainSettings } from "../settings.ts";
import type { Training, TrainingJob } from "../trainer.ts";
import { checksumOfTraining, loadTrainingData, type TrainingData } from "../training-data.ts";
import { checkedScores, modelOf, type StoredLearner } from "./model.ts";
import { allowingForUnknown, fitAllowances, unknownNotes } from "./unknown-features.ts";

/** One to learn from, and one to hold out. */
const MIN_OF_EACH_CLASS = 2;

export async function trainOnPositives(learner: Learner, job: TrainingJob): Promise<Training<StoredLearner>> {
  const { store, collection, settings, options, ownFeatures } = job;
  const runner = runnerFor(options);
  const data = await loadTrainingData(store, collection, settings, { ...options, ownFeatures });
  const { train, test } = data;
  const positive = labelsOf(train, data.positives);
  requireBothClasses(positive, learner, data);
  await runner.step("Encoding rows", train.length);
  const { encoder, design, features } = encodeWith(learner.wording, data, settings);
  if (BLOCKS.every((block) => design[block].columns === 0)) {
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      `The training rows have no ${settings.features === "both" ? "text or categories" : settings.features} to learn from. Check the data, and --features.`,
    );
  }

  const fitting = await fitWithHeldOut(learner, {
    design,
    positive,
    oneHot: encoder.categories.map(({ oneHot }) => oneHot),
    seed: settings.seed,
    members: settings.models ?? 1,
    replicate: settings.replicate,
    runner,
  });
  const used = ownFeatures.filter(({ name }) => encoder.categories.some(({ feature }) => feature === name));
  const plain: StoredLearner = { encoder, learner: fitting.model };
  const scores = checkedScores(learner, fitting.model, design);
  const allowances = settings.replicate
    ? []
    : fitAllowances(encoder, used, { documents: train, features, scores, positive }, (documents, blinded) =>
        modelOf(learner, plain, blinded).scores(documents),
      );
  const stored = { ...plain, allowances };
  const heldRows = fitting.heldOut?.rows ?? new Int32Array();
  const heldScores = allowingForUnknown(
    allowances,
    fitting.heldOut?.scores ?? new Float64Array(),
    (place) => features[heldRows[place]],
  );
  const readFeatures = featureReader(data.context, used);
  return {
    stored,
    period: data.period,
    view: data.view,
    coverage: data.coverage,
    leftOut: data.leftOut,
    trainingData: checksumOfTraining(data),
    columns: Object.fromEntries(BLOCKS.map((block) => [block, design[block].columns])),
    cutoff:
      fitting.cutoff ??
      cutoffForRecall(
        heldScores,
        Uint8Array.from(heldRows, (row) => positive[row]),
      ),
    train: {
      documents: train,
      scores: allowingForUnknown(allowances, scores, (row) => features[row]),
      positive,
    },
    test:
      test.length > 0
        ? {
            documents: test,
            scores: modelOf(learner, stored, used).scores(test),
            positive: labelsOf(test, data.testPositives),
          }
        : undefined,
    heldOut: fitting.heldOut && { rows: heldRows, scores: heldScores },
    fit: fitting.fit ?? { converged: true, costs: {} },
    notes: [
      ...labelNotes(data, settings),
      ...(fitting.notes ?? []),
      ...unknownNotes(
        allowances,
        test.map((document) => readFeatures(document, data.view)),
      ),
    ],
    card: used.length > 0 ? { ownFeatures: used.map(({ name }) => name) } : {},
  };
}

export function encodeWith(
  wording: Wording | undefined,
  { train, view, context, positives, ownFeatures }: TrainingData,
  settings: TrainSettings,
): Encoding {
  requireFeatures(settings.without, train, ownFeatures);
  const without = distinct([...settings.without, ...positives.signals]);
  return fitEncoder(
    train,
    { wording: wording ?? "rich", view, featureSet: settings.features, without, ownFeatures },
    context,
  );
}

/** A learner that names no cut-off needs held-out scores to place one. */
async function fitWithHeldOut(learner: Learner, input: TrainingSet): Promise<Fitting<unknown>> {
  const fitting = await learner.fit(input);
  if (fitting?.model === undefined)
    throw new SiglegError("USAGE", `The learner ${learner.name} must return { model } from fit.`);
  if (fitting.cutoff !== undefined || fitting.heldOut) return fitting;
  const checked: Learner = {
    name: learner.name,
    fit: (fold) => learner.fit(fold),
    scores: (model, rows) => checkedScores(learner, model, rows),
  };
  return { ...fitting, heldOut: await crossValidate(checked, input) };
}

function labelsOf(documents: readonly StoredDocument[], { ids }: Positives): Uint8Array {
  return Uint8Array.from(documents, ({ id }) => Number(ids.has(id)));
}

function requireBothClasses(
  positive: Uint8Array,
  { name, minPositives = MIN_OF_EACH_CLASS }: Learner,
  { period }: TrainingData,
): void {
  const positives = positive.reduce((sum, is) => sum + is, 0);
  const where = `The training rows${period ? ` of ${formatPeriod(period)}` : ""} hold`;
  if (positives < minPositives) {
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      `${where} ${positives === 0 ? "no positives" : counted(positives, "positive")}, and ${name} needs ${minPositives}. Add more with "sigleg positives import FILE", or widen --train.`,
    );
  }
  if (positive.length - positives < MIN_OF_EACH_CLASS) {
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      `${where} almost only positives. Ingest the rest of that period too, so that there is something to tell them from.`,
    );
  }
}

function labelNotes(
  { positives: { belowThreshold, signals, notes } }: TrainingData,
  { minRaters }: TrainSettings,
): string[] {
  return [
    ...(belowThreshold > 0
      ? [
          `${counted(belowThreshold, "instrument")} with fewer than ${minRaters} raters stayed unlabelled (see --min-raters).`,
        ]
      : []),
    ...notes,
    ...signals.map((signal) => `The feature ${signal} is left out, because the labels come from it.`),
  ];
}
