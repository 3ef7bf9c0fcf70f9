/** Brings a stored model back to life. */
import { unpack } from "../../transforms/matrix/packed-json.ts";
import type { Parts } from "../runtime/parts.ts";
import type { Model } from "./model.ts";
import type { ModelCard } from "./model-card.ts";
import { trainerFor, trainersWith } from "./trainers.ts";

export function loadModel(card: ModelCard, body: string, { learners, features = [] }: Parts): Model {
  const ownFeatures = features.filter(({ name }) => card.ownFeatures?.includes(name));
  return trainerFor(card.settings.method, learners).load(unpack(body), ownFeatures);
}

/** Says which of the user's parts the model needs and does not have. Undefined when it has them all. */
export function missingParts(
  { name, settings: { method }, ownFeatures = [] }: ModelCard,
  { learners, features = [] }: Parts,
): string | undefined {
  const missing = [
    ...(trainersWith(learners).some((trainer) => trainer.name === method) ? [] : [`the learner "${method}"`]),
    ...ownFeatures
      .filter((own) => !features.some(({ name }) => name === own))
      .map((own) => `the feature "${own}"`),
  ];
  if (missing.length === 0) return undefined;
  return `The model ${name} needs ${missing.join(" and ")}, which sigleg does not have. Name your module as "parts" in the settings, or pass the parts option to the library.`;
}
