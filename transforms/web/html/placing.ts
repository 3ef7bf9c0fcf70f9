/** Says where each block of a page stands, once the whole page is known. */
import { type Block, isProse, type Place } from "../blocks.ts";
import { isAboutFirm, purposeOfAddress } from "../page-purpose.ts";
import { isReadMore, type ScannedBlock } from "./html-scan.ts";
import { type Region, regionsAround } from "./regions.ts";

type Placer = (region: Region | undefined) => Place;

/** A teaser has at most so many blocks after its title: a date, a section, an opening. */
const TEASER_BLOCKS = 4;
const TITLE = /^(?:\S+ ){3}\S/;
/** Something named as furniture is the page itself if it has this much prose, and this many times the rest. */
const WRAPPER = { characters: 600, timesTheRest: 3 } as const;

export function placed(scanned: readonly ScannedBlock[], title: string): Block[] {
  const main = mainHeading(scanned, title);
  const placeOf = placer(wrappersIn(scanned, main));
  const blocks = scanned.map((block): Block => {
    const { text, region, level } = block;
    const place = placeOf(region);
    return level ? { text, place, heading: block === main ? "main" : "sub" } : { text, place };
  });
  markTeasers(blocks, scanned);
  return blocks;
}

/** Logos and widgets are `h1` too, and some themes give an article only an `h2`. */
function mainHeading(blocks: readonly ScannedBlock[], title: string): ScannedBlock | undefined {
  const placeOf = placer(new Set());
  const merit = ({ text, region, href }: ScannedBlock): number =>
    4 * Number(!href && title.includes(text)) +
    2 * Number(region?.kind === "article") +
    Number(placeOf(region) !== "furniture");
  const candidates = blocks.filter(
    ({ text, level, href, region }) =>
      text &&
      (!href || region?.kind === "article") &&
      (level === 1 || (level === 2 && title.startsWith(text))),
  );
  const ranked = candidates.map((block) => ({ block, merit: merit(block) }));
  return ranked.sort((a, b) => b.merit - a.merit)[0]?.block;
}

/** The regions that look like furniture, but wrap the page's own content. */
function wrappersIn(blocks: readonly ScannedBlock[], main: ScannedBlock | undefined): Set<Region> {
  const wrappers = new Set(regionsAround(main?.region));
  const placeOf = placer(wrappers);
  if (blocks.some((block) => !block.href && placeOf(block.region) === "article" && isProse(block)))
    return wrappers;
  const prose = new Map<Region | undefined, number>();
  for (const block of blocks) {
    if (!block.href && isProse(block))
      prose.set(block.region, (prose.get(block.region) ?? 0) + block.text.length);
  }
  const own = [...prose].filter(([region]) => placeOf(region) === "body");
  const ownCharacters = own.reduce((sum, [, characters]) => sum + characters, 0);
  const [fullest, characters = 0] =
    [...prose].filter(([region]) => placeOf(region) === "furniture").sort((a, b) => b[1] - a[1])[0] ?? [];
  const around = regionsAround(fullest);
  const hiding = around.filter(({ kind }) => kind === "furniture" || kind === "aside");
  const isWholePage = !main && ownCharacters === 0 && fullest?.kind === "article";
  const isContent =
    hiding.every(({ isNamed }) => isNamed) &&
    (fullest?.kind === "article" ||
      characters > Math.max(WRAPPER.characters, WRAPPER.timesTheRest * ownCharacters));
  return isWholePage || isContent ? new Set([...wrappers, ...around]) : wrappers;
}

function placer(wrappers: ReadonlySet<Region>): Placer {
  const known = new Map<Region, Place>();
  const placeOf: Placer = (region) => {
    if (!region) return "body";
    const place = known.get(region) ?? within(placeOf(region.parent), region, wrappers.has(region));
    known.set(region, place);
    return place;
  };
  return placeOf;
}

function within(outer: Place, { kind }: Region, isWrapper: boolean): Place {
  if (kind === "main") return "body";
  if (outer === "furniture" || outer === "comment") return outer;
  if (kind === "article") return "article";
  if (isWrapper || (kind === "aside" && outer === "article")) return outer;
  return kind === "comments" ? "comment" : "furniture";
}

/** A teaser is a title that is a link with the opening under it, or the paragraph before a "read more". */
function markTeasers(blocks: Block[], scanned: readonly ScannedBlock[]): void {
  const mark = (at: number, place: Place): void => {
    const block = blocks[at];
    if (block.heading !== "main" && (block.place === "article" || block.place === "body"))
      block.place = place;
  };
  for (const [at, { text, href, level, region }] of scanned.entries()) {
    if (!href || blocks[at].heading === "main" || blocks[at].place === "furniture") continue;
    if (at > 0 && isReadMore(text)) mark(at - 1, "teaser");
    else if (level || TITLE.test(text)) {
      // The card of a lawyer or a notice is no more commentary than the page that it leads to.
      const place = level && isAboutFirm(purposeOfAddress(href)) ? "furniture" : "teaser";
      mark(at, place);
      const card = scanned.slice(at + 1, at + 1 + TEASER_BLOCKS);
      const opening = card.findIndex((block) => block.level || isProse(block));
      if (opening < 0 || card[opening].level || !isInside(card[opening].region, region)) continue;
      for (let next = 0; next <= opening; next++) mark(at + 1 + next, place);
    }
  }
}

function isInside(inner: Region | undefined, outer: Region | undefined): boolean {
  return inner === outer || inner?.parent === outer;
}
