/** Derives a document from its records. The order of the records never matters. */
import { partsOf } from "./identity.ts";
import {
  type CorpusRecord,
  type Document,
  FACT_FIELDS,
  type Form,
  type InstrumentRecord,
  type KnownFacts,
  type SourceRecord,
} from "./records.ts";
import { compareText } from "./text.ts";

const DEPTH: Readonly<Record<Form, number>> = {
  translation: 0,
  log: 1,
  "pdf-only": 2,
  listing: 3,
  metadata: 4,
  contents: 5,
  fragment: 6,
  whole: 7,
};

/** What editors add to a title once its fate is known. */
const HINDSIGHT =
  /\s*\((?:(?:revoked|repealed|expired|lapsed|annulled|spent)\b[^()]*|approved by parliament)\)\.?\s*$/i;
const STOCK_OPENING =
  /^\(?This (?:note )?(?:is not|does not form) part of (?:the|these|this) [\w ]{1,30}\.?\)?\.?$/i;
/** Local schemes are sometimes numbered years after they are made. */
const YEARS_MADE_BEFORE_NUMBERING = 5;

export function merge(records: readonly SourceRecord[]): Document {
  const instrumentRecords = records.filter((record) => record.form !== "corpus");
  return instrumentRecords.length > 0
    ? mergeInstrument(instrumentRecords)
    : corpusDocument(greatest(records as CorpusRecord[]));
}

function titleAsMade(title: string): string {
  return title.endsWith(")") || title.endsWith(").") ? title.replace(HINDSIGHT, "") : title;
}

function mergeInstrument(records: readonly InstrumentRecord[]): Document {
  const { id } = records[0];
  const { type, year } = partsOf(id);
  const ranked = records
    .map((record) => ({ ...record, facts: credibleFacts(record.facts, year) }))
    .sort(byAuthority);
  const facts: Record<string, unknown> = {};
  for (const field of FACT_FIELDS) {
    const knowing = ranked.filter((record) => record.facts[field] !== undefined);
    if (knowing.length === 0) continue;
    const equals = knowing.filter((record) => byAuthority(record, knowing[0]) === 0);
    facts[field] = greatest(equals.map((record) => record.facts[field]));
  }
  // The PDF often comes first, and the XML is never taken back.
  if (ranked.some((record) => record.facts.hasXml)) facts.hasXml = true;
  const { made, published, summary }: KnownFacts = facts;
  const isWholeAsMade = ranked[0].form === "whole" && !ranked[0].revised;
  return {
    id,
    type,
    year,
    date: made ?? published ?? null,
    view: isWholeAsMade ? "full" : summary === undefined ? null : "listing",
    form: ranked.reduce(
      (deepest, { form }) => (DEPTH[form] > DEPTH[deepest] ? form : deepest),
      ranked[0].form,
    ),
    facts,
  };
}

function byAuthority(a: InstrumentRecord, b: InstrumentRecord): number {
  return (
    Number(a.revised) - Number(b.revised) ||
    DEPTH[b.form] - DEPTH[a.form] ||
    compareText(b.modified ?? "", a.modified ?? "")
  );
}

/** The last resort between equal sources: the longer value, and then the later in code-unit order. */
function greatest<T>(values: readonly T[]): T {
  return values.reduce((best, value) => {
    const [a, b] = [JSON.stringify(value), JSON.stringify(best)];
    return (a.length - b.length || compareText(a, b)) > 0 ? value : best;
  });
}

function credibleFacts(facts: KnownFacts, year: number): KnownFacts {
  const near = (date: string | undefined, yearsAfter: number): string | undefined => {
    const gap = Number(date?.slice(0, 4)) - year;
    return gap >= -YEARS_MADE_BEFORE_NUMBERING && gap <= yearsAfter ? date : undefined;
  };
  return {
    ...facts,
    title: facts.title && titleAsMade(facts.title),
    made: near(facts.made, 1),
    laid: near(facts.laid, 2),
    inForce: near(facts.inForce, 30),
    // Old instruments were put on line decades late, which says nothing of when they appeared.
    published: near(facts.published, 1),
    summary:
      facts.summary && !STOCK_OPENING.test(facts.summary)
        ? facts.summary
        : facts.note?.split("\n", 1)[0] || undefined,
  };
}

function corpusDocument({ id, year, date, title, text, features }: CorpusRecord): Document {
  const isBare = title === undefined && text === undefined && Object.keys(features).length === 0;
  return {
    id,
    type: null,
    year: year ?? null,
    date: date ?? null,
    view: isBare ? null : "listing",
    form: "corpus",
    facts: { title, summary: text },
    features,
  };
}
