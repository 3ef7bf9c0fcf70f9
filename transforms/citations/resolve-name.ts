/** Which instruments a name that is no exact title may mean. */
import { isDraft, isNumbered } from "../records/identity.ts";
import { distinct } from "../values/collections.ts";
import { FIT, type Fit, isDerivative, type Phrase } from "./title-fit.ts";
import type { FittedTitle, Title, TitleIndex } from "./title-index.ts";

export interface Meaning {
  /** One, if the name fits it clearly; otherwise its candidates. */
  ids: string[];
  fit: Fit;
  /** The year or kind is not the title's, or no year is given. */
  isInferred: boolean;
}

const KINDS: readonly string[] = ["regulations", "order", "rules"];
/** Titles that come again within this many years are a series, and one of them is no slip for another. */
const YEARS_OF_A_SERIES = 4;

export function meaningInYear(
  index: TitleIndex,
  name: Phrase,
  kind: string,
  year: number,
  textYear?: number,
): Meaning | undefined {
  const inYear = closest(index.titlesFitting(name, kind, year));
  const fit = inYear[0]?.fit ?? FIT.none;
  if (fit <= FIT.withoutTerritory) return meaningOf(inYear, false);

  const slipped = withSlippedYear(index, name, kind, year, textYear);
  if (fit === FIT.shortened) return meaningOf([...inYear, ...slipped], false);
  if (slipped.length > 0) return meaningOf([...slipped, ...inYear], true);
  if (fit === FIT.loose) return meaningOf(inYear, false);
  if (fit < FIT.none) return inYear.length > 1 ? meaningOf(inYear, false) : undefined;

  const ofOtherKind = KINDS.filter((other) => other !== kind && KINDS.includes(kind))
    .flatMap((other) => index.titlesFitting(name, other, year))
    .filter(isWhole);
  if (ofOtherKind.length === 0 || name.terms.length < 3 || isDerivative(name)) return undefined;
  return seriesAround(index, name, kind, year).length === 0
    ? meaningOf(closest(ofOtherKind), true)
    : undefined;
}

/** `textYear` is the year of the text's publication, if it is known. */
export function meaningWithoutYear(
  index: TitleIndex,
  name: Phrase,
  kind: string,
  textYear?: number,
): Meaning | undefined {
  const years = index.years().sort((a, b) => a - b);
  const fitted = years.flatMap((year) => closest(index.titlesFitting(name, kind, year, 0)));
  const isClear = (found: FittedTitle): boolean =>
    isWhole(found) || (found.fit === FIT.shortened && kind === "regulations" && name.terms.length > 2);
  const inTime = fitted.filter(({ year }) => year <= (textYear ?? Infinity) + 1);
  const firstWhole = inTime.find(isWhole)?.year ?? 0;
  // A later instrument with a longer title may have taken over the name; an earlier one has lost it.
  const rivals = inTime.filter(
    ({ fit, year }) => (fit <= FIT.shortened || fit === FIT.unnumbered) && year >= firstWhole,
  );
  if (!rivals.some(isClear)) return undefined;

  const latest = rivals[rivals.length - 1];
  const previous = rivals.at(-2)?.year ?? 0;
  // In the year of a change, and for one of a series, the date does not say which is meant.
  const isCurrent =
    textYear !== undefined &&
    latest.year <= textYear &&
    latest.year - previous > YEARS_OF_A_SERIES &&
    isWhole(latest) &&
    (!isDerivative(name) || textYear - latest.year <= 1);
  return meaningOf(isCurrent ? [latest] : rivals, true);
}

/** A draft bears the title of the instrument that it becomes. */
export function idsOf(titles: readonly Title[]): string[] {
  const ids = distinct(titles.map(({ id }) => id));
  const made = ids.length > 1 ? ids.filter((id) => isNumbered(id) && !isDraft(id)) : ids;
  return (made.length > 0 ? made : ids).sort();
}

/**
 * Writers give the year in which it came into force, or its draft's year. That is two years early only
 * in a text from the time of the draft.
 */
function withSlippedYear(
  index: TitleIndex,
  name: Phrase,
  kind: string,
  year: number,
  textYear = Infinity,
): FittedTitle[] {
  if (name.terms.length < 2 || name.keys.includes("no")) return [];
  const years = isDerivative(name) ? [year + 1] : [year - 1, year + 1];
  if (textYear <= year + 1) years.push(year + 2);
  const near = years.flatMap((other) => index.titlesFitting(name, kind, other)).filter(isWhole);
  return near.length > 0 && seriesAround(index, name, kind, year).length === 1 ? near : [];
}

function seriesAround(index: TitleIndex, name: Phrase, kind: string, year: number): FittedTitle[] {
  const years = index.years().filter((other) => Math.abs(other - year) <= YEARS_OF_A_SERIES);
  return years.flatMap((other) => index.titlesFitting(name, kind, other)).filter(isWhole);
}

function isWhole({ fit }: FittedTitle): boolean {
  return fit <= FIT.withoutTerritory;
}

/** The titles that fit best, and then their rivals. */
function closest(titles: readonly FittedTitle[]): FittedTitle[] {
  const best = Math.min(...titles.map(({ fit }) => fit));
  const isRival = (fit: Fit): boolean =>
    (fit === FIT.devolved && best > FIT.same) ||
    (fit === FIT.unnumbered && best === FIT.shortened) ||
    best >= FIT.loose;
  return titles.filter(({ fit }) => fit === best || isRival(fit)).sort((a, b) => a.fit - b.fit);
}

function meaningOf(titles: readonly FittedTitle[], isInferred: boolean): Meaning | undefined {
  if (titles.length === 0) return undefined;
  return { ids: idsOf(titles.map(({ title }) => title)), fit: titles[0].fit, isInferred };
}
