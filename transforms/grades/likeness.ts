/**
 * How like some examples a document is. A trait counts for more the rarer it is, and the more examples share
 * it: ten marks on pension schemes are about pensions, whatever else each one says.
 */
import type { LemmatisedDocument } from "../records/records.ts";
import { nameKey } from "../text/text.ts";
import { passageOf, TERMS_OF, wordKeys } from "./terms.ts";

export interface Described {
  document: LemmatisedDocument;
  areas: readonly string[];
}

/** A term, an area, a subject heading or an enabling Act. */
interface Trait {
  /** From 0 to 1. A word counts for less in the text than in the title. */
  prominence: number;
  /** Its inverse document frequency, where it is no term. */
  rarity?: number;
}

/** What a trait is worth to one of the examples that have it. */
interface Holding extends Trait {
  example: number;
  weight: number;
}

// These were chosen with simulated readers of 2012 to 2014.
const IN_TITLE: Trait = { prominence: 1 };
const IN_TEXT: Trait = { prominence: 0.45 };
const AREA: Trait = { prominence: 1, rarity: 3.7 };
const SUBJECT_OR_ACT: Trait = { prominence: 1, rarity: 5 };
/** A commoner trait says nothing, and a rarer one says no more. */
const RARITY = { least: 3.2, most: 7 } as const;
/** How many times more a trait counts when every example has it than when one does. */
const UNANIMITY = 50;
const SAME_SERIES = 0.9;
const NOT_OF_THE_SERIES = /\b(?:the|amendment|no|etc|regulation|order|rule)\b ?/g;

/** For any document, its likeness to each example, from 0 to 1. `rarityOf` gives a term's inverse document frequency. */
export function likenessTo(
  examples: readonly Described[],
  rarityOf: (term: number) => number,
): (described: Described) => Float64Array {
  const holdings = weighedTraits(examples, rarityOf);
  const totals = { withText: new Float64Array(examples.length), bare: new Float64Array(examples.length) };
  for (const { example, weight, prominence } of [...holdings.values()].flat()) {
    totals.withText[example] += weight;
    if (prominence === 1) totals.bare[example] += weight;
  }
  const series = examples.map(seriesOf);

  return (described) => {
    const shared = new Float64Array(examples.length);
    for (const [key, trait] of traitsOf(described)) {
      for (const { example, weight, prominence } of holdings.get(key) ?? [])
        shared[example] += weight * Math.min(1, Math.sqrt(trait.prominence / prominence));
    }
    // A bare title cannot share an example's text.
    const possible = described.document.lemmas.summary ? totals.withText : totals.bare;
    const own = seriesOf(described);
    return shared.map((sum, example) =>
      Math.max(Math.min(1, sum / (possible[example] || 1)), own && own === series[example] ? SAME_SERIES : 0),
    );
  };
}

function weighedTraits(
  examples: readonly Described[],
  rarityOf: (term: number) => number,
): Map<number, Holding[]> {
  const holdings = new Map<number, Holding[]>();
  for (const [example, described] of examples.entries()) {
    for (const [key, trait] of traitsOf(described)) {
      if (!holdings.has(key)) holdings.set(key, []);
      holdings.get(key)?.push({ ...trait, example, weight: 0 });
    }
  }
  // Agreement among two or three may be chance, and among hundreds each still counts once.
  const power = Math.max(1, Math.log(UNANIMITY) / Math.log(Math.max(4, examples.length)));
  for (const [key, held] of holdings) {
    const rarity = held[0].rarity ?? rarityOf(key);
    const byChance = examples.length * Math.exp(1 - rarity);
    const sharing = held.reduce((sum, { prominence }) => sum + Math.sqrt(prominence), 0) / (1 + byChance);
    const worth =
      Math.max(0, Math.min(rarity, RARITY.most) - RARITY.least) * Math.exp(power * Math.log(sharing));
    for (const holding of held) holding.weight = holding.prominence * worth;
    if (worth === 0) holdings.delete(key);
  }
  return holdings;
}

function traitsOf({ document, areas }: Described): Map<number, Trait> {
  const { subjects = [], enablingActs = [] } = document.facts;
  const passage = passageOf(document, document.lemmas.summary);
  const traits = new Map<number, Trait>();
  TERMS_OF.text(passage, (key) => traits.set(key, IN_TEXT));
  TERMS_OF.title(passage, (key) => traits.set(key, IN_TITLE));
  for (const area of areas) traits.set(keyOf("area", area), AREA);
  for (const subject of subjects) traits.set(keyOf("subject", subject), SUBJECT_OR_ACT);
  for (const { title } of enablingActs) traits.set(keyOf("act", title), SUBJECT_OR_ACT);
  return traits;
}

function keyOf(kind: string, name: string): number {
  return wordKeys(`${kind}:${nameKey(name).replaceAll(" ", "-")}`)[0];
}

/** What an instrument's title shares with those that amend or repeat it. */
function seriesOf({ document }: Described): string {
  return document.lemmas.title.replace(NOT_OF_THE_SERIES, "").trim();
}
