/** How closely a name, as someone wrote it, fits a title. */
import { groupedBy } from "../values/collections.ts";
import { wordsAbbreviated } from "./initials.ts";
import { isMistyped, isYear, JOINERS, stemOf, type Word } from "./words.ts";

/** From the closest to the loosest. */
export const FIT = {
  /** The same words, but for order, plurals, initials and slips of the finger. */
  same: 1,
  /** Without "(England)" or the like. */
  withoutTerritory: 2,
  /** Some of the title's words. */
  shortened: 3,
  /** Without "(Amendment)" or the like, or with one word that the title lacks. */
  loose: 4,
  // The rest are never chosen, but keep a title that fits no better from being chosen.
  /** Without "(Wales)" or "(Scotland)". */
  devolved: 5,
  /** Without its "(No. 2)". */
  unnumbered: 6,
  /** Without too much. */
  possible: 7,
  none: 8,
} as const;

export type Fit = (typeof FIT)[keyof typeof FIT];

/** A word that tells names apart. */
interface Term {
  stem: string;
  /** Its place among all the words. */
  place: number;
  /** Which stretch between brackets it stands in, from 0. */
  part: number;
}

/** A name or title without its kind and year. */
export interface Phrase {
  words: readonly Word[];
  keys: string[];
  terms: Term[];
}

/** A title with one of these is another instrument than the one that a name without it means. */
const DERIVATIVE = stems(
  "amendment correction commencement revocation consequential transitional modification saving",
);
const TERRITORY = stems("england wales united kingdom great britain uk");
const DEVOLVED = stems("scotland northern ireland");
/** A name with one of these never means a title without it. */
const DECISIVE = stems(
  "wales scotland scottish northern ireland irish jersey guernsey gibraltar european exit",
);
const WORDS_TO_OUTWEIGH_A_STRAY = 4;
const TITLES_WITH_A_COMMON_WORD = 5;

export function phraseOf(words: readonly Word[]): Phrase {
  const terms: Term[] = [];
  let part = 0;
  for (const [place, { key, gap }] of words.entries()) {
    if (!JOINERS.has(key) && key !== "no") terms.push({ stem: stemOf(key), place, part });
    if (/[()]/.test(gap)) part++;
  }
  return { words, keys: words.map(({ key }) => key), terms };
}

export function isDerivative({ terms }: Phrase): boolean {
  return terms.some(({ stem }) => DERIVATIVE.has(stem));
}

/** `titlesWith` counts the titles that have a stem. One that some title has is no slip for another. */
export function fitOf(name: Phrase, title: Phrase, titlesWith: (stem: string) => number): Fit {
  const { covered, strays } = compare(name, title, (stem) => titlesWith(stem) > 0);
  if (covered.size === 0 || strays.length > 1 || strays.some(isDecisive)) return FIT.none;
  const fit = fitOfOmissions(name, title, covered);
  const [stray] = strays;
  if (!stray) return fit;
  if (fit > FIT.shortened || covered.size < WORDS_TO_OUTWEIGH_A_STRAY) return FIT.none;
  if (TERRITORY.has(stray.stem)) return fit === FIT.same ? FIT.loose : FIT.none;
  // A bracket of its own, or a rare word such as a place's name, is what tells two titles apart.
  if (name.terms.every((term) => term === stray || term.part !== stray.part)) return FIT.none;
  // So is any word of an amending instrument's name.
  if (isDerivative(name)) return FIT.none;
  if (fit < FIT.shortened) return FIT.loose;
  if (isCopied(name)) return FIT.none;
  const isSwap = title.terms.filter((term) => !covered.has(term) && !TERRITORY.has(term.stem)).length === 1;
  return isSwap && titlesWith(stray.stem) >= TITLES_WITH_A_COMMON_WORD ? FIT.loose : FIT.none;
}

function fitOfOmissions(name: Phrase, title: Phrase, covered: ReadonlySet<Term>): Fit {
  const omitted = title.terms.filter((term) => !covered.has(term));
  if (omitted.length === 0) return FIT.same;
  const lacks = (stem: string): boolean => omitted.some((term) => term.stem === stem);
  const isDevolved =
    lacks("scotland") || lacks("ireland") || (lacks("wale") && !title.keys.includes("england"));
  if (omitted.every(({ stem }) => TERRITORY.has(stem) || DEVOLVED.has(stem)))
    return isDevolved ? FIT.devolved : FIT.withoutTerritory;
  if (!isShortForm(title, covered)) return FIT.none;
  if (isDevolved) return FIT.possible;
  if (omitted.some(({ place, stem }) => title.keys[place - 1] === "no" && stem !== "1"))
    return omitted.some(({ stem }) => DERIVATIVE.has(stem)) ? FIT.possible : FIT.unnumbered;

  const isBegun = ({ part }: Term): boolean => [...covered].some((term) => term.part === part);
  const derivative = omitted.filter(({ stem }) => DERIVATIVE.has(stem));
  if (derivative.some((term) => !isDerivative(name) || !isBegun(term))) {
    const lacksOneWord =
      omitted.filter(({ stem }) => !TERRITORY.has(stem)).length === 1 && lacks("amendment");
    if (isCopied(name)) return covered.size > 5 && lacksOneWord ? FIT.loose : FIT.possible;
    return covered.size > 2 && !lacks("correction") ? FIT.loose : FIT.possible;
  }
  if (isDerivative(name) && isAnotherAmendment(name, omitted, covered)) return FIT.possible;
  const skipped = omitted.filter(
    ({ part, place, stem }) =>
      !TERRITORY.has(stem) &&
      !isYear(stem) &&
      [...covered].some((term) => term.part === part && term.place > place),
  );
  return isCopied(name) && skipped.length * WORDS_TO_OUTWEIGH_A_STRAY > covered.size
    ? FIT.possible
    : FIT.shortened;
}

