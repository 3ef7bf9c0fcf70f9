import { splitLemmas, wordsBehindLemmas } from "./lemmas.ts";
import type { LemmatisedDocument } from "./records.ts";

/** One feature's push on one score. */
export interface Effect {
  /** As in `subject: pensions`, `title: work time` or `amendment`. */
  feature: string;
  effect: number;
}

/** A model may well lean on these, but they tell a reader nothing. */
const EMPTY_WORDS: ReadonlySet<string> = new Set(
  `act all also amend amendment an and any apply are article as at be by certain come etc for force from have in into it
  its make may no not of on or order other paragraph part provide provision regulation relate relation respect rule
  schedule section so such that the their these they this those to under which who with`.split(/\s+/),
);
/** So many instruments share these that they are given only when nothing else is left. */
const COMMONPLACE = /^(?:type: |location: |topic: unknown|laidBeforeParliament|memorandum)/;
const PLAIN_NAMES: Readonly<Record<string, string>> = {
  long: "longer than most",
  impactAssessment: "has an impact assessment",
  memorandum: "has a memorandum",
  laidBeforeParliament: "laid before Parliament",
  "location: uk": "applies across the UK",
  "location: one": "applies to one nation",
  "location: several": "applies to several nations",
};
const REASONS = 3;

/** The few features that raised a score most, in the document's own words and without repeating any. */
export function reasonsIn(effects: readonly Effect[], document: LemmatisedDocument): string[] {
  const isCommonplace = ({ feature }: Effect): number => Number(COMMONPLACE.test(feature));
  const raising = effects
    .filter(({ effect }) => effect > 0)
    .sort((a, b) => isCommonplace(a) - isCommonplace(b) || b.effect - a.effect);
  const said = new Set<string>();
  const reasons: string[] = [];
  for (const { feature } of raising) {
    const term = /^(?:text|title): (.*)/.exec(feature)?.[1];
    const words = (term ?? feature.replace(/^.*?: /, "")).split(" ");
    if (term && words.some((word) => EMPTY_WORDS.has(word) || said.has(word))) continue;
    for (const word of words) said.add(word);
    const reason = term
      ? `“${asWritten(words, document)}”`
      : Object.hasOwn(PLAIN_NAMES, feature)
        ? PLAIN_NAMES[feature]
        : feature;
    if (reasons.push(reason) === REASONS) break;
  }
  return reasons;
}

function asWritten(term: readonly string[], { facts, lemmas }: LemmatisedDocument): string {
  for (const field of ["title", "summary", "note"] as const) {
    const all = splitLemmas(lemmas[field]);
    const at = all.findIndex((_, start) => term.every((lemma, i) => all[start + i] === lemma));
    const words = at < 0 ? [] : wordsBehindLemmas(facts[field] ?? "").slice(at, at + term.length);
    if (words.length > 0) return words.join(" ");
  }
  return term.join(" ");
}
