/** Citations by title, whole or not. Each is found from its end, reading backwards. */
import { nameKey } from "../text/text.ts";
import { type Ending, endingsIn, KINDS } from "./endings.ts";
import { type Mention, mentionOf } from "./mention.ts";
import { LeadUp, type Opening } from "./openings.ts";
import { idsOf, type Meaning, meaningInYear, meaningWithoutYear } from "./resolve-name.ts";
import { FIT, type Phrase, phraseOf } from "./title-fit.ts";
import type { Title, TitleIndex } from "./title-index.ts";
import { isYear, JOINERS, type Word, wordsIn } from "./words.ts";

/** A name in a text, whether or not any title fits it. */
export interface CitedName {
  mention: Mention;
  /** Its words, of which the last is its kind. */
  words: Word[];
  year?: number;
  meaning?: Meaning;
}

/** Most titles are short, so a short look back is tried first. */
const LOOKS_BACK: readonly number[] = [120, 240, 700];
const OPENINGS_TRIED = 12;
const MEANINGS_REMEMBERED = 20_000;

export class NameReader {
  readonly #index: TitleIndex;
  readonly #meanings = new Map<string, Meaning | undefined>();

  constructor(index: TitleIndex) {
    this.#index = index;
  }

  *namesIn(text: string, landmarks: Int32Array, textYear?: number): Generator<CitedName> {
    for (const ending of endingsIn(text, landmarks, this.#index)) {
      const name = this.#nameAt(text, ending, textYear);
      if (name) yield name;
    }
  }

  #nameAt(text: string, ending: Ending, textYear?: number): CitedName | undefined {
    const { leadUp, titles } = this.#readBack(text, ending);
    const { words } = leadUp;
    if (words.length < 2) return undefined;
    const named = (first: number, form: Mention["form"], meaning?: Meaning): CitedName => {
      const year = ending.year ?? yearBefore(words, first);
      const before = words[first - 1];
      const opening =
        (before?.key === "the" && before.isCapitalised) || year !== ending.year ? before : words[first];
      const mention = mentionOf(text, opening.start, ending.end, form, meaning?.ids ?? []);
      return { mention, words: words.slice(first), year, meaning };
    };

    // The longest whole title that the words end in, counted in words; 0 if there is none.
    const length =
      1 +
      titles.findLastIndex((whole, n) => n > 0 && whole.length > 0 && leadUp.canOpenAt(words.length - n - 1));
    const titleStart = words.length - length;
    const openings =
      isKind(text, words) && !hasItsThe(words, length, titles[length - 1])
        ? leadUp
            .openings()
            .filter(({ first }) => first < titleStart)
            .slice(0, OPENINGS_TRIED)
        : [];
    let best: CitedName | undefined;
    // The longest name stands, unless a shorter one fits the same title better.
    const isBetter = ({ ids, fit }: Meaning): boolean =>
      !best?.meaning || (fit < best.meaning.fit && ids.join() === best.meaning.ids.join());
    // "He read the Kite Regulations" is prose and then a name. Without a year, to try it as one name means every title.
    const followsProse =
      !ending.year && openings.some(({ first, isPlain }) => isPlain && words[first - 1]?.key === "the");
    for (const opening of openings) {
      if (followsProse && opening.first < leadUp.runStart) continue;
      if (length > 0 && !opening.isPlain) continue;
      const meaning = this.#meaningOf(text, words, opening, ending.year, textYear);
      // Against a whole title, a longer name must fit better than loosely.
      if (!meaning || (length > 0 && meaning.fit >= FIT.loose)) continue;
      if (isBetter(meaning)) best = named(opening.first, "short title", meaning);
      if (best?.meaning && best.meaning.fit < FIT.loose) return best;
    }
    if (length > 0) {
      const written = text.slice(words[titleStart].start, ending.end);
      const exact = { ids: idsOf(asWritten(titles[length - 1], written)), fit: FIT.same, isInferred: false };
      if (isBetter(exact)) return named(titleStart, "title", exact);
    }
    if (best) return best;
    const plain = openings.findLast(({ isPlain }) => isPlain);
    return plain && looksLikeCitation(words, plain.first, ending.year)
      ? named(plain.first, "short title")
      : undefined;
  }

