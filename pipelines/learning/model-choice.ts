/** The stored models, and which of them writes the digest. */

import { getCursor, setCursor } from "../../connectors/store/cursors.ts";
import { modelRows } from "../../connectors/store/models.ts";
import type { Store } from "../../connectors/store/store.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { type JobOptions, reading, writing } from "../runtime/job.ts";
import type { Comparison } from "./compare.ts";
import { describeModel, type ModelCard } from "./model-card.ts";
import {
  chooseScorer,
  type Scorer,
  STARTER,
  scorerNamed,
  scorersFor,
  starterScorer,
  withAreas,
} from "./scorer.ts";
import { type CutOptions, withCut, withCutIfAble } from "./with-cut.ts";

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

export interface ChosenModel extends ModelCard {
  /** How it compares with the model that it replaces, where the store has rows that both can score. */
  comparison?: Comparison;
}

/** Chooses the digest's model. Training another never changes that choice. */
export function useModel(name: string, options: JobOptions & CutOptions = {}): Promise<ChosenModel> {
  return writing(options, { command: "models use", existing: true }, async (store) => {
    const chosen = scorerNamed(store, name);
    const { collection } = chosen.card;
    if (collection !== LEGISLATION)
      throw new UsageError(
        `${name} was trained on the corpus "${collection}", so it cannot rank legislation.`,
      );
    const replaced = scorersFor(store, LEGISLATION).find(({ card }) => card.name === digestModelName(store));
    // Every digest would fail on a cut that the model cannot make, so this fails first.
    const cut = withCut(chosen, options);
    const comparison =
      replaced && replaced.card.name !== name && !replaced.unusable
        ? (await import("./compare.ts")).compare(store, cut, withCutIfAble(replaced, options))
        : undefined;
    setDigestModel(store, name);
    return { ...chosen.card, comparison };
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
  return withAreas(store, LEGISLATION, scorer);
}
