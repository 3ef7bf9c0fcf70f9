/** `train --prior`: blends a freshly trained model with the prior. */
import { cutoffForShare, evaluate } from "../../../models/evaluation/metrics.ts";
import { blended, chooseBlend } from "../../../models/learners/blend.ts";
import { percent } from "../../../transforms/text/text.ts";
import { UsageError } from "../../../transforms/values/errors.ts";
import { formatPeriod } from "../../../transforms/values/period.ts";
import { hasLearnedFrom, type ModelCard, type Prior } from "../model-card.ts";
import type { Scorer } from "../scorer.ts";
import type { ScoredRows, Training, TrainingJob } from "../trainer.ts";
import type { StoredWithPrior } from "./model.ts";

export function withPrior(
  own: Training,
  scorer: Scorer,
  { collection, settings }: TrainingJob,
): Training<StoredWithPrior> {
  const { train, test, heldOut } = own;
  if (!heldOut) throw takesNoPrior(settings.method);
  const { card } = scorer;
  const ofTrain = scorer.model().scores(train.documents);
  const ofHeldOut = Float64Array.from(heldOut.rows, (row) => ofTrain[row]);
  const positive = Uint8Array.from(heldOut.rows, (row) => train.positive[row]);
  const { blend, weight } = chooseBlend(ofHeldOut, heldOut.scores, positive);
  const scores = blended(blend, ofHeldOut, heldOut.scores);
  const mixed = (rows: ScoredRows, ofPrior: Float64Array): ScoredRows => ({
    ...rows,
    scores: blended(blend, ofPrior, rows.scores),
  });

  const alone = evaluate(ofHeldOut, positive, card.cutoff);
  // On another collection its cut-off may mean anything, so its usual share stands in.
  const share = (card.collection === collection && alone.flagged) || usualShare(card);
  const prior: Prior = {
    name: card.name,
    settings: card.settings,
    ownFeatures: card.ownFeatures,
    prior: card.prior,
    learnedFrom: card.learnedFrom,
    weight,
  };
  const aucs = [alone.auc, evaluate(heldOut.scores, positive, 0).auc].map((auc) => auc?.toFixed(3));
  return {
    ...own,
    stored: { own: own.stored, prior: scorer.body(), blend },
    cutoff: cutoffForShare(scores, share),
    train: mixed(train, ofTrain),
    test: test && mixed(test, scorer.model().scores(test.documents)),
    heldOut: { rows: heldOut.rows, scores },
    notes: [
      ...own.notes,
      `The prior ${card.name} has ${percent(weight)} of the weight. On the held-out rows its AUC is ${aucs[0]}, and that of the labels alone ${aucs[1]}.`,
      ...seenNotes(prior, own.period && formatPeriod(own.period), settings.test),
    ],
    card: {
      ...own.card,
      prior,
      areas: own.card?.areas ?? card.areas,
      scoresTitles: own.card?.scoresTitles || (weight > 0 && card.scoresTitles) || undefined,
    },
  };
}

export function takesNoPrior(method: string): UsageError {
  return new UsageError(
    `A prior is weighed on held-out scores, which ${method} does not give. Use it with --method ranker.`,
  );
}

function usualShare({ metrics }: ModelCard): number {
  return (metrics.heldOut ?? metrics.train).flagged ?? 1;
}

function seenNotes(prior: Prior, train: string | null, test: string | null): string[] {
  if (prior.weight === 0) return [];
  if (hasLearnedFrom(prior, test))
    return [`The prior has seen the test period ${test}, so the test figures flatter this model.`];
  return hasLearnedFrom(prior, train)
    ? ["The prior has seen the training period, so the held-out figures flatter this model."]
    : [];
}