  #readBack(text: string, { kindEnd, year }: Ending): { leadUp: LeadUp; titles: Title[][] } {
    for (let look = 0; ; look++) {
      const from = Math.max(0, kindEnd - LOOKS_BACK[look]);
      const leadUp = new LeadUp(wordsIn(text, from, kindEnd));
      const titles = year ? this.#index.titlesEnding(leadUp.words, year) : [];
      const { words, runStart } = leadUp;
      const isEnough =
        titles.length < words.length - 1 && (runStart > 2 || hasItsThe(words, titles.length, titles.at(-1)));
      if (from === 0 || isEnough || look === LOOKS_BACK.length - 1) return { leadUp, titles };
    }
  }

  #meaningOf(
    text: string,
    words: readonly Word[],
    { first, isPlain }: Opening,
    yearAfter?: number,
    textYear?: number,
  ): Meaning | undefined {
    const kind = words[words.length - 1].key;
    const year = yearAfter ?? yearBefore(words, first);
    if (kind === "ireland" || !looksLikeCitation(words, first, year)) return undefined;
    if (!year && !words[first].isCapitalised) return undefined;
    const name = phraseOf(words.slice(first, -1));
    if (!year && name.terms.length < 2) return undefined;
    const key = `${text.slice(words[first].start, words[words.length - 1].end)} ${year} ${textYear}`;
    if (!this.#meanings.has(key)) {
      if (this.#meanings.size === MEANINGS_REMEMBERED) this.#meanings.clear();
      this.#meanings.set(
        key,
        year
          ? meaningInYear(this.#index, name, kind, year, textYear)
          : meaningWithoutYear(this.#index, name, kind, textYear),
      );
    }
    const meaning = this.#meanings.get(key);
    return meaning && (isPlain || speaksForItself(name, meaning)) ? meaning : undefined;
  }
}

/** A whole title after its "The" can be no part of a longer name. */
function hasItsThe(words: readonly Word[], length: number, titles: readonly Title[] = []): boolean {
  const before = words[words.length - length - 1];
  return titles.length > 0 && before?.key === "the" && before.isCapitalised;
}

/** Where it is unsure that a name begins, it must be a whole title, or a long part of one in lower case. */
function speaksForItself({ terms, words }: Phrase, { fit, isInferred }: Meaning): boolean {
  if (fit <= FIT.withoutTerritory) return terms.length > (isInferred ? 2 : 1);
  return (
    fit === FIT.shortened &&
    terms.length > 3 &&
    words.some(({ key, isCapitalised }) => !isCapitalised && !JOINERS.has(key))
  );
}

/** Without a year, "a Freezing Order" and "the Listing Rules" are no citations. */
function looksLikeCitation(words: readonly Word[], first: number, year?: number): boolean {
  if (year) return true;
  if (/^an?$/.test(words[first - 1]?.key ?? "")) return false;
  if (/^(?:federal|implementing)$/.test(words[words.length - 2].key)) return false;
  return words.length - first > (words[words.length - 1].key === "regulations" ? 1 : 2);
}

/** One "Regulation" is the EU's word, unless the name has brackets as ours do. */
function isKind(text: string, words: readonly Word[]): boolean {
  const { key, start, end } = words[words.length - 1];
  const isSingular = /^regulation$/i.test(text.slice(start, end));
  return KINDS.has(key) && (!isSingular || words[words.length - 2].gap.includes(")"));
}

/** As in "the 2010 Environmental Permitting Regulations". */
function yearBefore(words: readonly Word[], first: number): number | undefined {
  const before = words[first - 1];
  const isPartOfName = before?.gap === " " && (first === 1 || words[first - 2].key === "the");
  return isPartOfName && isYear(before.key) ? Number(before.key) : undefined;
}

/** Of titles that differ only by "etc.", the one that was written. */
function asWritten(titles: readonly Title[], written: string): readonly Title[] {
  const exact =
    titles.length > 1 ? titles.filter(({ text }) => nameKey(text).endsWith(nameKey(written))) : [];
  return exact.length > 0 ? exact : titles;
}
