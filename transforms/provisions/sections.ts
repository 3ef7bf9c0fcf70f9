/** Cuts a statute's lines into sections, and names each as it would be cited. */
import type { Heading } from "./headings.ts";
import { hasVerb, isClosed, isTitle, type Line } from "./lines.ts";
import { opensWithMarker } from "./markers.ts";
import { findHeadings } from "./section-choice.ts";

export interface Section {
  /** As in "§ 12" or "Article II, § 3". The words before the first heading have none. */
  name?: string;
  heading: string;
  lines: Line[];
}

/** Each starts its numbers afresh, and stands within no other division. */
const SELF_CONTAINED = /^(?:Schedule|Appendix|Annex|Amendment)$/;
const LINES_OF_HEADINGS = 7;
/** A title ends before a first marker, or else with its first sentence. */
const TITLE_BEFORE_MARKER =
  /^.{0,300}?(?:[.:—–-] ?| (?=\(.\) \p{Lu}))(?=\([1a]\) ?[\p{Lu}(“"]|\([1a]\)$|[1A]\. \p{Lu})/u;
const TITLE =
  /^.{0,300}?(?:[^A-Z ]{2}|[A-Z]{2})(?<!\b(?:No|Sec|St|Inc|vs))\.(?: ?[—–-]{1,2} ?| (?=[\p{Lu}[“"(]))/u;
const INTRODUCES = /[:,]—?$| [—–]$/;
const REMARK_BEFORE_MARKER = /^\[[^\]]*\]\.? (?=\()/;

export function* sectionsOf(lines: readonly Line[]): Generator<Section> {
  const { sections, divisions } = findHeadings(lines);
  const isSection = new Set(sections);
  const headings = [...sections, ...withoutFrontMatter(divisions, sections[0])].sort((a, b) => a.at - b.at);
  const names = namesOf(headings, isSection);
  const starts = headings.map((heading, i) => startOf(heading, headings[i - 1], lines));

  const preamble = lines.slice(0, starts[0]);
  const hasWords = headings.length === 0 || preamble.some(({ text, isAside }) => !isAside && !isTitle(text));
  if (hasWords && preamble.length > 0) yield { heading: "", lines: preamble };
  /** Titles and contents go with the next section, as its notes; the headings of divisions, as its heading. */
  let asides = hasWords ? [] : preamble.map((line) => ({ ...line, isAside: true }));
  let above: string[] = [];
  for (const [i, heading] of headings.entries()) {
    above.push(...lines.slice(starts[i], heading.at).map(({ text }) => text));
    const own = lines.slice(heading.at, starts[i + 1]);
    const isOnlyHeading = own.every(
      ({ text, isAside }, at) => at === 0 || isAside || (at < 4 && !hasVerb(text) && !opensWithMarker(text)),
    );
    if (
      !isSection.has(heading) &&
      isOnlyHeading &&
      i + 1 < headings.length &&
      !SELF_CONTAINED.test(heading.style)
    ) {
      above.push(...own.filter(({ isAside }) => !isAside).map(({ text }) => text));
      asides = asides.concat(own.filter(({ isAside }) => isAside));
      continue;
    }
    const { title, body } = withTitleApart(heading, own);
    yield { name: names[i], heading: [...above, title].join(" "), lines: asides.concat(body) };
    [asides, above] = [[], []];
  }
}

/** Well above the first section, they name the code that the text is from, or list its contents. */
function withoutFrontMatter(divisions: readonly Heading[], first?: Heading): Heading[] {
  return divisions.filter(
    ({ at, style }) =>
      first && (style === "Article" || at > first.at - (SELF_CONTAINED.test(style) ? 0 : LINES_OF_HEADINGS)),
  );
}

/** A section with no title of its own may have it in the lines above its number. */
function startOf({ at, rest }: Heading, previous: Heading | undefined, lines: readonly Line[]): number {
  const hasTitle =
    rest === ""
      ? isTitle(lines[at + 1]?.text ?? "")
      : isTitle(rest) ||
        (!opensWithMarker(rest) &&
          !hasVerb(TITLE.exec(rest)?.[0] ?? rest) &&
          !INTRODUCES.test(rest.slice(-2)));
  const isAbove = ({ text, isEmphasised, isAside, isWrapped }: Line): boolean =>
    !isAside && !isWrapped && isTitle(text) && (!hasTitle || isEmphasised || text === text.toUpperCase());
  // The line after a bare number is that number's title.
  const earliest = previous ? previous.at + (previous.rest ? 1 : 2) : 1;
  let start = at;
  while (start > Math.max(earliest, at - 3) && isAbove(lines[start - 1])) start--;
  return start;
}

/** A section is cited within its Schedule, and within those kinds of division at which the numbers start again. */
function namesOf(headings: readonly Heading[], isSection: ReadonlySet<Heading>): string[] {
  let restarting = new Set<string>();
  let seen = new Set<string>();
  let open: Heading[] = [];
  let previous: Heading | undefined;
  const places = headings.map((heading) => {
    if (isSection.has(heading)) {
      const opened = open.find(({ at }) => at > (previous?.at ?? 0));
      const isFirstAgain = seen.has(heading.number) && /(?:^|\D)0*1$/.test(heading.number);
      if (opened && isFirstAgain) restarting.add(opened.style);
      seen.add(heading.number);
      previous = heading;
    } else if (SELF_CONTAINED.test(heading.style))
      [open, seen, restarting] = [[heading], new Set(), new Set([heading.style])];
    else {
      const level = open.findIndex(({ style }) => style === heading.style);
      open = [...(level < 0 ? open : open.slice(0, level)), heading];
    }
    return { open, restarting };
  });
  return headings.map((heading, i) => {
    const { open, restarting } = places[i];
    if (!isSection.has(heading)) return open.map(nameOfDivision).join(", ");
    const sign =
      heading.style === "RULE"
        ? "Rule"
        : /^(?:Article|Rule|Regulation)$/.test(heading.style)
          ? heading.style
          : "§";
    const divisions = open.filter(({ style }) => restarting.has(style));
    return [...divisions.map(nameOfDivision), `${sign} ${heading.number}`].join(", ");
  });
}

function nameOfDivision({ style, number }: Heading): string {
  return /[a-z](?:st|nd|rd|th)$/.test(number) ? `${number} ${style}` : `${style} ${number}`.trim();
}

/** The number and title, and apart from them the words that follow on their line. */
function withTitleApart(
  heading: Heading,
  [first, ...body]: readonly Line[],
): { title: string; body: Line[] } {
  const number = first.text.slice(0, first.text.length - heading.rest.length);
  let { rest } = heading;
  let taken = 0;
  const goesOn = (next?: Line): boolean =>
    next !== undefined &&
    !next.isAside &&
    !opensWithMarker(next.text) &&
    (rest === ""
      ? !hasVerb(next.text) || isTitle(next.text) || !isClosed(next.text)
      : next.isWrapped && (!isClosed(rest) || /[,;]$/.test(rest)));
  while (taken < 4 && goesOn(body[taken])) rest = `${rest} ${body[taken++].text}`.trim();

  const beforeMarker = TITLE_BEFORE_MARKER.exec(rest)?.[0];
  let length = (beforeMarker && !hasVerb(beforeMarker) ? beforeMarker : (TITLE.exec(rest)?.[0] ?? rest))
    .length;
  const title = rest.slice(0, length);
  const isSentence =
    hasVerb(title) &&
    (heading.style === "plain" || !/;|\?/.test(title)) &&
    title !== beforeMarker &&
    (isClosed(title.trim()) || body[taken]?.isWrapped);
  if (
    opensWithMarker(rest) ||
    isSentence ||
    (INTRODUCES.test(title.trim()) && title !== beforeMarker) ||
    length > (isClosed(title.trim()) ? 400 : 160)
  )
    length = 0;
  length += REMARK_BEFORE_MARKER.exec(rest.slice(length))?.[0].length ?? 0;
  const words = rest.slice(length).trim();
  return {
    title: `${number.trim()} ${rest.slice(0, length)}`.trim(),
    body: [
      ...(words ? [{ ...first, text: words, indent: -1, isWrapped: false, isEmphasised: false }] : []),
      ...body.slice(taken),
    ],
  };
}
