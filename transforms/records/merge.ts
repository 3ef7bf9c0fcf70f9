/** Derives a document from its records. The order of the records never matters. */

import { compareText } from "../text/text.ts";
import { FACT_FIELDS, type Facts, type KnownFacts } from "./facts.ts";
import { partsOf } from "./identity.ts";
import type { CorpusRecord, Document, Form, InstrumentRecord, SourceRecord } from "./records.ts";

const DEPTH: Readonly<Record<Form, number>> = {
  memorandum: -1,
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
  / ?\((?:(?:revoked|repealed|expired|lapsed|annulled|spent)\b[^()]*|approved by parliament)\)\.?\s*$/i;
const STOCK_OPENING =
  /^\(?This (?:note )?(?:is not|does not form) part of (?:the|these|this) [\w ]{1,30}\.?\)?\.?$/i;
/** Local schemes are sometimes numbered years after they are made. */
const MOST_YEARS_BEFORE_NUMBERING = 5;
/** Old instruments were put on line decades late, so such a `published` says nothing of when they appeared. */
const MOST_YEARS_AFTER_NUMBERING: Readonly<Partial<Record<keyof Facts, number>>> = {
  made: 1,
  published: 1,
  laid: 2,
  inForce: 30,
};

export function isInstrumentForm(form: unknown): form is Form {
  return typeof form === "string" && Object.hasOwn(DEPTH, form);
}

export function merge(records: readonly SourceRecord[]): Document {
  const instrumentRecords = records.filter((record) => record.form !== "corpus");
  return instrumentRecords.length > 0
    ? mergeInstrument(instrumentRecords)
    : corpusDocument(greatest(records as CorpusRecord[]));
}

function mergeInstrument(records: readonly InstrumentRecord[]): Document {
  const { id } = records[0];
  const { type, year } = partsOf(id);
  const ranked = records.toSorted(byAuthority);
  const facts: Record<string, unknown> = {};
  for (const field of FACT_FIELDS) {
    let authority: InstrumentRecord | undefined;
    for (const record of ranked) {
      if (authority && byAuthority(record, authority) !== 0) break;
      const value = credibleFact(record.facts, field, year);
      if (value === undefined) continue;
      facts[field] = authority ? greatest([facts[field], value]) : value;
      authority = record;
    }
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
    compareText(b.modified ?? "", a.modified ?? "") ||
    (b.parser ?? 0) - (a.parser ?? 0)
  );
}

/** The last resort between equal sources: the longer value, and then the later in code-unit order. */
function greatest<T>(values: readonly T[]): T {
  return values.reduce((best, value) => {
    const [a, b] = [JSON.stringify(value), JSON.stringify(best)];
    return (a.length - b.length || compareText(a, b)) > 0 ? value : best;
  });
}

/** A fact without hindsight; undefined where the source does not know it or cannot be right. */
function credibleFact(facts: KnownFacts, field: keyof Facts, year: number): unknown {
  if (field === "title") return facts.title?.replace(HINDSIGHT, "");
  if (field === "summary") {
    const { summary, note } = facts;
    return summary && !STOCK_OPENING.test(summary) ? summary : note?.split("\n", 1)[0] || undefined;
  }
  const value = facts[field];
  const yearsAfter = value === undefined ? undefined : MOST_YEARS_AFTER_NUMBERING[field];
  if (yearsAfter === undefined) return value;
  const gap = Number.parseInt(String(value), 10) - year;
  return gap >= -MOST_YEARS_BEFORE_NUMBERING && gap <= yearsAfter ? value : undefined;
}

function corpusDocument({ id, year, date, title, text, link, features }: CorpusRecord): Document {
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
    link,
  };
}
