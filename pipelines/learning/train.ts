/** Trains a model by any method, and stores it. */
import { stopIfAborted } from "../../connectors/signals.ts";
import { DEFAULT_LABEL_SET } from "../../connectors/store/labels/labels.ts";
import { modelRows, saveModel } from "../../connectors/store/models.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Encoding } from "../../transforms/features/encoder.ts";
import { DEFAULT_MIN_RATERS } from "../../transforms/firms/positives.ts";
import { pack } from "../../transforms/matrix/packed-json.ts";
import { DEFAULT_TYPES, isDraft } from "../../transforms/records/identity.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { checkOptions } from "../runtime/check-options.ts";
import { chooseCollection, writing } from "../runtime/job.ts";
import { type Parts, userPartsOf } from "../runtime/parts.ts";
import type { ModelCard } from "./model-card.ts";
import { digestModelName } from "./model-choice.ts";
import { encodeWith } from "./positives/train.ts";
import { takesNoPrior, withPrior } from "./prior/train.ts";
import { STARTER, scorerNamed } from "./scorer.ts";
import type { TrainOptions, TrainSettings } from "./settings.ts";
import type { TrainingJob } from "./trainer.ts";
import { trainerFor } from "./trainers.ts";
import { makeCard } from "./training/make-card.ts";
import type { TrainingData } from "./training-data.ts";

export type { TrainOptions } from "./settings.ts";

export interface Trained {
  card: ModelCard;
  /** The model as it is stored. */
  body: string;
  /** By document key, for the training and test rows. */
  scores: [number, number][];
}

/** Fits a model, stores it with its scores, and returns its card. */
export async function train(given: TrainOptions = {}): Promise<ModelCard> {
  checkOptions(given);
  const repeat =
    given.from === undefined
      ? undefined
      : await (await import("./training/from-build.ts")).repeatOf(given.from, given);
  const options = repeat?.options ?? given;
  return writing(options, { command: "train", existing: true }, async (store, run) => {
    const collection = chooseCollection(store, options);
    if (options.name !== undefined) requireFreeName(store, collection, options.name);
    const trained = await store.snapshot(() => trainOn(store, collection, options));
    repeat?.check(trained.card);
    await stopIfAborted(options.signal);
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

/** Only reads the store. */
export async function trainOn(store: Store, collection: string, options: TrainOptions): Promise<Trained> {
  const parts = userPartsOf(store);
  const settings = settingsOf({ ...options, parts });
  const job: TrainingJob = { store, collection, settings, options, ownFeatures: parts.features ?? [] };
  const prior = settings.prior === undefined ? undefined : scorerNamed(store, settings.prior);
  const trainer = trainerFor(settings.method, parts.learners);
  if (prior && trainer.lacksHeldOut) throw takesNoPrior(settings.method);
  const own = await trainer.train(job);
  const training = prior ? withPrior(own, prior, job) : own;
  const body = pack(training.stored);
  const card = makeCard(job, training, body);
  const scores = [training.train, training.test ?? []]
    .flat()
    .flatMap(({ documents, scores }) =>
      documents.map(({ key }, row): [number, number] => [key, scores[row]]),
    );
  return { card, body, scores };
}

/** The rows as the settings' learner would see them, for a build. */
export function encodeTraining(data: TrainingData, settings: TrainSettings, parts?: Parts): Encoding {
  const { learner } = trainerFor(settings.method, parts?.learners);
  if (learner) return encodeWith(learner.wording, data, settings);
  throw new UsageError(
    `The method ${settings.method} does not learn from positives, and this needs one that does, such as ranker or rocchio-svm.`,
  );
}

export function settingsOf(options: TrainOptions): TrainSettings {
  const method = options.method ?? "ranker";
  const ensembleSize = trainerFor(method, options.parts?.learners).learner?.ensembleSize;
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
    onlyRaters: options.onlyRaters,
    labelsBefore: options.labelsBefore,
    labelsWithinMonths: options.labelsWithinMonths,
    minAgeMonths: options.minAgeMonths,
    types: (options.types ?? DEFAULT_TYPES).filter((type) => !isDraft(type)),
    replicate: options.replicate ?? false,
    models: ensembleSize ? (options.models ?? ensembleSize) : null,
    prior: options.prior,
  };
}

/** A model replaces only its namesake in the same collection. */
function requireFreeName(store: Store, collection: string, name: string): void {
  if (typeof name !== "string" || name.trim() === "")
    throw new UsageError("name: give a name, or leave it out.");
  if (name === STARTER || name === digestModelName(store)) {
    throw new UsageError(
      `The name ${name} belongs to the starter or to the digest's model, which training never replaces. Choose another.`,
    );
  }
  const namesake = modelRows(store).find((row) => row.name === name);
  if (namesake && namesake.collection !== collection)
    throw new UsageError(`The name ${name} belongs to a model of "${namesake.collection}". Choose another.`);
}