/** Amending instruments differ by little. A name copied from one may drop a word of its opening, but no more. */
function isAnotherAmendment(name: Phrase, omitted: readonly Term[], covered: ReadonlySet<Term>): boolean {
  const telling = omitted.filter((term) => !isGeneral(term));
  if (isCopied(name)) return telling.length > 1 || telling.some(({ part }) => part > 0);
  const parts = [...covered].map(({ part }) => part);
  return telling.some(({ part }) => part > 0 && part < Math.max(...parts) && !parts.includes(part));
}

/** A name with brackets was copied from a title, and so strays from it less than one from memory. */
function isCopied({ terms }: Phrase): boolean {
  return terms.some(({ part }) => part > 0);
}

/** The share of a name's words that a title has. */
export function shareInTitle(name: Phrase, title: Phrase): number {
  return 1 - compare(name, title, () => false).strays.length / name.terms.length;
}

/** People keep a title's opening, or the whole of a bracket, or most of its words. */
function isShortForm({ terms }: Phrase, covered: ReadonlySet<Term>): boolean {
  const kept = new Set([...covered].filter((term) => !isGeneral(term)).map(({ stem }) => stem));
  if (kept.size < 2) return false;
  if (covered.has(terms[0]) || (kept.size > 2 && covered.size >= 0.6 * terms.length)) return true;
  return [...groupedBy(terms, ({ part }) => part).values()].some((bracket) =>
    bracket.length === kept.size
      ? bracket.every((term) => covered.has(term))
      : kept.size > 2 && covered.has(bracket[0]) && covered.has(bracket[1]),
  );
}

/** The title's terms that the name has, and the name's that the title lacks. */
function compare(
  name: Phrase,
  title: Phrase,
  isKnown: (stem: string) => boolean,
): { covered: Set<Term>; strays: Term[] } {
  const covered = new Set<Term>();
  const strays: Term[] = [];
  for (let i = 0; i < name.terms.length; i++) {
    const term = name.terms[i];
    let matches = title.terms.filter(({ stem }) => stem === term.stem);
    // The 2 of "Schedule 2" is not that of "(No. 2)".
    if (/^\d/.test(term.stem)) matches = matches.filter((match) => !covered.has(match)).slice(0, 1);
    if (matches.length === 0 && i + 1 < name.terms.length) {
      const joined = name.keys[term.place] + name.terms[i + 1].stem;
      matches = title.terms.filter(({ stem }) => stem === joined);
      if (matches.length > 0) i++;
    }
    if (matches.length === 0) matches = runFor(name.words[term.place], title);
    if (matches.length === 0 && !isKnown(term.stem))
      matches = title.terms.filter(({ stem }) => isMistyped(term.stem, stem));
    for (const match of matches) covered.add(match);
    if (matches.length === 0 && !isAside(name, term)) strays.push(term);
  }
  return { covered, strays };
}

/** The terms of a title that one word stands for: "VAT", or "smokefree". */
function runFor({ key, isInitials }: Word, { keys, terms }: Phrase): Term[] {
  for (const [i, { place }] of terms.entries()) {
    if (keys[place][0] !== key[0]) continue;
    if (keys[place] + terms[i + 1]?.stem === stemOf(key)) return terms.slice(i, i + 2);
    const count = isInitials ? wordsAbbreviated(key, keys, place) : 0;
    if (count > 0) return terms.filter((term) => term.place >= place && term.place < place + count);
  }
  return [];
}

/** Initials in brackets of their own only repeat the name: "Transfer of Undertakings (TUPE) Regulations". */
function isAside({ words }: Phrase, { place, stem }: Term): boolean {
  const isAlone = place > 0 && words[place - 1].gap.includes("(") && words[place].gap.includes(")");
  return isAlone && words[place].isInitials && stem.length > 2;
}

function isDecisive({ stem }: Term): boolean {
  return DERIVATIVE.has(stem) || DECISIVE.has(stem) || /\d/.test(stem);
}

function isGeneral({ stem }: Term): boolean {
  return DERIVATIVE.has(stem) || TERRITORY.has(stem) || isYear(stem) || stem === "act";
}

function stems(words: string): ReadonlySet<string> {
  return new Set(words.split(" ").map(stemOf));
}
