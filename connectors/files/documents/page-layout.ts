/** Joins the lines of printed pages into one text, so that nothing interrupts a sentence that crosses a page. */

export interface Line {
  text: string;
  /** Of its baseline, upwards, in points. */
  y: number;
  /** The same, from 0 at the foot of the page to 1 at its head. */
  height: number;
  /** Of its type, in points. */
  size: number;
  links: string[];
}

interface Page {
  lines: readonly Line[];
  /** The usual size of its type, and distance between its lines. */
  size: number;
  leading: number;
}

/** A header or footer has at most this many lines. */
const EDGE_LINES = 4;
/** Left and right pages may have different ones. */
const NEARBY_PAGES: readonly number[] = [-2, -1, 1, 2];
const HEAD_MARGIN = 0.9;
const FOOT_MARGIN = 0.2;
const PAGE_NUMBER = /^(?:page |[-–—] ?)?(?:\d{1,5}|[ivx]{1,5})(?: (?:of|\/) \d+| ?[-–—])?$/i;
const ENDS_SENTENCE = /[.;:!?]["”’)]*[⁰¹²³⁴-⁹]*$/;

/** `runningLines` are the headers and footers, each given once. */
export function flowingText(linesByPage: readonly Line[][]): { body: string; runningLines: string[] } {
  const pages = linesByPage.map(pageOf);
  const edges = pages.map(edgesOf);
  const running = new Map<string, string>();
  const [parts, footnotes]: string[][] = [[], []];
  const links = new Set<string>();
  const endParagraph = (): void => {
    for (const link of links) parts.push(` <${link}>`);
    links.clear();
    parts.push("\n\n");
  };
  for (const [place, page] of pages.entries()) {
    const nearby = NEARBY_PAGES.flatMap((step) => edges[place + step]?.flat() ?? []);
    const furniture = new Set(edges[place].flatMap((edge) => runningPartOf(edge, page, nearby)));
    for (const { text } of furniture) if (!PAGE_NUMBER.test(text)) running.set(withoutNumbers(text), text);
    const lines = page.lines.filter((line) => !furniture.has(line));
    footnotes.push(...lines.splice(startOfFootnotes(lines, page)).map(({ text }) => `${text}\n`));
    for (const [at, { text, y, links: addresses }] of lines.entries()) {
      parts.push(text);
      for (const address of addresses) if (!text.includes(address)) links.add(address);
      const next = lines.at(at + 1);
      if (next ? y - next.y > 1.4 * page.leading : ENDS_SENTENCE.test(text)) endParagraph();
      else parts.push("\n");
    }
  }
  endParagraph();
  return { body: parts.concat(footnotes).join("").trim(), runningLines: [...running.values()] };
}

function pageOf(lines: readonly Line[]): Page {
  const steps = lines.slice(1).map(({ y }, at) => lines[at].y - y);
  const size = quantile(
    lines.map((line) => line.size),
    0.75,
  );
  const leading = quantile(
    steps.filter((step) => step > 0.9 * size && step < 2.5 * size),
    0.4,
  );
  return { lines, size, leading: leading || 1.2 * size };
}

/** The lines at the head and at the foot, each from the edge inwards. */
function edgesOf({ lines }: Page): Line[][] {
  const downwards = lines.toSorted((a, b) => b.y - a.y);
  return [
    downwards.slice(0, EDGE_LINES).filter(({ height }) => height > 1 - FOOT_MARGIN),
    downwards
      .slice(-EDGE_LINES)
      .filter(({ height }) => height < FOOT_MARGIN)
      .reverse(),
  ];
}

/** The outermost lines that come again on nearby pages, as far as a gap sets them apart from the text. */
function runningPartOf(
  edge: readonly Line[],
  { lines, size, leading }: Page,
  nearby: readonly Line[],
): Line[] {
  let count = 0;
  for (const [at, line] of edge.entries()) {
    const isRepeated = nearby.some(
      (other) => Math.abs(other.y - line.y) < 3 && withoutNumbers(other.text) === withoutNumbers(line.text),
    );
    const isMarginal = line.height > HEAD_MARGIN || line.height < FOOT_MARGIN || line.size < size;
    if (!PAGE_NUMBER.test(line.text) && !(isRepeated && isMarginal)) break;
    const outer = edge.slice(0, at + 1);
    if (lines.every((other) => outer.includes(other) || Math.abs(other.y - line.y) > 1.4 * leading))
      count = at + 1;
  }
  return edge.slice(0, count);
}

/** Footnotes stay where they are, unless they interrupt a sentence. */
function startOfFootnotes(lines: readonly Line[], { size }: Page): number {
  const start = lines.findLastIndex((line) => line.size > 0.92 * size) + 1;
  const interrupts =
    start > 0 && /^[\d⁰¹²³⁴-⁹]/.test(lines[start]?.text ?? "") && !ENDS_SENTENCE.test(lines[start - 1].text);
  return interrupts ? start : lines.length;
}

function withoutNumbers(text: string): string {
  return text.replace(/\d+/g, "0");
}

function quantile(values: number[], share: number): number {
  return values.sort((a, b) => a - b)[Math.floor(share * values.length)] ?? 0;
}
