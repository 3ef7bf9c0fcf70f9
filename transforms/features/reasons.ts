import type { LemmatisedDocument } from "../records/records.ts";
import { splitLemmas, wordsBehindLemmas } from "../text/lemmas.ts";
import type { Effect } from "./effects.ts";

/** A model may well lean on these, but they tell a reader nothing. */
const EMPTY_WORDS: ReadonlySet<string> = new Set(
  `about act after all also amend amendment an and any apply are article as at be before but by can certain come etc for force
  from have if in include into it its make may must no not of on or order other out paragraph part person provide provision
  purpose regulation relate relation respect rule schedule section set so specify such that the their these they this those
  to under up when where which who will with`.split(/\s+/),
);
const REASONS = 3;

/** The few features that raised a score most, in the document's own words and without repeating any. */
export function reasonsIn(effects: readonly Effect[], document: LemmatisedDocument): string[] {
  const raising = effects.filter(({ effect }) => effect > 0).sort((a, b) => b.effect - a.effect);
  const [telling, commonplace] = [false, true].map((is) =>
    raising.filter(({ commonplace = false }) => commonplace === is),
  );
  const said = new Set<string>();
  const reasons: string[] = [];
  for (const { feature, term, value, plainName } of [...telling, ...commonplace]) {
    const words = (term ?? value ?? feature).split(" ");
    if (term && words.some((word) => EMPTY_WORDS.has(word) || said.has(word))) continue;
    const reason = term ? quotation(words, document) : (plainName ?? feature);
    if (!reason) continue;
    for (const word of words) said.add(word);
    if (reasons.push(reason) === REASONS) break;
  }
  return reasons;
}

/** Undefined for a bigram whose words only meet across punctuation or a number. */
function quotation(term: readonly string[], { facts, lemmas }: LemmatisedDocument): string | undefined {
  for (const field of ["title", "summary", "note"] as const) {
    const all = splitLemmas(lemmas[field]);
    const at = all.findIndex((_, start) => term.every((lemma, i) => all[start + i] === lemma));
    const text = facts[field] ?? "";
    const phrase =
      at < 0
        ? ""
        : wordsBehindLemmas(text)
            .slice(at, at + term.length)
            .join(" ");
    if (phrase && text.toLowerCase().replaceAll("-", " ").includes(phrase)) return `“${phrase}”`;
  }
  return undefined;
}
