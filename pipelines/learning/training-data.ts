/** Loads the rows and labels for a model, or says what is missing. */

import { createHash } from "node:crypto";
import {
  documentBatches,
  documentById,
  documentsIn,
  holdingsOf,
  type StoredDocument,
} from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import { textOf } from "../../transforms/features/encoder.ts";
import type { Feature, FeatureContext } from "../../transforms/features/feature.ts";
import { featureReader } from "../../transforms/features/features.ts";
import type { View } from "../../transforms/records/records.ts";
import { counted } from "../../transforms/text/text.ts";
import { addDays } from "../../transforms/values/dates.ts";
import { SiglegError, UsageError } from "../../transforms/values/errors.ts";
import { formatPeriod, overlap, type Period, parsePeriod } from "../../transforms/values/period.ts";
import { type Labels, loadPositives } from "../labels/positives.ts";
import { nounFor } from "./model-card.ts";
import {
  appendixDrops,
  contextFor,
  coverageOf,
  deepestView,
  type LeftOut,
  lackingView,
  outsidePopulation,
  sift,
} from "./population.ts";
import type { TrainSettings } from "./settings.ts";

export interface TrainingData {
  /** Null only in a corpus without years. */
  period: Period | null;
  view: View;
  coverage: number;
  context: FeatureContext;
  ownFeatures: readonly Feature[];
  positives: Labels;
  /** A forecast is judged by the citations that came later, so `labelsBefore` does not limit these. */
  testPositives: Labels;
  train: StoredDocument[];
  test: StoredDocument[];
  leftOut: LeftOut[];
}

export async function loadTrainingData(
  store: Store,
  collection: string,
  settings: TrainSettings,
  options: {
    view?: View;
    actTopics?: string;
    allowsUnlabelled?: boolean;
    ownFeatures?: readonly Feature[];
  },
): Promise<TrainingData> {
  const { train: given, test: testPeriod } = periodsOf(settings);
  const positives = loadPositives(store, collection, settings, settings.onlyRaters);
  const isUnlabelled = positives.ids.size === 0;
  if (isUnlabelled && !options.allowsUnlabelled)
    throw new SiglegError("TOO_LITTLE_DATA", noPositives(positives, settings, nounFor(collection)));
  const years =
    isUnlabelled && testPeriod
      ? yearsHeld(store, collection)
      : [...positives.ids].flatMap((id) => documentById(store, collection, id)?.year ?? []);
  const period = given ?? spanBefore(years, testPeriod);

  const { ownFeatures = [] } = options;
  // The user's features may read the prose, which those that ship never do.
  const rowsIn = (within: Period | null): StoredDocument[] =>
    ownFeatures.length > 0
      ? [...documentBatches(store, collection, within ?? undefined, Number.MAX_SAFE_INTEGER)].flat()
      : documentsIn(store, collection, within ?? undefined);
  const inPeriod = rowsIn(period);
  const testPositives =
    testPeriod && (settings.labelsBefore || settings.onlyRaters)
      ? loadPositives(store, collection, { ...settings, labelsBefore: undefined })
      : positives;
  const outside = outsidePopulation(store, collection, settings.types);
  const population = inPeriod.filter(
    (document) => ![...outside, ...positives.exclusions].some(({ applies }) => applies(document)),
  );
  const view = options.view ?? deepestView(population);
  const context = await contextFor(population, view, options.actTopics);
  const drops =
    settings.replicate && settings.features !== "text" ? appendixDrops(population, view, context) : [];

  const usable = (
    name: LeftOut["period"],
    documents: StoredDocument[],
    within: Period | null,
  ): ReturnType<typeof sift<StoredDocument>> => {
    const { exclusions, ids } = name === "train" ? positives : testPositives;
    const sifted = sift(documents, [...outside, ...exclusions, lackingView(view), ...drops], ids, name);
    if (sifted.kept.length === 0 && (within || !options.allowsUnlabelled))
      throw new SiglegError("TOO_LITTLE_DATA", emptyPeriod(store, collection, within, sifted.leftOut));
    return sifted;
  };
  const train = usable("train", inPeriod, period);
  const test = testPeriod ? usable("test", rowsIn(testPeriod), testPeriod) : { kept: [], leftOut: [] };
  return {
    period,
    view,
    coverage: coverageOf(population, view),
    context,
    ownFeatures,
    positives,
    testPositives,
    train: train.kept,
    test: test.kept,
    leftOut: [...train.leftOut, ...test.leftOut],
  };
}

