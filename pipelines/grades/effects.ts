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
import { byTermBlock, type Passage, TERMS_OF, type TermBlock } from "../../transforms/grades/terms.ts";
import { type TitleForm, TRAITS } from "../../transforms/grades/title-form.ts";
import type { LemmatisedDocument } from "../../transforms/records/records.ts";
import { splitLemmas } from "../../transforms/text/lemmas.ts";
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
  return summed(
    contributions.flatMap((contribution) =>
      causesOf(contribution).map((cause, _, all) => ({ ...cause, effect: contribution.effect / all.length })),
    ),
  );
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
