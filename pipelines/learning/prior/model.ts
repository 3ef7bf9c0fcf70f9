/** A model that starts from another's scores. */
import { type Blend, blended } from "../../../models/learners/blend.ts";
import { type Effect, summed } from "../../../transforms/features/effects.ts";
import type { Model } from "../model.ts";

export interface StoredWithPrior {
  own: unknown;
  /** A copy of the prior's body, so that it scores alike after the prior is replaced or sigleg is upgraded. */
  prior: string;
  blend: Blend;
}

export function modelWithPrior(own: Model, prior: Model, blend: Blend): Model {
  const scaled = (effects: readonly Effect[], factor: number): Effect[] =>
    effects.map((effect) => ({ ...effect, effect: effect.effect * factor }));
  return {
    context: own.context,
    weights: own.weights,
    unknownFeatures: own.unknownFeatures,
    areas: own.areas ?? prior.areas,
    scores: (documents) => blended(blend, prior.scores(documents), own.scores(documents)),
    effects(documents) {
      const [ofPrior, ofOwn] = [prior.effects(documents), own.effects(documents)];
      return (row) => summed([...scaled(ofPrior(row), blend.prior), ...scaled(ofOwn(row), blend.own)]);
    },
  };
}
