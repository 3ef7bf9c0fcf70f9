/** Finds citations of every form, and lets a title and the number beside it check each other. */
import { idsSharingNumber } from "../records/identity.ts";
import { type Alias, aliasFinder } from "./aliases.ts";
import { contradicted, type Mention, mentionOf } from "./mention.ts";
import { type Named, namesIn } from "./names.ts";
import { abridgedNumberAt, hasIrishNumberAt, type Numbered, numbersIn } from "./numbers.ts";
import { TitleIndex } from "./title-index.ts";
import { JOINERS } from "./words.ts";

/** What is known of a text besides its words. */
export interface TextContext {
  /** The day that it was published, as YYYY-MM-DD. It helps with a title that lacks its year, or has a draft's. */
  date?: string | null;
}

/** Returns a text's mentions in order, none overlapping another. */
export type CitationFinder = (text: string, context?: TextContext) => Mention[];

const BETWEEN_TITLE_AND_NUMBER = /^[\s,*†([]{0,8}/;
const COMMON_TO_TITLES: ReadonlySet<string> = new Set([
  ...JOINERS,
  "regulations",
  "order",
  "rules",
  "scheme",
  "no",
  "act",
]);

export function citationFinder(
  titles: Iterable<{ id: string; title: string | null }>,
  aliases: readonly Alias[],
): CitationFinder {
  const index = new TitleIndex(titles);
  const aliasesIn = aliasFinder(aliases);
  return (text) => {
    const resolved = ({ start, end, id, form }: Omit<Numbered, "form"> & Pick<Mention, "form">): Mention =>
      mentionOf(
        text,
        start,
        end,
        form,
        idsSharingNumber(id)
          .filter((held) => index.has(held))
          .slice(0, 1),
      );
    const numbers = new Map(numbersIn(text).map((number) => [number.start, resolved(number)]));
    const aliased = new Map(
      aliasesIn(text).map((alias) => [alias.start, resolved({ ...alias, form: "alias" })]),
    );

    const names = namesIn(text, index).flatMap((named): Mention[] => {
      const { mention, year } = named;
      if (hasIrishNumberAt(text, mention.end)) return [contradicted(mention)];
      const next =
        mention.end +
        (BETWEEN_TITLE_AND_NUMBER.exec(text.slice(mention.end, mention.end + 8))?.[0].length ?? 0);
      const abridged = numbers.has(next) ? undefined : abridgedNumberAt(text, mention.end, year);
      const number = abridged ? resolved(abridged) : numbers.get(next);
      if (!number) return [mention];
      if (!number.id)
        return [
          mention.form === "title" && !/^S\.? ?[SR]/i.test(number.text)
            ? mention
            : { ...contradicted(mention), problem: number.problem },
        ];
      const agrees = isSameInstrument(named, index.keysOf(number.id));
      numbers.set(number.start, agrees ? number : contradicted(number));
      // The number is the surer of the two, unless it is plainly a slip.
      return [agrees ? mentionOf(text, mention.start, mention.end, mention.form, [number.id]) : mention];
    });
    return withoutOverlaps([...numbers.values(), ...names, ...aliased.values()]);
  };
}

function isSameInstrument({ keys }: Named, title: readonly string[]): boolean {
  if (title.length === 0) return true;
  // Only Northern Ireland's own rules put its name after their kind.
  if (keys.at(-1) === "ireland" && !title.includes("ireland")) return false;
  const telling = keys.filter((key) => !COMMON_TO_TITLES.has(key) && !/^\d/.test(key));
  return telling.length < 2 || telling.some((key) => title.includes(key));
}

/** Where two overlap the longer stands, except that an alias settles a name that fits no one title. */
function withoutOverlaps(mentions: Mention[]): Mention[] {
  const kept: Mention[] = [];
  for (const mention of mentions.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = kept.at(-1);
    if (!last || mention.start >= last.end) kept.push(mention);
    else if (settles(mention, last) || (!last.id && mention.id && mention.form !== "alias"))
      kept[kept.length - 1] = mention;
    else if (last.id && mention.form !== "alias" && mention.end > last.end && mention.id) kept.push(mention);
  }
  return kept;
}

function settles(alias: Mention, name: Mention): boolean {
  const isWholeName = name.text.replace(/^The\s+/i, "").startsWith(alias.text) || /^[A-Z]+$/.test(alias.text);
  return (
    alias.form === "alias" &&
    name.form === "short title" &&
    name.problem !== "contradicted" &&
    (alias.end === name.end ? isWholeName : !name.id && isWholeName)
  );
}
