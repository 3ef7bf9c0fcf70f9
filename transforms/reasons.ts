/** One feature's push on one score. */
export interface Effect {
  /** As in `subject: pensions`, `title: working time` or `amendment`. */
  feature: string;
  effect: number;
}

/** A model may well lean on these, but they tell a reader nothing. */
const EMPTY_WORDS: ReadonlySet<string> = new Set(
  `also an and any are article as at be by etc for from have in into it its make may no not of on or order other regulation
  rule schedule section so such that the their these they this those to under which who with`.split(/\s+/),
);

/** The few features that raised a score most, in a reader's words and without repeating any. */
export function reasonsIn(effects: readonly Effect[], count = 3): string[] {
  const said = new Set<string>();
  const reasons: string[] = [];
  for (const { feature } of effects.filter(({ effect }) => effect > 0).sort((a, b) => b.effect - a.effect)) {
    const term = /^(?:text|title): (.*)/.exec(feature)?.[1];
    const words = (term ?? feature.replace(/^.*?: /, "")).split(" ").filter((word) => !EMPTY_WORDS.has(word));
    if (term && (words.length === 0 || words.some((word) => said.has(word)))) continue;
    for (const word of words) said.add(word);
    if (reasons.push(term ? `“${term}”` : feature) === count) break;
  }
  return reasons;
}
