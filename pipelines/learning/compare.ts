/** Two models side by side, on the same rows. */
import { documentsIn, holdingsOf } from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import { evaluate, type Metrics } from "../../models/evaluation/metrics.ts";
import { partsOf } from "../../transforms/records/identity.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import { loadPositives } from "../labels/positives.ts";
import { hasLearnedFrom } from "./model-card.ts";
import { outsidePopulation } from "./population.ts";
import { type Scorer, whyUnscored } from "./scorer.ts";

export interface Comparison {
  period: string;
  /** The label set whose positives the metrics are for. */
  labels: string;
  /** The chosen model, and then the one that it replaces. */
  models: { name: string; hasSeenPeriod: boolean; metrics: Metrics }[];
  /** The share of rows that both find significant. */
  flaggedByBoth: number;
}

/**
 * On the chosen model's test period, or else the other's, or else the last year that has positives or
 * text. Undefined where both can score no row of any of those.
 */
export function compare(store: Store, chosen: Scorer, replaced: Scorer): Comparison | undefined {
  const scorers = [chosen, replaced];
  // The starter's own settings speak of grades that are not in this store.
  const { settings } = (scorers.find(({ card }) => !card.learnedFrom) ?? chosen).card;
  const { ids } = loadPositives(store, LEGISLATION, { ...settings, labelsBefore: undefined });
  const outside = outsidePopulation(store, LEGISLATION, settings.types);
  const periods = [...scorers.flatMap(({ card }) => card.settings.test ?? []), ...latestYears(store, ids)];
  for (const period of periods) {
    const documents = documentsIn(store, LEGISLATION, parsePeriod(period)).filter(
      (document) =>
        !outside.some(({ applies }) => applies(document)) &&
        !scorers.some(({ card }) => whyUnscored(document, card)),
    );
    if (documents.length === 0) continue;
    const positive = Uint8Array.from(documents, ({ id }) => Number(ids.has(id)));
    const scores = scorers.map((scorer) => Float64Array.from(scorer.scores(documents)));
    const both = documents.filter((_, row) => scorers.every(({ card }, i) => scores[i][row] >= card.cutoff));
    return {
      period,
      labels: settings.labels,
      models: scorers.map(({ card }, i) => ({
        name: card.name,
        hasSeenPeriod: hasLearnedFrom(card, period),
        metrics: evaluate(scores[i], positive, card.cutoff),
      })),
      flaggedByBoth: both.length / documents.length,
    };
  }
  return undefined;
}

/** The last year with a positive, and the last with any text. */
function latestYears(store: Store, positives: ReadonlySet<string>): string[] {
  const ofPositives = [...positives].map((id) => partsOf(id).year);
  const held = holdingsOf(store).flatMap(
    ({ collection, year, view }) => (collection === LEGISLATION && view && year) || [],
  );
  return [ofPositives, held].flatMap((years) =>
    years.length > 0 ? `${years.reduce((a, b) => Math.max(a, b))}` : [],
  );
}
