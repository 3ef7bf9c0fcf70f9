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
import { byTermBlock, type Passage, TERMS_OF, wordKeys } from "../../transforms/grades/terms.ts";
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
const TELLING_RARITY = 2.8;

export function effectsOf(
  contributions: readonly GradedContribution[],
  { document, passage }: Subject,
  { encoder, encoding, areas, ownFeatures }: Columns,
): Effect[] {
  const lemmas = [document.lemmas.title, textOf(document, encoder.view)].flatMap(splitLemmas);
  const isTelling = (word: string): boolean => encoding.rarity(wordKeys(word)[0]) >= TELLING_RARITY;
  const ofTerms = byTermBlock((block) => {
    const byColumn = new Map<number, Cause[]>();
    TERMS_OF[block](passage, (key, first, second) => {
      const causes =
        block === "form"
          ? [traitCause(first, passage.form as TitleForm)]
          : wordCauses(lemmas, [first, second], isTelling);
      byColumn.set(encoding.columnOf(block, key), causes);
    });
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
  return inPhrases(effects, isTelling);
}

/** A phrase that raises the score takes over what its words add, as "employment rights" says more than "rights". */
function inPhrases(effects: readonly Effect[], isTelling: (word: string) => boolean): Effect[] {
  const raising = effects.filter(({ term, effect }) => term && effect > 0);
  const byTerm = new Map(raising.map((effect) => [effect.term, effect]));
  const candidates = raising.flatMap((phrase) => {
    const words = distinct(phrase.term?.split(" ") ?? []).filter(isTelling);
    const parts = [phrase, ...words.flatMap((word) => byTerm.get(word) ?? [])];
    return words.length === 2
      ? { phrase, parts, total: parts.reduce((sum, { effect }) => sum + effect, 0) }
      : [];
  });
  const absorbed = new Set<Effect>();
  const phrases: Effect[] = [];
  for (const { phrase, parts, total } of candidates.sort((a, b) => b.total - a.total)) {
    if (parts.some((part) => absorbed.has(part))) continue;
    for (const part of parts) absorbed.add(part);
    phrases.push({ ...phrase, effect: total });
  }
  return [...phrases, ...effects.filter((effect) => !absorbed.has(effect))];
}

/** Two words that stand apart make no phrase, so they share their effect. "The data" is told as "data". */
function wordCauses(
  lemmas: readonly string[],
  [first, second]: readonly [number, number | undefined],
  isTelling: (word: string) => boolean,
): Cause[] {
  if (second === undefined) return [termCause(lemmas[first])];
  const words = [lemmas[first], lemmas[second]];
  const telling = words.filter(isTelling);
  if (telling.length === 1) return telling.map(termCause);
  return second === first + 1 ? [termCause(words.join(" "))] : words.map(termCause);
}

function traitCause(place: number, form: TitleForm): Cause {
  const trait = TRAITS[place];
  const plainName = trait.plainName?.(form);
  return { ...featureCause(trait.name, trait.value(form), []), plainName, commonplace: !plainName };
}
