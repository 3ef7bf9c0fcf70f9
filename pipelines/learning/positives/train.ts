/** Loads positives and unlabelled rows, encodes them, and accounts for the model that a learner makes of them. */
import type { StoredDocument } from "../../../connectors/store/documents/documents.ts";
import type { Learner } from "../../../models/learners/learner.ts";
import { type Encoding, fitEncoder } from "../../../transforms/features/encoder.ts";
import type { Feature } from "../../../transforms/features/feature.ts";
import type { Positives } from "../../../transforms/firms/positives.ts";
import { BLOCKS, type Design, type Wording } from "../../../transforms/matrix/sparse.ts";
import { counted } from "../../../transforms/text/text.ts";
import { distinct } from "../../../transforms/values/collections.ts";
import { SiglegError } from "../../../transforms/values/errors.ts";
import { formatPeriod } from "../../../transforms/values/period.ts";
import { nounFor } from "../model-card.ts";
import { requireFeatures } from "../population.ts";
import { runnerFor } from "../runner.ts";
import type { TrainSettings } from "../settings.ts";
import type { Training, TrainingJob } from "../trainer.ts";
import { checksumOfTraining, loadTrainingData, type TrainingData } from "../training-data.ts";
import { fitModel } from "./fit.ts";
import { modelOf, type StoredLearner } from "./model.ts";
import { unknownNotes } from "./unknown-features.ts";

/** One to learn from, and one to hold out. */
const MIN_OF_EACH_CLASS = 2;

export async function trainOnPositives(learner: Learner, job: TrainingJob): Promise<Training<StoredLearner>> {
  const { store, collection, settings, options, ownFeatures } = job;
  const runner = runnerFor(options);
  const data = await loadTrainingData(store, collection, settings, { ...options, ownFeatures });
  const { period, view, coverage, leftOut, train, test } = data;
  const positive = labelsOf(train, data.positives);
  requireBothClasses(positive, learner, data);
  await runner.step("Encoding rows", train.length);
  const encoding = encodeWith(learner.wording, data, settings);
  const { encoder, design } = encoding;
  requireColumns(design, settings);

  const used = ownFeatures.filter(({ name }) => encoder.categories.some(({ feature }) => feature === name));
  const { stored, scores, heldOut, cutoff, fit, notes } = await fitModel(learner, encoding, {
    documents: train,
    positive,
    ownFeatures: used,
    settings,
    runner,
  });
  const model = modelOf(learner, stored, used);
  return {
    stored,
    period,
    view,
    coverage,
    leftOut,
    cutoff,
    heldOut,
    fit,
    trainingData: checksumOfTraining(data),
    columns: Object.fromEntries(BLOCKS.map((block) => [block, design[block].columns])),
    train: { documents: train, scores, positive },
    test:
      test.length > 0
        ? { documents: test, scores: model.scores(test), positive: labelsOf(test, data.testPositives) }
        : undefined,
    notes: [
      ...labelNotes(data, job),
      ...notes,
      ...unusedNotes(data, used, settings),
      ...unknownNotes(model, test),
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

function requireColumns(design: Design, { features }: TrainSettings): void {
  if (BLOCKS.some((block) => design[block].columns > 0)) return;
  throw new SiglegError(
    "TOO_LITTLE_DATA",
    `The training rows have no ${features === "both" ? "text or categories" : features} to learn from. Check the data, and --features.`,
  );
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
  { collection, settings: { minRaters } }: TrainingJob,
): string[] {
  return [
    ...(belowThreshold > 0
      ? [
          `${counted(belowThreshold, nounFor(collection))} with fewer than ${minRaters} raters stayed unlabelled (see --min-raters).`,
        ]
      : []),
    ...notes,
    ...signals.map((signal) => `The feature ${signal} is left out, because the labels come from it.`),
  ];
}

/** The user would otherwise believe that the model reads a feature that it does not. */
function unusedNotes(
  { ownFeatures, view }: TrainingData,
  used: readonly Feature[],
  settings: TrainSettings,
): string[] {
  return ownFeatures
    .filter(
      (feature) =>
        !used.includes(feature) && settings.features !== "text" && !settings.without.includes(feature.name),
    )
    .map(({ name, view: needed }) =>
      needed === "full" && view !== "full"
        ? `The feature ${name} is left out, because it needs the full view.`
        : `The feature ${name} is left out, because it tells no training row from another.`,
    );
}
