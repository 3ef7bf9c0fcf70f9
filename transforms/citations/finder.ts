/** Finds citations of every form, and lets those of one text check and settle each other. */
import { idsSharingNumber, partsOf } from "../records/identity.ts";
import { grouped } from "../text/text.ts";
import { LimitError } from "../values/limits.ts";
import { type Alias, type AliasFinder, aliasFinder } from "./aliases.ts";
import { cleanText } from "./clean-text.ts";
import { canName, crossChecked } from "./cross-check.ts";
import { landmarksIn } from "./landmarks.ts";
import { contradicted, type Mention, mentionOf } from "./mention.ts";
import { type CitedName, NameReader } from "./names.ts";
import {
  abridgedNumberAt,
  addressesIn,
  hasIrishNumberAt,
  type Numbered,
  numbersIn,
  runOnNumberAt,
} from "./numbers.ts";
import { withoutOverlaps } from "./overlaps.ts";
import { initialsIn, ShortNames, shortNameAfter } from "./short-names.ts";
import { TitleIndex } from "./title-index.ts";

/** What is known of a text besides its words. */
export interface TextContext {
  /** The day that it was published, as YYYY-MM-DD. It helps with a name that lacks its year. */
  date?: string | null;
}

/** Returns a text's mentions in order, none overlapping another. */
export type CitationFinder = (text: string, context?: TextContext) => Mention[];

const MAX_MENTIONS = 1_500_000;
const TITLE_TO_NUMBER = /^[\s,*†([]{0,8}$/;
const NUMBER_TO_TITLE = /^ ?[:(–—-]? ?(?:the )?$/;

export function citationFinder(
  titles: Iterable<{ id: string; title: string | null }>,
  aliases: readonly Alias[],
): CitationFinder {
  const index = new TitleIndex(titles);
  const names = new NameReader(index);
  const aliasesIn = aliasFinder(aliases);
  return (original, { date } = {}) => {
    const { text, originalOffset } = cleanText(original);
    const textYear = date ? Number(date.slice(0, 4)) : undefined;
    const landmarks = landmarksIn(text);
    const search = new Search(text, landmarks, index);
    search.addNumbers();
    for (const name of names.namesIn(text, landmarks, textYear)) search.addName(name, aliasesIn);
    search.addAliases(aliasesIn, textYear);
    const mentions = search.settled();
    if (text === original) return mentions;
    for (const mention of mentions) {
      mention.start = originalOffset(mention.start);
      mention.end = originalOffset(mention.end - 1) + 1;
      mention.text = original.slice(mention.start, mention.end);
    }
    return mentions;
  };
}

/** The mentions found so far in one text. */
class Search {
  readonly #text: string;
  readonly #landmarks: Int32Array;
  readonly #index: TitleIndex;
  readonly #numbers: Mention[] = [];
  readonly #others: Mention[] = [];
  readonly #shortNames = new ShortNames();
  /** The first number that no name has claimed or passed. */
  #nextNumber = 0;

  constructor(text: string, landmarks: Int32Array, index: TitleIndex) {
    this.#text = text;
    this.#landmarks = landmarks;
    this.#index = index;
  }

  addNumbers(): void {
    for (const number of numbersIn(this.#text, this.#landmarks)) this.#add(this.#held(number), this.#numbers);
    for (const address of addressesIn(this.#text)) this.#add(this.#held(address));
  }

  /** Names must come in the order of their ends. */
  addName(name: CitedName, aliasesIn: AliasFinder): void {
    const mention = this.#checkedByNumber(name);
    if (!mention) return;
    this.#add(mention);
    const shortName = shortNameAfter(this.#text, mention.end);
    if (!shortName) return;
    const [usual] = mention.id ? [] : aliasesIn(shortName);
    const isUsual = usual && mention.problem !== "contradicted" && canName(name, usual.id, this.#index);
    if (!isUsual) this.#shortNames.define(shortName, mention.id);
  }

  addAliases(aliasesIn: AliasFinder, textYear = Infinity): void {
    const text = this.#text;
    for (const alias of aliasFinder(this.#shortNames.aliases())(text, this.#landmarks))
      this.#add(this.#held({ ...alias, form: "alias" }));
    for (const alias of aliasesIn(text, this.#landmarks)) {
      const written = text.slice(alias.start, alias.end);
      // In an older text the name meant an older instrument.
      const isTooEarly = partsOf(alias.id).year > textYear + 1 && !/\d{4}/.test(written);
      if (!isTooEarly && !this.#shortNames.has(written)) this.#add(this.#held({ ...alias, form: "alias" }));
    }
    for (const initials of initialsIn(text)) this.#add(initials);
  }

  /** A name that fits several instruments means the one that the text cites elsewhere, if it cites only one. */
  settled(): Mention[] {
    const mentions = withoutOverlaps(this.#numbers.concat(this.#others));
    const cited = new Set<string | null>();
    for (const { id } of mentions) cited.add(id);
    for (const [place, { start, end, form, candidates }] of mentions.entries()) {
      const ids = candidates?.filter((id) => cited.has(id));
      if (ids?.length === 1 && form !== "title")
        mentions[place] = mentionOf(this.#text, start, end, form, ids);
    }
    return mentions;
  }

  #checkedByNumber(name: CitedName): Mention | undefined {
    const [text, numbers, { mention, year }] = [this.#text, this.#numbers, name];
    if (hasIrishNumberAt(text, mention.end)) return contradicted(mention);
    const unclaimed = this.#nextNumber;
    while (numbers[this.#nextNumber]?.start < mention.end) this.#nextNumber++;
    const checkedAgainst = (place: number): Mention => {
      const [checked, number] = crossChecked(name, numbers[place], this.#index);
      numbers[place] = number;
      return checked;
    };

    const after = numbers[this.#nextNumber];
    if (after && isBetween(TITLE_TO_NUMBER, text, mention, after)) return checkedAgainst(this.#nextNumber++);

    const partial =
      year && (abridgedNumberAt(text, mention.end, year) ?? runOnNumberAt(text, mention.end, year));
    if (partial) {
      const [checked, number] = crossChecked(name, this.#held(partial), this.#index);
      // The EU numbers its regulations so, and a year may run on to the next: "Order 2013/14".
      const isOurs = number.id !== null && (mention.id === number.id || name.words.length > 2);
      if (text[partial.start - 1] === "/" && !isOurs)
        return /regulation\W+\d+$/i.test(mention.text) ? undefined : mention;
      this.#add(number);
      return checked;
    }

    const before = this.#nextNumber > unclaimed ? numbers[this.#nextNumber - 1] : undefined;
    const opensIt =
      before?.id && partsOf(before.id).year === year && isBetween(NUMBER_TO_TITLE, text, before, mention);
    return opensIt ? checkedAgainst(this.#nextNumber - 1) : mention;
  }

  #held({ start, end, id, form }: Omit<Numbered, "form"> & Pick<Mention, "form">): Mention {
    const title = this.#index.get(id) ?? this.#index.get(idsSharingNumber(id)[1] ?? id);
    return mentionOf(this.#text, start, end, form, title ? [title.id] : []);
  }

  #add(mention: Mention, list: Mention[] = this.#others): void {
    list.push(mention);
    if (this.#numbers.length + this.#others.length > MAX_MENTIONS)
      throw new LimitError(`it has more than the limit of ${grouped(MAX_MENTIONS)} citations`);
  }
}

function isBetween(pattern: RegExp, text: string, first: Mention, second: Mention): boolean {
  return first.end <= second.start && pattern.test(text.slice(first.end, second.start));
}
