/** Which documents a model learns from or is tested on, and an account of those it does not. */

import { replacements } from "../../connectors/store/documents/successions.ts";
import { withdrawalsIn } from "../../connectors/store/documents/withdrawals.ts";
import type { Store } from "../../connectors/store/store.ts";
import { loadReferenceTables } from "../../connectors/tables/reference.ts";
import { UNKNOWN_TOPIC } from "../../transforms/features/act-topics.ts";
import type { Feature, FeatureContext } from "../../transforms/features/feature.ts";
import {
  FEATURES,
  featureReader,
  fitFeatureContext,
  NO_CONTEXT,
} from "../../transforms/features/features.ts";
import { type Document, hasView, type View } from "../../transforms/records/records.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { suggestion } from "../../transforms/values/suggestions.ts";

export interface Exclusion {
  reason: string;
  applies(document: Document): boolean;
}

export interface LeftOut {
  period: "train" | "test";
  reason: string;
  count: number;
  positives: number;
}

export const ONLY_A_PDF = "published only as a PDF";
const WITHDRAWN = "withdrawn by the publisher";
const REPLACED = "replaced by a numbered instrument, which counts instead";
const COVERAGE_NEEDED = 0.95;
const CATEGORIES_REQUIRED_BY_APPENDIX: readonly string[] = ["topic", "department", "subject", "type"];

/** The documents that no longer count, each with the reason. */
export function replacedOrWithdrawn(store: Store, collection: string): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const id of replacements(store, collection).keys()) reasons.set(id, REPLACED);
  for (const id of withdrawalsIn(store, collection).keys()) reasons.set(id, WITHDRAWN);
  return reasons;
}

/** Documents that are outside the population, whatever is known of them. */
export function outsidePopulation(store: Store, collection: string, types: readonly string[]): Exclusion[] {
  const gone = replacedOrWithdrawn(store, collection);
  return [
    ...[WITHDRAWN, REPLACED].map(
      (reason): Exclusion => ({ reason, applies: ({ id }) => gone.get(id) === reason }),
    ),
    {
      reason: `not of type ${types.join(" or ")} (see --types)`,
      applies: ({ type }) => type !== null && !types.includes(type),
    },
    // Mostly road and flying orders, which are so easy to rank low that they flatter every metric.
    { reason: ONLY_A_PDF, applies: ({ facts }) => facts.hasXml === false },
  ];
}

export function coverageOf(documents: readonly Document[], view: View): number {
  return documents.filter((document) => hasView(document, view)).length / (documents.length || 1);
}

export function deepestView(documents: readonly Document[]): View {
  return coverageOf(documents, "full") >= COVERAGE_NEEDED ? "full" : "listing";
}

export async function contextFor(
  documents: readonly Document[],
  view: View,
  actTopics: string | undefined,
): Promise<FeatureContext> {
  return view === "full" ? fitFeatureContext(documents, await loadReferenceTables(actTopics)) : NO_CONTEXT;
}

export function lackingView(view: View): Exclusion {
  return {
    reason:
      view === "full" ? "the full text as made is not in the store" : "no summary or text is in the store",
    applies: (document) => !hasView(document, view),
  };
}

/** Appendix B drops instruments that lack a category. One that no training row has cannot be required. */
export function appendixDrops(
  training: readonly Document[],
  view: View,
  context: FeatureContext,
): Exclusion[] {
  const featuresOf = featureReader(context);
  return CATEGORIES_REQUIRED_BY_APPENDIX.map(
    (name): Exclusion => ({
      reason: `no ${name} (--replicate)`,
      applies: (document) =>
        [featuresOf(document, view)[name] ?? []].flat().every((value) => value === UNKNOWN_TOPIC),
    }),
  ).filter(({ applies }) => !training.every(applies));
}

/** Each document that is left out is counted under the first reason that applies. */
export function sift<D extends Document>(
  documents: readonly D[],
  exclusions: readonly Exclusion[],
  positives: ReadonlySet<string>,
  period: LeftOut["period"],
): { kept: D[]; leftOut: LeftOut[] } {
  const leftOut = exclusions.map(({ reason }): LeftOut => ({ period, reason, count: 0, positives: 0 }));
  const kept = documents.filter((document) => {
    const tally = leftOut[exclusions.findIndex(({ applies }) => applies(document))];
    if (!tally) return true;
    tally.count++;
    if (positives.has(document.id)) tally.positives++;
    return false;
  });
  return { kept, leftOut: leftOut.filter(({ count }) => count > 0) };
}

/** A misspelt feature would stay in the model that it was meant to be kept from. */
export function requireFeatures(
  names: readonly string[],
  documents: readonly Document[],
  ownFeatures: readonly Feature[] = [],
): void {
  if (names.length === 0) return;
  const shipped = documents.some(({ features }) => !features) ? FEATURES : [];
  const known = distinct([
    ...[...shipped, ...ownFeatures].map(({ name }) => name),
    ...documents.flatMap(({ features = {} }) => Object.keys(features)),
  ]);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`There is no feature "${unknown}". ${suggestion(unknown, known)}`);
}
