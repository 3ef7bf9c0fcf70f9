/** What the report covers, and the words in which its header says so. */
import { creditOf } from "../../connectors/store/documents/corpus-credits.ts";
import { holdingsOf } from "../../connectors/store/documents/documents.ts";
import { longDate } from "../../transforms/digest/wording.ts";
import { type Evidence, LEGISLATION } from "../../transforms/records/records.ts";
import { counted, grouped } from "../../transforms/text/text.ts";
import { distinct, groupedBy } from "../../transforms/values/collections.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import type { Labels } from "../labels/positives.ts";
import type { Ranking } from "../learning/score.ts";
import type { Subject } from "../studies/subject.ts";

/** A page of this many opens in about a second. */
const ROWS_BY_DEFAULT = 25_000;
const SOURCES_NAMED = 4;
const LIST = new Intl.ListFormat("en-GB");

export interface Coverage {
  /** Undefined where no document has a year. */
  years?: string;
  /** The period to rank. Undefined for everything. */
  period?: string;
  /** Documents of other years that the default period leaves out. */
  leftOut: number;
}

/** Without a period or a limit: as many of the latest years as fit on a page, and never part of one. */
export function coverageOf(
  { store, collection }: Subject,
  { years, limit }: { years?: string; limit?: number },
): Coverage {
  if (years !== undefined) return { years, period: years, leftOut: 0 };
  const holdings = holdingsOf(store).filter((holding) => holding.collection === collection);
  const total = (some: typeof holdings): number => some.reduce((sum, { count }) => sum + count, 0);
  const latestFirst = [...groupedBy(holdings, ({ year }) => year)]
    .flatMap(([year, some]) => (year === null ? [] : { year, count: total(some) }))
    .sort((a, b) => b.year - a.year);
  if (latestFirst.length === 0) return { leftOut: 0 };
  const since = (first: number): string => `${first}-${latestFirst[0].year}`;
  if (limit !== undefined || total(holdings) <= ROWS_BY_DEFAULT)
    return { years: since(latestFirst[latestFirst.length - 1].year), leftOut: 0 };
  let [{ year: first, count: listed }] = latestFirst;
  for (const { year, count } of latestFirst.slice(1)) {
    if (listed + count > ROWS_BY_DEFAULT) break;
    first = year;
    listed += count;
  }
  return { years: since(first), period: since(first), leftOut: total(holdings) - listed };
}

export function aboutRanking(
  { collection, scorer }: Subject,
  { scored, significant, ranked, unscored }: Ranking,
  coverage: Coverage,
  today: string,
): string[] {
  const { years, leftOut } = coverage;
  const isLegislation = collection === LEGISLATION;
  const noun = isLegislation ? "instrument" : "document";
  const verdict = `${grouped(significant)} ${significant === 1 ? "is" : "are"} ${isLegislation ? "worth reading" : "significant"}`;
  const sentences = [
    `${counted(scored, noun)}${years ? ` of ${periodText(years)}` : ""}, ranked on ${longDate(today)} by the model "${scorer.card.name}".`,
    `${verdict}${scorer.cut ? `, with the cut set to ${scorer.cut}` : ""}.`,
    `A score puts ${noun}s in order; it is not a probability.`,
  ];
  const omissions = [
    ranked.length < scored && `Only the top ${grouped(ranked.length)} are listed.`,
    unscored.length > 0 && `${grouped(unscored.length)} more lack the text to be scored.`,
    leftOut > 0 && leftOutText(coverage),
  ].filter(Boolean);
  return [sentences, omissions].map((some) => some.join(" ")).filter(Boolean);
}

export function leftOutText({ years = "", leftOut }: Coverage): string {
  return `The report keeps to ${periodText(years)}, and leaves out ${grouped(leftOut)} of other years. With --years it covers any period.`;
}

/** What a reader must know to follow the figures of a model. */
export function aboutFigures({ scorer: { card } }: Subject, { ids, evidence }: Labels): string[] {
  const auc =
    "AUC is the chance that a positive, picked at random, is ranked above one that is not: 0.5 is guessing, and 1 is perfect.";
  const counting = evidence.filter(({ id }) => ids.has(id));
  if (card.labelledBy || counting.length === 0) return [auc];
  const sourcesOf = (rows: readonly Evidence[]): string => {
    const sources = distinct(rows.map(({ url, source }) => (url ? "firms' web pages" : source)));
    return LIST.format(
      sources.length > SOURCES_NAMED ? [...sources.slice(0, SOURCES_NAMED), "others"] : sources,
    );
  };
  const outright = counting.filter(({ rater }) => rater === null);
  const rated = counting.filter(({ rater }) => rater !== null);
  const kinds = [
    outright.length > 0 && `those listed in ${sourcesOf(outright)}`,
    rated.length > 0 &&
      `those cited by at least ${counted(card.settings.minRaters, "rater")} in ${sourcesOf(rated)}`,
  ];
  return [`The positives, which are known to matter, are ${kinds.filter(Boolean).join(", and ")}.`, auc];
}

export function creditFor({ store, collection }: Subject): string {
  if (collection === LEGISLATION)
    return "Legislation is Crown copyright, from legislation.gov.uk under the Open Government Licence v3.0.";
  const { source, licence } = creditOf(store, collection);
  return [source && `Source: ${source}.`, licence && `Licence: ${licence}.`].filter(Boolean).join(" ");
}

function periodText(years: string): string {
  const { by, from, to } = parsePeriod(years);
  if (by === "date") return `${longDate(from)} to ${longDate(to)}`;
  return from === to ? `${from}` : `${from} to ${to}`;
}
