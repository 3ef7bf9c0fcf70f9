/** Brings a stored model back to life. */
import { unpack } from "../../transforms/matrix/packed-json.ts";
import { distinct } from "../../transforms/values/collections.ts";
import type { Parts } from "../runtime/parts.ts";
import type { Model } from "./model.ts";
import type { Recipe } from "./model-card.ts";
import { modelWithPrior, type StoredWithPrior } from "./prior/model.ts";
import { trainerFor, trainersWith } from "./trainers.ts";

export function loadModel(recipe: Recipe, body: string, parts: Parts): Model {
  const trainer = trainerFor(recipe.settings.method, parts.learners);
  const ownFeatures = parts.features?.filter(({ name }) => recipe.ownFeatures?.includes(name)) ?? [];
  if (!recipe.prior) return trainer.load(unpack(body), ownFeatures);
  const { own, prior, blend } = unpack<StoredWithPrior>(body);
  return modelWithPrior(trainer.load(own, ownFeatures), loadModel(recipe.prior, prior, parts), blend);
}

/** Says which of the user's parts the model needs and does not have. Undefined when it has them all. */
export function missingParts(recipe: Recipe, { learners, features = [] }: Parts): string | undefined {
  const methods = trainersWith(learners).map(({ name }) => name);
  const missing = [
    ...distinct(withPriors(recipe).map(({ settings }) => settings.method))
      .filter((method) => !methods.includes(method))
      .map((method) => `the learner "${method}"`),
    ...ownFeaturesOf(recipe)
      .filter((own) => !features.some(({ name }) => name === own))
      .map((own) => `the feature "${own}"`),
  ];
  if (missing.length === 0) return undefined;
  return `The model ${recipe.name} needs ${missing.join(" and ")}, which sigleg does not have. Name your module as "parts" in the settings, or pass the parts option to the library.`;
}

/** The names of the user's features that the model reads, itself or through a prior. */
export function ownFeaturesOf(recipe: Recipe): string[] {
  return distinct(withPriors(recipe).flatMap(({ ownFeatures }) => ownFeatures ?? []));
}

function withPriors(recipe: Recipe): Recipe[] {
  return recipe.prior ? [recipe, ...withPriors(recipe.prior)] : [recipe];
}
