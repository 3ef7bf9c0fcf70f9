/** Finds titles from their end, since each ends in a kind and a year. A year is indexed when a text first names it. */

import { isDraft, isNumbered } from "../records/identity.ts";
import { groupedBy } from "../values/collections.ts";
import { JOINERS, keyOf, titleKeys, type Word } from "./words.ts";

interface Title {
  id: string;
  text: string;
  keys?: string[];
}

/** The titles that share their last `depth` words. */
interface Branch {
  titles: Title[];
  /** Those that have no more words than that. */
  whole?: Title[];
  next?: Map<string, Branch>;
}

/** A title with one of these is a different instrument from the one that a name without it means. */
const DERIVATIVE: readonly string[] = [
  "amendment",
  "amendments",
  "commencement",
  "revocation",
  "consequential",
  "transitional",
  "modification",
];
const ENDING = /([A-Za-z]+)[^A-Za-z0-9]*(\d{4})\W*$/;

export class TitleIndex {
  readonly #byId = new Map<string, Title>();
  readonly #byEnding = new Map<string, Branch>();
  readonly #byOpening = new Map<string, Map<string, Title[]>>();

  constructor(titles: Iterable<{ id: string; title: string | null }>) {
    for (const { id, title: text } of titles) {
      const title = { id, text: text ?? "" };
      this.#byId.set(id, title);
      const [, kind, year] = ENDING.exec(title.text.slice(-32)) ?? [];
      if (!year) continue;
      const ending = `${keyOf(kind)} ${year}`;
      const branch = this.#byEnding.get(ending);
      if (branch) branch.titles.push(title);
      else this.#byEnding.set(ending, { titles: [title] });
    }
  }

  has(id: string): boolean {
    return this.#byId.has(id);
  }

  hasEnding(kind: string, year: string): boolean {
    return this.#byEnding.has(`${kind} ${year}`);
  }

  keysOf(id: string): string[] {
    const title = this.#byId.get(id);
    return title ? keysOf(title) : [];
  }

  /** Each whole title that the words end in, the longest first, with the place of its first word. */
  wholeTitles(words: readonly Word[], year: string): { first: number; ids: string[] }[] {
    return this.#path(words, year)
      .flatMap(({ whole }, i) =>
        whole.length > 0 ? { first: words.length - i - 1, ids: preferred(whole) } : [],
      )
      .reverse();
  }

  /** How many of the last words some title also ends in. */
  depthOf(words: readonly Word[], year: string): number {
    return this.#path(words, year).length;
  }

  /** The titles that open and end as a name does, and hold all its other words. */
  shortenedTo(name: readonly string[], year: string): string[] {
    const ending = `${name[name.length - 1]} ${year}`;
    const byOpening =
      this.#byOpening.get(ending) ??
      groupedBy(this.#byEnding.get(ending)?.titles ?? [], (title) => keysOf(title)[0]);
    this.#byOpening.set(ending, byOpening);
    const fits = (keys: readonly string[]): boolean =>
      name.every((key) => JOINERS.has(key) || keys.includes(key)) &&
      DERIVATIVE.every((key) => name.includes(key) || !keys.includes(key));
    return preferred((byOpening.get(name[0]) ?? []).filter((title) => fits(keysOf(title))));
  }

  #path(words: readonly Word[], year: string): Required<Branch>[] {
    const path: Required<Branch>[] = [];
    let branch = this.#byEnding.get(`${words.at(-1)?.key} ${year}`);
    while (branch) {
      const depth = path.push(grown(branch, path.length + 1));
      branch = path[depth - 1].next.get(words[words.length - depth - 1]?.key);
    }
    return path;
  }
}

function keysOf(title: Title): string[] {
  title.keys ??= titleKeys(title.text);
  return title.keys;
}

function grown(branch: Branch, depth: number): Required<Branch> {
  if (!branch.next) {
    const groups = groupedBy(branch.titles, (title) => keysOf(title).at(-depth - 1) ?? "");
    branch.whole = groups.get("") ?? [];
    groups.delete("");
    branch.next = new Map([...groups].map(([key, titles]) => [key, { titles }]));
  }
  return branch as Required<Branch>;
}

/** A draft bears the title of the instrument that it becomes. */
function preferred(titles: readonly Title[]): string[] {
  const ids = titles.map(({ id }) => id);
  const made = ids.length > 1 ? ids.filter((id) => isNumbered(id) && !isDraft(id)) : ids;
  return (made.length > 0 ? made : ids).sort();
}
