import { sha256 } from "../../connectors/files/checksums.ts";
import type { StoredDocument } from "../../connectors/store/documents/documents.ts";
import { DEFAULT_LABEL_SET } from "../../connectors/store/labels/labels.ts";
import { saveModel } from "../../connectors/store/models.ts";
import type { Store } from "../../connectors/store/store.ts";
import { calibrate } from "../../models/evaluation/calibration.ts";
import { evaluate } from "../../models/evaluation/metrics.ts";
import { fitEncoder } from "../../transforms/features/encoder.ts";
import { DEFAULT_MIN_RATERS, type Positives } from "../../transforms/firms/positives.ts";
import { pack } from "../../transforms/matrix/packed-json.ts";
import { BLOCKS } from "../../transforms/matrix/sparse.ts";
import { DEFAULT_TYPES, isDraft } from "../../transforms/records/identity.ts";
import type { View } from "../../transforms/records/records.ts";
import { VERSIONS } from "../../transforms/records/versions.ts";
import { counted } from "../../transforms/text/text.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { formatPeriod } from "../../transforms/values/period.ts";
import { type CollectionOptions, chooseCollection, writing } from "../runtime/job.ts";
import { defaultThreads } from "../runtime/pool.ts";
import { recipeFor } from "./fit.ts";
import {
  type Method,
  type Model,
  type ModelCard,
  scoreDesign,
  scoresOf,
  type TrainSettings,
} from "./model-card.ts";
import { digestModelName } from "./model-choice.ts";
import { requireFeatures } from "./population.ts";
import { STARTER } from "./scorer.ts";
import { checksumOfTraining, loadTrainingData, positivesByYear, type TrainingData } from "./training-data.ts";
import { rowsPerWeekOf } from "./with-cut.ts";

export interface TrainOptions extends CollectionOptions, Partial<TrainSettings> {
  /** Default: the method and a checksum of the model, so that equal models get equal names. */
  name?: string;
  /** Default: the deepest view that covers 95% of the training period. */
  view?: View;
  /** A table of Acts and their topics, laid over the one that ships. */
  actTopics?: string;
  threads?: number;
  /** Learn from these raters alone, by their IDs. The test still counts every rater. */
  onlyRaters?: string[];
}

export interface Trained {
  card: ModelCard;
  model: Model;
  /** The model as it is stored. */
  body: string;
  /** By document key, for the training and test rows. */
  scores: [number, number][];
}

const METHODS: readonly Method[] = ["ranker", "rocchio-svm", "impact"];
const ENSEMBLE_SIZE = 100;
const MIN_UNLABELLED = 2;

/** Fits a model, stores it with its scores, and returns its card. */
export function train(options: TrainOptions = {}): Promise<ModelCard> {
  return writing(options, { command: "train", existing: true }, async (store, run) => {
    if (options.name === STARTER || options.name === digestModelName(store)) {
      throw new UsageError(
        `The name ${options.name} belongs to the starter or to the digest's model, which training never replaces. Choose another.`,
      );
    }
    const trained = await trainOn(store, chooseCollection(store, options), options);
    storeTrained(store, run, trained);
    return trained.card;
  });
}

export function storeTrained(store: Store, run: number, { card, body, scores }: Trained): void {
  saveModel(
    store,
    run,
    { name: card.name, collection: card.collection, card: JSON.stringify(card), body },
    scores,
  );
}

