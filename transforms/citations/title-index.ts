/** Titles, shelved by their ending: a kind and a year. A shelf is indexed when a text first calls for it. */

import { distinct, groupedBy } from "../values/collections.ts";
import { FIT, type Fit, fitOf, type Phrase, phraseOf } from "./title-fit.ts";
import { formsOf, type WordForms, WordIndex } from "./word-index.ts";
import { foldedTitle, keyOf, titleWords, type Word } from "./words.ts";

export interface Title {
  id: string;
  text: string;
  keys?: string[];
  folded?: string;
}

export interface FittedTitle {
  title: Title;
  year: number;
  fit: Fit;
}

/** The titles that share their last few words. */
interface Branch {
  titles: Title[];
  /** Those that have no more words than that. */
  whole?: Title[];
  next?: Map<string, Branch>;
}

interface Shelf extends Branch {
  words?: WordIndex;
}

const ENDING = /\b([A-Za-z]+)[^A-Za-z0-9]*(\d{4})\W*$/;
/** It spares nearly every title from being cut into words. */
const PLAIN_LAST_WORD = /[ (]([A-Za-z]{4,})\)? (?:Regulations|Order|Rules) (?:19|20)\d\d$/;
/** A name whose rarest words are in more titles of one year than this can fit none clearly. */
const MAX_CANDIDATES = 300;

export class TitleIndex {
  /** Most texts name few years, so at first the titles are only sorted by the year of their id and of their ending. */
  readonly #byIdYear = new Map<number, { titles: Title[]; byId?: Map<string, Title> }>();
  readonly #byYear = new Map<number, { titles: Title[]; byKind?: Map<string, Shelf> }>();

