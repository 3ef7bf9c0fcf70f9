import {
  documentBatches,
  documentById,
  type StoredDocument,
} from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Estimate } from "../../models/evaluation/calibration.ts";
import { byScore } from "../../transforms/digest/digest.ts";
import { reasonsIn } from "../../transforms/features/reasons.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import { type CollectionOptions, chooseCollection, reading } from "../runtime/job.ts";
import { probabilityOf } from "./model-card.ts";
import { digestModelName } from "./model-choice.ts";
import { replacedOrWithdrawn } from "./population.ts";
import { chooseScorer, type Scorer, whyUnscored } from "./scorer.ts";
import { emptyPeriod } from "./training-data.ts";
import { type CutOptions, withCut } from "./with-cut.ts";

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
  /** The chance that it is a positive, known or hidden. Null unless the model has held-out scores. */
  probability: Estimate | null;
  /** Its practice areas, the likeliest first. None unless the model learned areas. */
  areas: string[];
  reasons?: string[];
}

export interface Ranking {
  model: string;
  /** The model that writes the digest, where that is another. */
  digestModel?: string;
  /** How many were scored, and how many of those are significant, before any limit. */
  scored: number;
  significant: number;
  ranked: Ranked[];
  unscored: { id: string; title: string | null; reason: string }[];
}

/** Few enough to bound memory, and enough that an ensemble seldom rebuilds its weights. */
const DOCUMENTS_AT_ONCE = 5000;

export function score(options: ScoreOptions = {}): Promise<Ranking> {
  return reading(options, (store) => {
    const collection = chooseCollection(store, options);
    const ranking = rank(store, collection, chooseScorer(store, collection, options.model), options);
    const digestModel = collection === LEGISLATION ? digestModelName(store) : ranking.model;
    return digestModel === ranking.model ? ranking : { ...ranking, digestModel };
  });
}

export function rank(store: Store, collection: string, scorer: Scorer, options: ScoreOptions): Ranking {
  const period = options.years === undefined ? undefined : parsePeriod(options.years);
  const { card } = withCut(scorer, options);
  const gone = replacedOrWithdrawn(store, collection);
  const { limit = Number.POSITIVE_INFINITY } = options;
  const top: Pick<Ranked, "id" | "title" | "score" | "areas">[] = [];
  const counts = { scored: 0, significant: 0 };
  const keepBest = (): void => void top.sort(byScore).splice(limit);
  const unscored: Ranking["unscored"] = [];
  for (const batch of documentBatches(store, collection, period, DOCUMENTS_AT_ONCE, { withProse: false })) {
    const scorable = batch.filter((document) => {
      const { id, facts } = document;
      if (gone.has(id)) return false;
      const reason = whyUnscored(document, card);
      if (reason) unscored.push({ id, title: facts.title ?? null, reason });
      return !reason;
    });
    const areas = scorer.areas(scorable);
    for (const [row, score] of scorer.scores(scorable).entries()) {
      const { id, facts } = scorable[row];
      top.push({ id, title: facts.title ?? null, score, areas: areas[row] });
      counts.scored++;
      if (score >= card.cutoff) counts.significant++;
    }
    // With a limit, memory need not grow with the collection.
    if (top.length > 2 * limit) keepBest();
  }
  if (counts.scored + unscored.length === 0)
    throw new SiglegError("TOO_LITTLE_DATA", emptyPeriod(store, collection, period ?? null));
  keepBest();
  const reasons = options.reasons ? reasonsFor(store, collection, scorer, top) : [];
  return {
    model: card.name,
    ...counts,
    ranked: top.map(({ id, title, score, areas }, place) => ({
      id,
      title,
      score,
      significant: score >= card.cutoff,
      probability: probabilityOf(card, score),
      areas,
      reasons: reasons[place],
    })),
    unscored,
  };
}

function reasonsFor(
  store: Store,
  collection: string,
  scorer: Scorer,
  listed: readonly { id: string }[],
): string[][] {
  const reasons: string[][] = [];
  while (reasons.length < listed.length) {
    const documents = listed
      .slice(reasons.length, reasons.length + DOCUMENTS_AT_ONCE)
      .map(({ id }) => documentById(store, collection, id) as StoredDocument);
    const effects = scorer.model().effects(documents);
    for (const [row, document] of documents.entries()) reasons.push(reasonsIn(effects(row), document));
  }
  return reasons;
}
