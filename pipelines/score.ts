import { documentById, documentsIn } from "../connectors/store/documents.ts";
import type { Store } from "../connectors/store/store.ts";
import { replacements } from "../connectors/store/successions.ts";
import { withdrawalsIn } from "../connectors/store/withdrawals.ts";
import type { Estimate } from "../models/calibration.ts";
import { byScore } from "../transforms/digest.ts";
import { parsePeriod } from "../transforms/period.ts";
import { reasonsIn } from "../transforms/reasons.ts";
import { type CutOptions, withCut } from "./cut.ts";
import { type CollectionOptions, chooseCollection, reading } from "./job.ts";
import { effectsOf, probabilityOf } from "./model.ts";
import { chooseScorer, type Scorer, whyUnscored } from "./scorer.ts";
import { emptyPeriod } from "./training-data.ts";

export interface ScoreOptions extends CollectionOptions, CutOptions {
  /** Default: the newest. */
  model?: string;
  /** A period. Default: everything. */
  years?: string;
  /** Keep only this many from the top. */
  limit?: number;
  reasons?: boolean;
}

export interface Ranked {
  id: string;
  title: string | null;
  score: number;
  significant: boolean;
  /** The chance that it is a positive, known or hidden. Null unless the model is a ranker. */
  probability: Estimate | null;
  reasons?: string[];
}

export interface Ranking {
  model: string;
  /** How many were scored, and how many of those are significant, before any limit. */
  scored: number;
  significant: number;
  ranked: Ranked[];
  unscored: { id: string; title: string | null; reason: string }[];
}

export function score(options: ScoreOptions = {}): Promise<Ranking> {
  return reading(options, (store) => {
    const collection = chooseCollection(store, options);
    return rank(store, collection, chooseScorer(store, collection, options.model), options);
  });
}

export function rank(store: Store, collection: string, scorer: Scorer, options: ScoreOptions): Ranking {
  const period = options.years === undefined ? undefined : parsePeriod(options.years);
  const { card } = withCut(scorer, options);
  const withdrawals = withdrawalsIn(store, collection);
  const replaced = replacements(store, collection);
  const documents = documentsIn(store, collection, period).filter(
    ({ id }) => !replaced.has(id) && !withdrawals.has(id),
  );
  if (documents.length === 0) throw new Error(emptyPeriod(store, collection, period ?? null));

  const scorable = documents.filter((document) => !whyUnscored(document, card));
  const scores = scorer.scores(scorable);
  const top = scorable
    .map((document, row) => ({ id: document.id, document, score: scores[row] }))
    .sort(byScore)
    .slice(0, options.limit);
  const effects = options.reasons
    ? effectsOf(
        scorer.model(),
        top.map(({ document }) => document),
      )
    : undefined;
  return {
    model: card.name,
    scored: scores.length,
    significant: scores.filter((score) => score >= card.cutoff).length,
    ranked: top.map(({ document, score }, row) => ({
      id: document.id,
      title: document.facts.title ?? null,
      score,
      significant: score >= card.cutoff,
      probability: probabilityOf(card, score),
      reasons: effects && reasonsIn(effects(row), documentById(store, collection, document.id) ?? document),
    })),
    unscored: documents.flatMap((document) => {
      const reason = whyUnscored(document, card);
      return reason ? { id: document.id, title: document.facts.title ?? null, reason } : [];
    }),
  };
}
