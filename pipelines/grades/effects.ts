/** Names what moved a graded score. The model holds no words, so they are found again in the document. */
import type { GradedContribution } from "../../models/learners/graded/graded.ts";
import {
  type Cause,
  type Effect,
  featureCause,
  summed,
  termCause,
} from "../../transforms/features/effects.ts";
import type { Feature } from "../../transforms/features/feature.ts";
import {
  byTermBlock,
  type Passage,
  TERMS_OF,
  type TermBlock,
  wordKeys,
} from "../../transforms/grades/terms.ts";
import { type TitleForm, TRAITS } from "../../transforms/grades/title-form.ts";
import type { LemmatisedDocument } from "../../transforms/records/records.ts";
import { splitLemmas } from "../../transforms/text/lemmas.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { type Encoding, type GradedEncoder, textOf } from "./encoding.ts";

interface Subject {
  document: LemmatisedDocument;
  passage: Passage;
}

interface Columns {
  encoder: GradedEncoder;
  encoding: Encoding;
  areas: readonly string[];
  ownFeatures: readonly Feature[];
}

/** As an inverse document frequency: that of a word in one document in six. */
const LEAST_RARITY_IN_A_PHRASE = 2.8;

export function effectsOf(
  contributions: readonly GradedContribution[],
  { document, passage }: Subject,
  { encoder, encoding, areas, ownFeatures }: Columns,
): Effect[] {
  const lemmas = [document.lemmas.title, textOf(document, encoder.view)].flatMap(splitLemmas);
  const ofTerms = byTermBlock((block) => {
    const byColumn = new Map<number, Cause[]>();
    TERMS_OF[block](passage, (key, first, second) =>
      byColumn.set(encoding.columnOf(block, key), termCauses(block, passage, lemmas, first, second)),
    );
    return byColumn;
  });
  const causesOf = ({ block, column }: GradedContribution): Cause[] => {
    if (block === "area")
      return [{ ...featureCause("area", areas[column % areas.length], []), commonplace: true }];
    if (block !== "categories") return ofTerms[block].get(column) ?? [];
    const { feature, value } = encoder.categories[column];
    return [featureCause(feature, value, ownFeatures)];
  };
  const effects = summed(
    contributions.flatMap((contribution) =>
      causesOf(contribution).map((cause, _, all) => ({ ...cause, effect: contribution.effect / all.length })),
    ),
  );
  return inPhrases(effects, (word) => encoding.rarity(wordKeys(word)[0]) >= LEAST_RARITY_IN_A_PHRASE);
}

/** A phrase that raises the score takes over what its words add, as "employment rights" says more than "rights". */
function inPhrases(effects: readonly Effect[], isTelling: (word: string) => boolean): Effect[] {
  const raising = effects
    .filter(({ term, effect }) => term && effect > 0)
    .sort((a, b) => b.effect - a.effect);
  const byTerm = new Map(raising.map((effect) => [effect.term, effect]));
  const absorbed = new Set<Effect>();
  for (const phrase of raising) {
    const words = phrase.term?.split(" ") ?? [];
    const parts = distinct(words.filter(isTelling).flatMap((word) => byTerm.get(word) ?? []));
    if (parts.length < 2 || parts.some((part) => absorbed.has(part))) continue;
    for (const part of parts) {
      phrase.effect += part.effect;
      absorbed.add(part);
    }
  }
  return effects.filter((effect) => !absorbed.has(effect));
}

/** Two words that stand apart in a title make no phrase, so they share their pair's effect. */
function termCauses(
  block: TermBlock,
  { form }: Passage,
  lemmas: readonly string[],
  first: number,
  second: number | undefined,
): Cause[] {
  if (block === "form") return [traitCause(first, form as TitleForm)];
  if (second === undefined) return [termCause(lemmas[first])];
  if (second === first + 1) return [termCause(`${lemmas[first]} ${lemmas[second]}`)];
  return [termCause(lemmas[first]), termCause(lemmas[second])];
}

function traitCause(place: number, form: TitleForm): Cause {
  const trait = TRAITS[place];
  const plainName = trait.plainName?.(form);
  return { ...featureCause(trait.name, trait.value(form), []), plainName, commonplace: !plainName };
}