export function periodsOf(settings: TrainSettings): Record<LeftOut["period"], Period | null> {
  const [train, test] = [settings.train, settings.test].map((text) =>
    text === null ? null : parsePeriod(text),
  );
  if (train && test && overlap(train, test)) {
    throw new UsageError(
      `The training period ${settings.train} and the test period ${settings.test} overlap. Test on later ones.`,
    );
  }
  return { train, test };
}

/** Names the training rows and their labels as a learner sees them, whatever store they are in. */
export function checksumOfTraining({ train, view, context, ownFeatures, positives }: TrainingData): string {
  const featuresOf = featureReader(context, ownFeatures);
  const hash = createHash("sha256");
  for (const document of train) {
    const features = Object.entries(featuresOf(document, view)).filter(
      ([name]) => !positives.signals.includes(name),
    );
    hash.update(
      JSON.stringify([
        document.id,
        positives.ids.has(document.id),
        document.lemmas.title,
        textOf(document, view),
        features,
      ]),
    );
  }
  return `sha256:${hash.digest("hex")}`;
}

export function emptyPeriod(
  store: Store,
  collection: string,
  period: Period | null,
  leftOut: readonly LeftOut[] = [],
): string {
  const where = period ? `in ${formatPeriod(period)}` : "in the store";
  if (leftOut.length > 0) {
    const reasons = leftOut.map(({ count, reason }) => `${count}: ${reason}`).join("; ");
    return `Nothing ${where} can be used (${reasons}). Choose another period, or ingest more of this one.`;
  }
  const years = yearsHeld(store, collection);
  const held = years.length > 0 ? `the years ${Math.min(...years)} to ${Math.max(...years)}` : "no years";
  return `There is nothing ${where}${period?.by === "date" ? " that has a date" : ""}; the store holds ${held}. Choose another period, or ingest this one.`;
}

function yearsHeld(store: Store, collection: string): number[] {
  return holdingsOf(store).flatMap((holding) =>
    holding.collection === collection ? (holding.year ?? []) : [],
  );
}

/** Years before the first positive or after the last were never labelled, and would only pass for negatives. */
export function spanBefore(years: readonly number[], test: Period | null): Period | null {
  if (years.length === 0 && !test) return null;
  const [from, last] = [Math.min(...new Set(years)), Math.max(...new Set(years))];
  const before: Period | undefined =
    test?.by === "date"
      ? { by: "date", from: `${from}-01-01`, to: addDays(test.from, -1) }
      : { by: "year", from, to: Math.min(last, test ? test.from - 1 : last) };
  if (years.length > 0 && before.from <= before.to) return before;
  throw new SiglegError(
    "TOO_LITTLE_DATA",
    "There are no positives before the test period. Choose a later one, or give --train.",
  );
}

function noPositives(
  { belowThreshold, notes }: Labels,
  { labels, minRaters }: TrainSettings,
  noun: string,
): string {
  if (belowThreshold === 0 && notes.length > 0)
    return `There are no positives. ${notes.join(" ")} Loosen those settings.`;
  return belowThreshold > 0
    ? `There are no positives: ${counted(belowThreshold, noun)} have raters, but none has ${minRaters}. Lower --min-raters, or add more with "sigleg positives import FILE".`
    : `There are no positives in the label set "${labels}". Add some with "sigleg positives import FILE".`;
}
