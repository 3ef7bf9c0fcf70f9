/** A title and the number beside it check each other. */
import { partsOf } from "../records/identity.ts";
import { contradicted, type Mention } from "./mention.ts";
import type { CitedName } from "./names.ts";
import { FIT, fitOf, phraseOf, shareInTitle } from "./title-fit.ts";
import { phraseOfTitle, type TitleIndex } from "./title-index.ts";

/** The name and the number, each as the other leaves it. */
export function crossChecked(name: CitedName, number: Mention, index: TitleIndex): [Mention, Mention] {
  const { mention, meaning } = name;
  if (mention.id && mention.id === number.id) return [mention, number];
  const isWholeTitle = meaning !== undefined && meaning.fit <= FIT.withoutTerritory && !meaning.isInferred;
  if (!number.id) {
    const isUkSeries = !/^S\.? ?[SR]/i.test(number.text);
    return [
      isWholeTitle && isUkSeries ? mention : { ...contradicted(mention), problem: number.problem },
      number,
    ];
  }
  if (!isNumberRight(name, number.id, isWholeTitle, index)) return [mention, contradicted(number)];
  const { start, end, text, form } = mention;
  return [{ id: number.id, start, end, text, form }, number];
}

/** Whether a name can be that of an instrument: it has half of its words from the title, or too few to tell. */
export function canName({ words }: CitedName, id: string, index: TitleIndex): boolean {
  const title = index.get(id);
  if (!title?.text) return true;
  // Only Northern Ireland's own rules put its name after their kind.
  if (words[words.length - 1].key === "ireland" && !title.text.includes("Ireland")) return false;
  const name = phraseOf(words.slice(0, -1));
  return name.terms.length < 2 || shareInTitle(name, phraseOfTitle(title)) >= 0.5;
}

function isNumberRight(name: CitedName, id: string, isWholeTitle: boolean, index: TitleIndex): boolean {
  const { id: named, candidates = [] } = name.mention;
  const title = index.get(id);
  if (candidates.includes(id)) return true;
  if (!title?.text || (!named && !isWholeTitle)) return canName(name, id, index);
  if (named && isWholeTitle && isOneDigitApart(named, id)) return false;
  // A slip of the finger would hardly land on a title that fits too; likelier, the name is cut short.
  return fitOf(phraseOf(name.words.slice(0, -1)), phraseOfTitle(title), () => 0) !== FIT.none;
}

function isOneDigitApart(id: string, other: string): boolean {
  const [a, b] = [id, other].map(partsOf).map(({ year, number }) => `${year}/${number}`);
  return a.length === b.length && [...a].filter((digit, at) => digit !== b[at]).length === 1;
}