export async function trainOn(store: Store, collection: string, options: TrainOptions): Promise<Trained> {
  const settings = settingsOf(options);
  if (settings.method === "impact")
    return (await import("./impact/train.ts")).trainImpact(store, collection, settings, options);
  const recipe = recipeFor(settings.method);
  const data = await loadTrainingData(store, collection, settings, options);
  const { view, positives, train, test } = data;
  settings.train = data.period && formatPeriod(data.period);
  const labelsOf = (documents: readonly StoredDocument[], { ids }: Positives): Uint8Array =>
    Uint8Array.from(documents, ({ id }) => Number(ids.has(id)));
  const positive = labelsOf(train, positives);
  requireBothClasses(positive, recipe.minPositives, settings);

  const { encoder, design } = encodeTraining(data, settings);
  const columns = Object.fromEntries(BLOCKS.map((block) => [block, design[block].columns]));
  if (BLOCKS.every((block) => design[block].columns === 0)) {
    throw new Error(
      `The training rows have no ${settings.features === "both" ? "text or categories" : settings.features} to learn from. Check the data, and --features.`,
    );
  }
  const threads = options.threads ?? defaultThreads();
  const { learner, fit, notes, heldOut } = await recipe.fit({
    encoder,
    design,
    positive,
    settings,
    threads,
    reporter: options.reporter,
  });

  const model: Model = { encoder, learner };
  const body = pack(model);
  const { cutoff } = learner;
  const trainScores = scoreDesign(learner, design);
  const testScores = test.length > 0 ? scoresOf(model, test) : undefined;
  const card: ModelCard = {
    name: options.name ?? `${settings.method}-${sha256(body).slice(0, 8)}`,
    collection,
    settings,
    view,
    trainingData: checksumOfTraining(data),
    versions: VERSIONS,
    coverage: data.coverage,
    columns,
    cutoff,
    calibration: heldOut && calibrate(heldOut.scores, heldOut.positive, settings.seed),
    rowsPerWeek: rowsPerWeekOf(train),
    leftOut: data.leftOut,
    positivesByYear: [
      ...positivesByYear("train", train, positives.ids),
      ...positivesByYear("test", test, data.testPositives.ids),
    ],
    metrics: {
      train: evaluate(trainScores, positive, cutoff),
      heldOut: heldOut && evaluate(heldOut.scores, heldOut.positive, cutoff),
      test: testScores && evaluate(testScores, labelsOf(test, data.testPositives), cutoff),
    },
    fit,
    notes: [
      ...labelNotes(data, settings),
      ...notes,
      ...(fit.converged ? [] : ["The solver stopped before it converged."]),
    ],
  };
  const scores = [...trainScores, ...(testScores ?? [])];
  return { card, model, body, scores: [...train, ...test].map(({ key }, row) => [key, scores[row]]) };
}

export function encodeTraining(
  { train, view, context, positives }: TrainingData,
  settings: TrainSettings,
): ReturnType<typeof fitEncoder> {
  const without = distinct([...settings.without, ...positives.signals]);
  requireFeatures(settings.without, train);
  return fitEncoder(
    train,
    { wording: recipeFor(settings.method).wording, view, featureSet: settings.features, without },
    context,
  );
}

export function settingsOf(options: TrainOptions): TrainSettings {
  const method = options.method ?? "ranker";
  if (!METHODS.includes(method))
    throw new UsageError(`There is no method "${method}". Use ${METHODS.join(", ")}.`);
  return {
    method,
    train: options.train ?? null,
    test: options.test ?? null,
    seed: options.seed ?? 1,
    features: options.features ?? "both",
    without: options.without ?? [],
    labels: options.labels ?? DEFAULT_LABEL_SET,
    minRaters: options.minRaters ?? DEFAULT_MIN_RATERS,
    raterYears: options.raterYears,
    allFirms: options.allFirms,
    labelsBefore: options.labelsBefore,
    labelsWithinMonths: options.labelsWithinMonths,
    minAgeMonths: options.minAgeMonths,
    types: (options.types ?? DEFAULT_TYPES).filter((type) => !isDraft(type)),
    replicate: options.replicate ?? false,
    models: method === "rocchio-svm" ? (options.models ?? ENSEMBLE_SIZE) : null,
  };
}

function requireBothClasses(
  positive: Uint8Array,
  minPositives: number,
  { method, train }: TrainSettings,
): void {
  const positives = positive.reduce((sum, is) => sum + is, 0);
  const where = `The training rows${train ? ` of ${train}` : ""} hold`;
  if (positives < minPositives) {
    throw new Error(
      `${where} ${positives === 0 ? "no positives" : counted(positives, "positive")}, and ${method} needs ${minPositives}. Add more with "sigleg positives import FILE", or widen --train.`,
    );
  }
  if (positive.length - positives < MIN_UNLABELLED) {
    throw new Error(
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
