/** A model and the rows that it is studied on. */
import { sha256 } from "../../connectors/files/checksums.ts";
import { documentsIn, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import { latestHitCounts } from "../../connectors/store/labels/hit-counts.ts";
import type { Store } from "../../connectors/store/store.ts";
import { evaluate, type Metrics } from "../../models/evaluation/metrics.ts";
import { DEFAULT_TYPES, isDraft } from "../../transforms/records/identity.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { type Period, parsePeriod } from "../../transforms/values/period.ts";
import { loadPositives } from "../labels/positives.ts";
import { idsWithImpact } from "../learning/impact/model.ts";
import { type Exclusion, lackingView, outsidePopulation, sift } from "../learning/population.ts";
import { chooseScorer, type Scorer, STARTER } from "../learning/scorer.ts";
import { type CollectionOptions, chooseCollection } from "../runtime/job.ts";

export interface SubjectOptions extends CollectionOptions {
  /** Default: the newest. */
  model?: string;
}

export interface Subject {
  store: Store;
  collection: string;
  scorer: Scorer;
  /** Names this very model, where a name can be used again. */
  checksum: string;
}

export interface Verdict {
  document: StoredDocument;
  score: number;
  significant: boolean;
  positive: boolean;
}

export function subjectOf(store: Store, options: SubjectOptions): Subject {
  const collection = chooseCollection(store, options);
  const scorer = chooseScorer(store, collection, options.model);
  return { store, collection, scorer, checksum: sha256(JSON.stringify(scorer.card)) };
}

/** The model's population in a period, or in all. With `labelled`, only rows that have had their chance to be positives. */
export function verdictsIn(
  subject: Subject,
  period: string | null | undefined,
  { labelled = true }: { labelled?: boolean } = {},
): Verdict[] {
  const { store, collection, scorer } = subject;
  const { settings, view, cutoff } = scorer.card;
  const within: Period | undefined = period ? parsePeriod(period) : undefined;
  const { ids, exclusions } = labelsOf(subject);
  const outside = [
    ...outsidePopulation(store, collection, settings.types),
    lackingView(view),
    ...(labelled ? exclusions : []),
  ];
  const { kept } = sift(documentsIn(store, collection, within), outside, ids, "test");
  return scorer.scores(kept).map((score, row) => ({
    document: kept[row],
    score,
    significant: score >= cutoff,
    positive: ids.has(kept[row].id),
  }));
}

export function metricsOf(verdicts: readonly Verdict[], cutoff: number): Metrics {
  return evaluate(
    Float64Array.from(verdicts, ({ score }) => score),
    Uint8Array.from(verdicts, ({ positive }) => Number(positive)),
    cutoff,
  );
}

/** Drafts are never studied: each counts as the instrument that it became. */
export function typesStudied({ types = DEFAULT_TYPES }: { types?: readonly string[] }): string[] {
  return types.filter((type) => !isDraft(type));
}

export function requireOwnModel({ scorer: { card } }: Subject, study: string): void {
  if (card.name === STARTER || card.impact || card.learnedFrom)
    throw new UsageError(
      `The ${study} study needs a model trained on your positives, which ${card.name} is not. Make one with "sigleg train", or choose it with --model.`,
    );
}

function labelsOf({ store, collection, scorer: { card } }: Subject): {
  ids: ReadonlySet<string>;
  exclusions: Exclusion[];
} {
  if (!card.impact) return loadPositives(store, collection, { ...card.settings, labelsBefore: undefined });
  const { variant, threshold } = card.impact;
  const hits = latestHitCounts(store, [variant], collection).counts.get(variant) ?? new Map<string, number>();
  return {
    ids: idsWithImpact(hits, threshold),
    exclusions: [{ reason: "its hits were not counted", applies: ({ id }) => !hits.has(id) }],
  };
}
