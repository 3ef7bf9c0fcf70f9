/** Decides which of the lines that look like headings are a document's sections, by how it heads the others. */
import { groupedBy } from "../values/collections.ts";
import { contentsLines, isContentsEntry } from "./contents.ts";
import { compareNumbers, divisionHeadingAt, type Heading, isAfter, sectionHeadingAt } from "./headings.ts";
import { isTitle, type Line } from "./lines.ts";

export interface Headings {
  sections: Heading[];
  divisions: Heading[];
}

/** A style with under this share of the commonest one's headings is mere quotation. */
const MINOR_STYLE = 0.05;
/** Plain numbers may skip this many repealed sections. */
const LONGEST_SKIP = 30;
const HEADINGS_LOOKED_BACK = 200;

/** Also marks the lines of any table of contents as asides. */
export function findHeadings(lines: readonly Line[]): Headings {
  for (const line of lines) line.isAside ||= isContentsEntry(line);
  const found = (headingAt: typeof sectionHeadingAt): Heading[] =>
    lines.flatMap(({ isAside }, at) => (isAside ? [] : (headingAt(lines, at) ?? [])));
  const [candidates, divisions] = [found(sectionHeadingAt), found(divisionHeadingAt)];
  const readings = [
    { headings: candidates, choose: byPlainNumbers },
    { headings: withoutPlainNumbers(candidates), choose: byOtherStyles },
  ];
  for (const { headings, choose } of readings) {
    const contents = contentsLines(lines, headings, divisions);
    const isLaw = ({ at }: Heading): boolean => !contents.has(at);
    const chosen = choose(headings.filter(isLaw), divisions.filter(isLaw), lines);
    if (!chosen) continue;
    for (const at of contents) lines[at].isAside = true;
    return chosen;
  }
  return { sections: [], divisions: [] };
}

/** As Commonwealth Acts are numbered: 1, 2, 2A, 2.1, 3. */
function byPlainNumbers(
  headings: readonly Heading[],
  divisions: Heading[],
  lines: readonly Line[],
): Headings | undefined {
  const countOf = (list: readonly Heading[], style: string): number =>
    list.filter((each) => each.style === style).length;
  const bare = headings.filter(({ style }) => style === "plain" || style === "decimal");
  if (headings[0]?.at === 0 && headings[0].style !== "plain") return undefined;
  const sections = longestSeries(bare, divisions, lines);
  const rivals = Math.max(1, 3 * (headings.length - bare.length), countOf(bare, "decimal") / 2);
  const likely = sections.filter((heading) => looksLikeSection(heading, lines)).length;
  // They may also be only the subdivisions of one section.
  const areSections =
    countOf(sections, "plain") > rivals && (divisions.length > 0 || likely >= sections.length / 4);
  return areSections ? { sections, divisions } : undefined;
}

function byOtherStyles(headings: readonly Heading[], divisions: Heading[]): Headings {
  const articles = headings.filter(({ style }) => style === "Article");
  const others = headings.filter(({ style }) => style !== "Article");
  // Articles hold sections in most states' codes, and sections hold articles in the EU's.
  if (articles.length > 2 * others.length) {
    const groups = others.flatMap((heading) =>
      /^sec$/i.test(heading.style) ? { ...heading, style: "Section" } : [],
    );
    return { sections: withoutStrays(articles), divisions: inOrder(divisions, groups) };
  }
  const lists = [...groupedBy(others, ({ style }) => style).values()].map(withoutStrays);
  const most = Math.max(...lists.map(({ length }) => length));
  const isInUse = (list: Heading[]): boolean =>
    list.length === most || list.length > Math.max(1, MINOR_STYLE * most) || list[0].at === 0;
  return { sections: inOrder(...lists.filter(isInUse)), divisions: inOrder(divisions, articles) };
}

/** But for those of a code that also has decimals, as 1107 beside 1107.1. */
function withoutPlainNumbers(headings: readonly Heading[]): Heading[] {
  const chapters = new Set(headings.filter(({ style }) => style === "decimal").map(chapterOf));
  return headings.flatMap((heading) => {
    const number = Number(heading.number);
    const isInCode = number >= 100 && [-2, -1, 0, 1, 2].some((step) => chapters.has(String(number + step)));
    return heading.style !== "plain" ? heading : isInCode ? { ...heading, style: "decimal" } : [];
  });
}

function chapterOf({ number }: Heading): string {
  return number.split(/[.:–‑-]/)[0];
}

/** Without those that break the order of their neighbours, and belong to another chapter than theirs. */
function withoutStrays(headings: readonly Heading[]): Heading[] {
  return headings.filter((heading, i) => {
    const [before, after] = [headings[i - 1], headings[i + 1]];
    if (!before || !after || !/^\d/.test(heading.number) || compareNumbers(before.number, after.number) >= 0)
      return true;
    const isBetween =
      compareNumbers(before.number, heading.number) <= 0 && compareNumbers(heading.number, after.number) <= 0;
    return (
      isBetween ||
      heading.number === "1" ||
      chapterOf(heading) === chapterOf(before) ||
      chapterOf(heading) === chapterOf(after)
    );
  });
}

/** The weightiest series of rising numbers, which may start again after a division. */
function longestSeries(
  headings: readonly Heading[],
  divisions: readonly Heading[],
  lines: readonly Line[],
): Heading[] {
  interface Series {
    last: Heading;
    value: number;
    weight: number;
    before?: Series;
  }
  const all: Series[] = [];
  let best: Series | undefined;
  let bestBeforeDivision: Series | undefined;
  let division = 0;
  for (const last of headings) {
    for (; divisions[division]?.at < last.at; division++) bestBeforeDivision = best;
    const value = Number.parseInt(last.number, 10);
    const own = looksLikeSection(last, lines) ? 1.5 : 1;
    let series: Series = { last, value, weight: value > LONGEST_SKIP ? own - 3 : own };
    if (value === 1 && bestBeforeDivision && bestBeforeDivision.weight > 0.9)
      series = { last, value, weight: bestBeforeDivision.weight + own - 0.9, before: bestBeforeDivision };
    for (const before of all.slice(-HEADINGS_LOOKED_BACK)) {
      const step = value - before.value;
      const weight = before.weight + own - (step > 1 ? 0.9 : 0);
      if (step < 0 || step > LONGEST_SKIP || weight < series.weight) continue;
      if (step > 0 || isAfter(last.number, before.last.number)) series = { last, value, weight, before };
    }
    all.push(series);
    if (series.weight >= (best?.weight ?? -Infinity)) best = series;
  }
  const chosen: Heading[] = [];
  for (let series = best; series; series = series.before) chosen.push(series.last);
  return chosen.reverse();
}

function looksLikeSection({ at, rest }: Heading, lines: readonly Line[]): boolean {
  const hasSubsection =
    /^\(1\)|[.—] ?\(1\)/.test(rest.slice(0, 200)) || /^\(1\)/.test(lines[at + 1]?.text ?? "");
  return hasSubsection || lines[at].isEmphasised || isTitle(rest) || (at > 0 && isTitle(lines[at - 1].text));
}

function inOrder(...lists: readonly Heading[][]): Heading[] {
  return lists.flat().sort((a, b) => a.at - b.at);
}