  /** An id may come again with another title, such as its draft's. */
  constructor(titles: Iterable<{ id: string; title: string | null }>) {
    const file = (years: Map<number, { titles: Title[] }>, year: number, title: Title): void => {
      const filed = years.get(year);
      if (filed) filed.titles.push(title);
      else years.set(year, { titles: [title] });
    };
    for (const { id, title: text } of titles) {
      const title = { id, text: text ?? "" };
      file(this.#byIdYear, yearOfId(id), title);
      const year =
        digitsAt(title.text, title.text.length - 4) || Number(ENDING.exec(title.text.slice(-32))?.[2]);
      if (year) file(this.#byYear, year, title);
    }
  }

  get(id: string): Title | undefined {
    const filed = this.#byIdYear.get(yearOfId(id));
    if (filed) filed.byId ??= new Map(filed.titles.toReversed().map((title) => [title.id, title]));
    return filed?.byId?.get(id);
  }

  hasEnding(kind: string, year: number): boolean {
    return this.#shelf(kind, year) !== undefined;
  }

  years(): number[] {
    return [...this.#byYear.keys()];
  }

  #shelf(kind: string, year: number): Shelf | undefined {
    const filed = this.#byYear.get(year);
    if (filed && !filed.byKind) {
      const byKind = groupedBy(filed.titles, kindOf);
      filed.byKind = new Map([...byKind].map(([each, titles]) => [each, { titles }]));
    }
    return filed?.byKind?.get(kind);
  }

  /**
   * The titles that the words end in: item `n` holds those of `n + 1` words.
   * The list is as long as the longest ending that some title shares.
   */
  titlesEnding(words: readonly Word[], year: number): Title[][] {
    const found: Title[][] = [];
    let branch: Branch | undefined = this.#shelf(words.at(-1)?.key ?? "", year);
    while (branch) {
      const { whole, next } = grown(branch, found.length + 1);
      found.push(whole);
      branch = next.get(words[words.length - found.length - 1]?.key);
    }
    return found;
  }

  /** `strays` is how many of the name's words a title may lack. */
  titlesFitting(name: Phrase, kind: string, year: number, strays: 0 | 1 = 1): FittedTitle[] {
    const shelf = this.#shelf(kind, year);
    if (!shelf) return [];
    shelf.words ??= new WordIndex(shelf.titles.map(({ text }) => text));
    const { words } = shelf;
    const forms = termFormsOf(name);
    const unknown = name.terms.filter(
      ({ place }, i) => !name.words[place].isInitials && !words.has(forms[i]),
    );
    // A slip, a stray word or two words run together leave at most two unknown.
    if (unknown.length > Math.min(2, name.terms.length / 2)) return [];
    const lists = forms.map((ofTerm) => words.placesWith(ofTerm));
    const candidates = candidatesFor(name, shelf.titles, lists);
    if (candidates.length === 0) return [];
    const titlesWith = (stem: string): number =>
      lists[name.terms.findIndex((term) => term.stem === stem)].length;
    // A quick test: a title must have the first letters of all the name's words but the strays.
    const openings = name.terms.flatMap(({ stem, place }, i) =>
      name.words[place].isInitials ? [] : stem.slice(0, lists[i].length > 0 ? -1 : 1),
    );
    const mayFit = (title: Title): boolean => {
      title.folded ??= foldedTitle(title.text);
      const { folded } = title;
      let lacking = 0;
      return openings.every((letters) => folded.includes(letters) || ++lacking <= strays);
    };
    return candidates.filter(mayFit).flatMap((title) => {
      const fit = fitOf(name, phraseOfTitle(title), titlesWith);
      return fit === FIT.none ? [] : { title, year, fit };
    });
  }
}

/** One name is sought on many shelves in turn. */
const termForms = new WeakMap<Phrase, WordForms[]>();

function termFormsOf(name: Phrase): WordForms[] {
  const forms = termForms.get(name) ?? name.terms.map(({ stem }) => formsOf(stem));
  termForms.set(name, forms);
  return forms;
}

export function phraseOfTitle({ text }: Title): Phrase {
  return phraseOf(titleWords(text).slice(0, -1));
}

function kindOf({ text }: Title): string {
  // Nearly all titles end in a usual kind and a year, and need no pattern.
  const kindEnd = text.length - " 2000".length;
  if (text.endsWith(" Order", kindEnd)) return "order";
  if (text.endsWith(" Regulations", kindEnd)) return "regulations";
  return keyOf(ENDING.exec(text.slice(-32))?.[1] ?? "?");
}

function yearOfId(id: string): number {
  return digitsAt(id, id.indexOf("/") + 1);
}

/** The number that four digits make, or 0. It cuts no string, as it is asked twice of every title. */
function digitsAt(text: string, start: number): number {
  let number = 0;
  for (let at = start; at < start + 4; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (!(digit >= 0 && digit <= 9)) return 0;
    number = 10 * number + digit;
  }
  return number;
}

/** `places` has, for each term, those of the titles that have it. */
function candidatesFor(
  { terms, words }: Phrase,
  titles: readonly Title[],
  places: readonly number[][],
): Title[] {
  const lists = places.filter(({ length }) => length > 0);
  // As "SEND" is for Special Educational Needs and Disability.
  if (terms.length === 1 && lists.length === 0 && /^[a-z]{3}/.test(words[0].key)) {
    const initials = new RegExp(`^(?:The )?${[...words[0].key.toUpperCase()].join(String.raw`\w*[^A-Z]+`)}`);
    return titles.filter(({ text }) => initials.test(text));
  }
  // The rarest word may be the stray one, so the next is tried too.
  const rarest = lists.sort((a, b) => a.length - b.length).slice(0, lists.length > 3 ? 2 : 1);
  const [first = [], second = []] = rarest.filter(({ length }) => length <= MAX_CANDIDATES);
  return distinct(first.concat(second)).map((place) => titles[place]);
}

/** The word before a title's kind. */
function lastKeyOf(title: string): string {
  const plain = PLAIN_LAST_WORD.exec(title.slice(-40))?.[1];
  return plain ? keyOf(plain) : (titleWords(title).at(-2)?.key ?? "");
}

function grown(branch: Branch, depth: number): Required<Branch> {
  if (!branch.next) {
    const groups = groupedBy(branch.titles, (title) => {
      // The whole shelf is sorted by one word, and few of its titles by more, so only their ends are read at first.
      if (depth === 1) return lastKeyOf(title.text);
      title.keys ??= titleWords(title.text).map(({ key }) => key);
      return title.keys.at(-depth - 1) ?? "";
    });
    branch.whole = groups.get("") ?? [];
    groups.delete("");
    branch.next = new Map([...groups].map(([key, titles]) => [key, { titles }]));
  }
  return branch as Required<Branch>;
}
