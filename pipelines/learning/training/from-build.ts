/** `train --from BUILD`: the build's own settings, on the build's own rows. */
import { existsSync } from "node:fs";
import { fileOf } from "../../../connectors/files/builds.ts";
import { collectionsIn } from "../../../connectors/store/documents/documents.ts";
import { SiglegError, UsageError } from "../../../transforms/values/errors.ts";
import { ACT_TOPICS, readManifest } from "../../dataset/manifest.ts";
import { ingest } from "../../ingest/ingest.ts";
import { storePathOf } from "../../runtime/defaults.ts";
import { reading } from "../../runtime/job.ts";
import type { ModelCard } from "../model-card.ts";
import type { TrainOptions } from "../settings.ts";

export interface Repeat {
  options: TrainOptions;
  /** Refuses a model that learned from other rows than the build's, and otherwise says so on its card. */
  check(card: ModelCard): void;
}

/** They choose rows, which the build has done. */
const FIXED_BY_BUILD = [
  "train",
  "test",
  "labelsBefore",
  "labelsWithinMonths",
  "onlyRaters",
  "replicate",
] as const;

/** A store that is new or empty is first filled from the build. Another learner may be tried on the same rows. */
export async function repeatOf(build: string, given: TrainOptions): Promise<Repeat> {
  const { id, sigleg } = readManifest(build);
  const { settings } = sigleg;
  const clash = FIXED_BY_BUILD.find((name) => given[name] !== undefined && given[name] !== settings[name]);
  if (clash)
    throw new UsageError(`${build} has its own "${clash}". Leave that option out, or leave out --from.`);
  const { db, defaultDb, reporter, now, signal, threads, name, prior, parts } = given;
  const job = { db, defaultDb, reporter, now, signal, threads };
  const isEmpty = !existsSync(storePathOf(job)) || (await reading(job, collectionsIn)).length === 0;
  if (isEmpty) await ingest([build], job);

  const { method = settings.method, seed = settings.seed, models = settings.models } = given;
  const { features = settings.features, without = settings.without } = given;
  const actTopics = fileOf(build, ACT_TOPICS);
  return {
    options: {
      ...job,
      ...settings,
      ...{ name, prior, method, seed, models, features, without },
      // A build holds none of the user's own features.
      parts: { learners: parts?.learners },
      corpus: sigleg.collection,
      view: sigleg.view,
      actTopics: existsSync(actTopics) ? actTopics : undefined,
    },
    check(card) {
      // Grades and hit counts have checksums of their own.
      if (card.learnedFrom || card.impact) return;
      if (card.trainingData !== sigleg.trainingData) {
        throw new SiglegError(
          "BAD_INPUT",
          `The training rows or labels in ${storePathOf(job)} are not those of ${build}, so no model was kept. Name a new store with --db, and it is filled from the build.`,
        );
      }
      card.notes.push(`Its training rows and labels are those of the build ${id}.`);
    },
  };
}
