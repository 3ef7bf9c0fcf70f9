/**
 * A model that always knew a feature in training would take its absence for evidence, and all later scores would
 * shift. So some training rows are scored again with it hidden, and a row that lacks it is moved back by as much.
 */
import { fitRescaling, type Rescaling, rescaled } from "../../../models/evaluation/rescaling.ts";
import type { Encoder } from "../../../transforms/features/encoder.ts";
import type { Feature, FeatureValues } from "../../../transforms/features/feature.ts";
import { FEATURES } from "../../../transforms/features/features.ts";
import type { LemmatisedDocument } from "../../../transforms/records/records.ts";
import { percent } from "../../../transforms/text/text.ts";
import { distinct, groupedBy } from "../../../transforms/values/collections.ts";
import type { Model } from "../model.ts";

/** For a feature, what to do to the score of a row that lacks it. */
export interface Allowance {
  feature: string;
  rescaling: Rescaling;
}

export interface KnownRows {
  documents: readonly LemmatisedDocument[];
  features: readonly FeatureValues[];
  scores: Float64Array;
  positive: Uint8Array;
}

type Scoring = (documents: readonly LemmatisedDocument[], ownFeatures: readonly Feature[]) => Float64Array;

/** Where more than a quarter of the training rows lack a feature, the learner has seen what that means. */
const USUALLY_KNOWN = 0.75;
/** The features share one budget of rows to score again, though each gets enough to place ten quantiles. */
const ROWS_SAMPLED = { inAll: 800, leastForEach: 100 } as const;

export function fitAllowances(
  encoder: Encoder,
  ownFeatures: readonly Feature[],
  { documents, features, scores, positive }: KnownRows,
  score: Scoring,
): Allowance[] {
  const canBeUnknown = (name: string): boolean =>
    documents[0].features !== undefined || FEATURES.every((feature) => feature.name !== name || feature.fact);
  const names = distinct(encoder.categories.map(({ feature }) => feature)).filter(
    (name) => canBeUnknown(name) && isUsuallyKnown(name, features),
  );
  const size = Math.max(ROWS_SAMPLED.leastForEach, ROWS_SAMPLED.inAll / names.length);
  const samples = names.map((name) => {
    // A learner fits its positives closely, so they would not move as new rows do.
    const rows = [...features.keys()].filter((row) => !positive[row] && name in features[row]);
    const step = Math.ceil(rows.length / size);
    return { name, rows: rows.filter((_, place) => place % step === 0) };
  });

  // All are scored at once, as an ensemble pays for each call.
  const hidden = new Map(
    samples.flatMap(({ name, rows }) => rows.map((row) => [without(name, documents[row]), name])),
  );
  const blinded = ownFeatures.map(
    (feature): Feature => ({
      ...feature,
      of: (document, context) =>
        hidden.get(document as LemmatisedDocument) === feature.name
          ? undefined
          : feature.of(document, context),
    }),
  );
  const lacking = score([...hidden.keys()], blinded);
  let next = 0;
  return samples.map(({ name, rows }) => {
    const ofHidden = lacking.subarray(next, next + rows.length);
    next += rows.length;
    return {
      feature: name,
      rescaling: fitRescaling(
        ofHidden,
        Float64Array.from(rows, (row) => scores[row]),
      ),
    };
  });
}

export function allowingForUnknown(
  allowances: readonly Allowance[],
  scores: Float64Array,
  featuresAt: (place: number) => FeatureValues,
): Float64Array {
  return scores.map((score, place) =>
    allowances.reduce(
      (moved, { feature, rescaling }) => (feature in featuresAt(place) ? moved : rescaled(rescaling, moved)),
      score,
    ),
  );
}

/** Tells of each feature that many test rows lack. */
export function unknownNotes({ unknownFeatures }: Model, test: readonly LemmatisedDocument[]): string[] {
  const unknown = test.flatMap((document) => unknownFeatures?.(document) ?? []);
  return [...groupedBy(unknown, String)].flatMap(([feature, { length }]) => {
    const known = 1 - length / test.length;
    return known < USUALLY_KNOWN
      ? `The feature ${feature} is known for most training rows, but for ${percent(known)} of the test rows. Scores allow for that, though --without ${feature} may rank them better.`
      : [];
  });
}

/** A flag that is only ever true is left out where it is false, so its absence is no unknown. */
function isUsuallyKnown(name: string, rows: readonly FeatureValues[]): boolean {
  const known = rows.filter((features) => name in features);
  return known.length >= USUALLY_KNOWN * rows.length && known.some((features) => features[name] !== true);
}

/** An instrument loses the fact itself, since other features may lean on it, as `location` does on the subjects. */
function without(name: string, document: LemmatisedDocument): LemmatisedDocument {
  if (document.features) {
    const { [name]: _, ...features } = document.features;
    return { ...document, features };
  }
  const fact = FEATURES.find((feature) => feature.name === name)?.fact;
  return { ...document, facts: fact ? { ...document.facts, [fact]: undefined } : document.facts };
}
