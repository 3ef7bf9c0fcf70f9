/** Everything in a build that its id stands for: the data, the codebook, the attribution and the manifest. */
import { writeTextResource } from "../../connectors/outputs/data-package.ts";
import { type Sealed, seal } from "../../connectors/outputs/sealed.ts";
import { creditOf } from "../../connectors/store/documents/corpus-credits.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { ActTopics } from "../../transforms/features/act-topics.ts";
import type { Encoder } from "../../transforms/features/encoder.ts";
import type { RowLayout } from "../../transforms/records/fields.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { VERSIONS } from "../../transforms/records/versions.ts";
import { formatPeriod } from "../../transforms/values/period.ts";
import { graded } from "../grades/trainer.ts";
import { checksumOfGraded, loadGradedData } from "../grades/training-data.ts";
import { encodeWith } from "../learning/positives/train.ts";
import type { TrainOptions, TrainSettings } from "../learning/settings.ts";
import { encodeTraining, settingsOf } from "../learning/train.ts";
import { checksumOfTraining, loadTrainingData, type TrainingData } from "../learning/training-data.ts";
import { chooseCollection } from "../runtime/job.ts";
import { attribution, codebook, licencesOf } from "./codebook.ts";
import { writeContents } from "./contents.ts";
import { layoutFor } from "./document-row.ts";
import type { Manifest } from "./manifest.ts";

interface Frozen {
  data: TrainingData;
  encoder: Encoder;
  checksum: string;
}

/** `original` is the build that this one repeats, if it does. */
export async function writeDataset(
  folder: string,
  store: Store,
  options: TrainOptions,
  actTopics: ActTopics,
  original?: Sealed<Manifest>,
): Promise<Sealed<Manifest>> {
  const { threads, reporter, signal } = options;
  const collection = chooseCollection(store, options);
  const settings = settingsOf(options);
  const freeze = settings.method === graded.name ? fromGrades : fromPositives;
  const { data, encoder, checksum } = await freeze(store, collection, settings, options);
  const credit = creditOf(store, collection);
  const sigleg: Manifest["sigleg"] = {
    collection,
    view: data.view,
    settings: { ...settings, train: data.period && formatPeriod(data.period) },
    versions: VERSIONS,
    trainingData: checksum,
    labelsCollected: data.positives.exclusions.length > 0 ? data.positives.collected : null,
    credit: (credit.source ?? credit.licence) === undefined ? undefined : credit,
  };
  const layout = original ? layoutOf(original) : layoutFor(collection);
  const { resources, features } = await writeContents(folder, {
    store,
    collection,
    layout,
    data,
    encoder,
    actTopics,
    threads,
    reporter,
    signal,
  });
  resources.push(
    await writeTextResource(folder, "CODEBOOK.md", "What each file and field means.", [
      codebook(resources, sigleg, layout, features),
    ]),
    await writeTextResource(folder, "ATTRIBUTION.md", "Whose work this holds, and under what licence.", [
      attribution(collection, credit),
    ]),
  );
  const manifest: Manifest = {
    name: `sigleg-${collection.toLowerCase().replace(/[^a-z0-9]+/g, "-")}`,
    title: `${collection === LEGISLATION ? "UK statutory instruments" : `The corpus ${collection}`}, with features and positives`,
    licenses: licencesOf(collection, credit),
    sources: credit.source === undefined ? undefined : [{ title: credit.source }],
    resources,
    sigleg,
  };
  // Where other versions of the transforms gave these very files, it is the same dataset and keeps its id.
  const asThen = original && seal({ ...manifest, sigleg: { ...sigleg, versions: original.sigleg.versions } });
  return asThen && asThen.id === original.id ? asThen : seal(manifest);
}

/** A repeat has the columns of its original. */
function layoutOf({ resources }: Manifest): RowLayout {
  return resources[0].schema?.fields.some(({ name }) => name === "link") ? "corpus" : "instrument";
}

async function fromPositives(
  store: Store,
  collection: string,
  settings: TrainSettings,
  options: TrainOptions,
): Promise<Frozen> {
  const data = await loadTrainingData(store, collection, settings, { ...options, allowsUnlabelled: true });
  return {
    data,
    encoder: encodeTraining(data, settings, options.parts).encoder,
    checksum: checksumOfTraining(data),
  };
}

/** The splits are the graded rows, and the matrix has the ranker's columns. */
async function fromGrades(
  store: Store,
  collection: string,
  settings: TrainSettings,
  options: TrainOptions,
): Promise<Frozen> {
  const gradedData = loadGradedData({ store, collection, settings, options, ownFeatures: [] });
  const { period, view, train, test } = gradedData;
  const inPeriod = { ...settings, train: period && formatPeriod(period), test: null };
  const data: TrainingData = {
    ...(await loadTrainingData(store, collection, inPeriod, { ...options, view, allowsUnlabelled: true })),
    period,
    train: train.map(({ document }) => document),
    test: test.map(({ document }) => document),
  };
  return {
    data,
    encoder: encodeWith("rich", data, settings).encoder,
    checksum: checksumOfGraded(gradedData),
  };
}
