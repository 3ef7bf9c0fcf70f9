/** Finds a statute's tables of contents, whose entries look like the headings that they list. */
import { type Heading, isAfter } from "./headings.ts";
import { hasVerb, type Line } from "./lines.ts";

const DOT_LEADER = /(?:\. ?){4,}\d*$|…+ ?\d+$/;
const CONTENTS_TITLE = /contents|arrangement|^sec(?:tions?|\.)$/i;
/** A shorter run of headings must be titled as contents, or have its titles come again too. */
const TELLING_RUN = 5;
const HEADINGS_LOOKED_AHEAD = 200;

export function isContentsEntry({ text }: Line): boolean {
  return DOT_LEADER.test(text.slice(-20));
}

/** The places of the lines in each run of headings that have no words of their own, and whose numbers come again. */
export function contentsLines(
  lines: readonly Line[],
  headings: readonly Heading[],
  divisions: readonly Heading[],
): Set<number> {
  const contents = new Set<number>();
  const lastAt = new Map(headings.map(({ number, at }) => [number, at]));
  const isDivision = new Set(divisions.map(({ at }) => lines[at]));
  const isBare = ({ at, number, rest }: Heading, next: Heading): boolean =>
    next.at - at < 12 &&
    isAfter(next.number, number) &&
    !isLaw(rest) &&
    lines.slice(at + 1, next.at).every((line) => line.isAside || isDivision.has(line) || !isLaw(line.text));

  for (let first = 0, last = 0; first < headings.length; first = ++last) {
    while (last + 1 < headings.length && isBare(headings[last], headings[last + 1])) last++;
    const run = headings.slice(first, last + 1);
    const before = lines[headings[first].at - 1]?.text ?? "";
    // An entry with only a number is a link to its section.
    const isTitled =
      CONTENTS_TITLE.test(before.slice(0, 40)) || (run.length === 1 && isLink(run[0], headings[last + 1]));
    if (!isTitled && before.endsWith(":")) continue;
    const repeated = run.filter(({ number }) => (lastAt.get(number) ?? 0) > headings[last].at);
    if (run.length < (isTitled ? 1 : 2) || repeated.length < 0.6 * run.length) continue;
    const later = headings.slice(last + 1, last + HEADINGS_LOOKED_AHEAD);
    if (!isTitled && run.length < TELLING_RUN && !run.every((entry) => isEchoed(entry, later))) continue;
    for (let at = headings[first].at; at <= headings[last].at; at++) contents.add(at);
  }
  return contents;
}

function isLink({ number, rest }: Heading, next?: Heading): boolean {
  return rest === "" && next?.number === number && next.rest !== "";
}

function isLaw(text: string): boolean {
  return (
    text.length > 300 ||
    /[:—]$|^\(\w{1,4}\)|[.—] ?\([1a]\) /.test(text) ||
    (hasVerb(text) &&
      /^[^;]*[.;]$/.test(text) &&
      /\b(?:shall|means)\b|^(?:The|An?|This|No|Every|Any) /.test(text))
  );
}

function isEchoed({ number, rest }: Heading, later: readonly Heading[]): boolean {
  const firstWord = (words: string): string => /\p{L}+/u.exec(words.toLowerCase())?.[0] ?? "";
  const word = firstWord(rest);
  return (
    !/^re(?:pealed|served)/.test(word) &&
    later.some((each) => each.number === number && firstWord(each.rest) === word)
  );
}
