/** The stored models, and which of them writes the digest. */

import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { modelRows } from "../../connectors/store/models.ts";
import type { Store } from "../../connectors/store/store.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { type JobOptions, reading, writing } from "../runtime/job.ts";
import { describeModel, type ModelCard } from "./model-card.ts";
import { areasScorer, chooseScorer, type Scorer, STARTER, starterScorer } from "./scorer.ts";
import { type CutOptions, withCut } from "./with-cut.ts";

export interface ListedModel extends ModelCard {
  /** Null for the starter. */
  trained: string | null;
  about: string;
  writesDigest: boolean;
}

const CURSOR = "digest model";

/** Newest first, and last the starter. */
export function listModels(options: JobOptions = {}): Promise<ListedModel[]> {
  return reading(options, (store) => {
    const stored = modelRows(store).map(({ card, trained }): ModelCard & { trained: string } => ({
      ...JSON.parse(card),
      trained,
    }));
    return [...stored, { ...starterScorer().card, trained: null }].map((card) => ({
      ...card,
      about: describeModel(card),
      writesDigest: card.name === digestModelName(store),
    }));
  });
}

/** Chooses the digest's model. Training another never changes that choice. */
export function useModel(name: string, options: JobOptions = {}): Promise<ModelCard> {
  return writing(options, { command: "models use", existing: true }, (store) => {
    const other = modelRows(store).find((row) => row.name === name && row.collection !== LEGISLATION);
    if (other)
      throw new Error(
        `${name} was trained on the corpus "${other.collection}", so it cannot rank legislation.`,
      );
    const { card } = chooseScorer(store, LEGISLATION, name);
    setDigestModel(store, name);
    return card;
  });
}

export function digestModelName(store: Store): string {
  return getCursor<string>(store, CURSOR) ?? STARTER;
}

export function setDigestModel(store: Store, name: string): void {
  setCursor(store, CURSOR, name);
}

/** A profile may choose by practice area, so a model that knows none borrows the starter's. */
export function digestScorer(store: Store, options: CutOptions): Scorer {
  const scorer = withCut(chooseScorer(store, LEGISLATION, digestModelName(store)), options);
  return { ...scorer, areas: (areasScorer(store, LEGISLATION, scorer) ?? scorer).areas };
}
