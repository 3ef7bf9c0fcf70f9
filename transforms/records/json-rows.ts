/** The two kinds of JSON Lines: the catalogue of instruments, and a user's own corpus. */

import { subjectsAndKeywords } from "../legislation/publisher-metadata.ts";
import { cleanCell, parseYesNo } from "../tables/cells.ts";
import { compareText, tidy } from "../text/text.ts";
import { parseDate, parseInstant } from "../values/dates.ts";
import { messageOf, SiglegError } from "../values/errors.ts";
import { idInAddress } from "./identity.ts";
import { isInstrumentForm } from "./merge.ts";
import type { Reading } from "./readings.ts";
import type { CorpusRecord, Document, Features, InstrumentRecord, SourceRecord } from "./records.ts";

export type RowKind = "catalogue" | "corpus" | "build";
type Row = Readonly<Record<string, unknown>>;

/** A row of a corpus, as in JSON Lines. */
export interface CorpusRow {
  id: string;
  year?: number;
  /** `YYYY-MM-DD`. */
  date?: string;
  title?: string;
  text?: string;
  /** A web address at which to read it. */
  link?: string;
  features?: Features;
  positive?: boolean;
}

/** An instrument as a catalogue lists it. Dates are `YYYY-MM-DD`. */
export interface CatalogueRow {
  /** As in `uksi/2013/376`. */
  id: string;
  title?: string;
  made?: string;
  published?: string;
  updated?: string;
  summary?: string;
  subjects?: string[];
  note?: string;
  has_clml?: boolean;
}

const CORPUS_FIELDS: readonly string[] = ["text", "features", "positive"];
const CATALOGUE_FIELDS: readonly string[] = ["title", "summary", "made", "subjects", "note", "has_clml"];

/** What a file holds, judged by its first rows; undefined when it is neither kind. */
export function kindOfRows(values: readonly unknown[]): RowKind | undefined {
  const rows = values.map(asRow).filter((row) => row !== undefined);
  const hasAny = (row: Row, fields: readonly string[]): boolean => fields.some((field) => field in row);
  if (rows.some((row) => "id" in row && hasAny(row, CORPUS_FIELDS))) return "corpus";
  if (rows.some((row) => hasAny(row, CATALOGUE_FIELDS) && idInAddress(String(row.id)))) return "catalogue";
  return rows.some((row) => "id" in row && "title" in row) ? "corpus" : undefined;
}

export function readRow(value: unknown, kind: RowKind): Reading<SourceRecord> {
  const row = asRow(value);
  try {
    if (!row) throw badRow("it is not a JSON object");
    if (typeof row.id === "number" && Math.abs(row.id) > Number.MAX_SAFE_INTEGER)
      throw badRow(`its "id" is a number too long to be exact. Give it as text`);
    const id = typeof row.id === "number" ? String(row.id) : textIn(row, "id")?.trim();
    if (!id) throw badRow('it has no "id"');
    if (kind === "build") return { status: "read", record: builtRecord(id, row) };
    return kind === "corpus" ? { status: "read", record: corpusRecord(id, row) } : readCatalogueRow(id, row);
  } catch (error) {
    return { status: "failed", reason: messageOf(error) };
  }
}

/** Checks what a user's source supplies: a row, or an instrument's record as `readClml` gives it. */
export function readSupplied(value: unknown, isCatalogue: boolean): Reading<SourceRecord> {
  const record = value as Partial<InstrumentRecord> | null | undefined;
  if (isInstrumentForm(record?.form) && record.facts) {
    const id = idInAddress(String(record.id));
    if (!id) return { status: "failed", reason: `"${record.id}" is not an id such as uksi/2013/376` };
    return {
      status: "read",
      record: { ...(record as InstrumentRecord), id, revised: record.revised === true },
    };
  }
  return readRow(value, isCatalogue ? "catalogue" : "corpus");
}

/** Only a web address is kept, since a link is written into pages. */
export function webLink(value: unknown): string | undefined {
  const link = typeof value === "string" ? value.trim() : "";
  return /^https?:\/\/[^\p{Cc}]+$/iu.test(link) ? link.replaceAll(" ", "%20") : undefined;
}

/** Undefined where the value says that it is unknown, as "." and "NA" do. */
export function yesOrNo(value: unknown, field: string): boolean | undefined {
  if (typeof value === "boolean") return value;
  const cell = cleanCell(String(value ?? ""));
  const answer = cell === "" ? undefined : parseYesNo(cell);
  if (cell === "" || answer !== undefined) return answer;
  throw badRow(`"${field}" is ${JSON.stringify(value)}, which is neither true nor false`);
}

function readCatalogueRow(address: string, row: Row): Reading<InstrumentRecord> {
  const id = idInAddress(address);
  if (!id && /(?:^|\/)(?!uksi)[a-z]+\/[\w/-]+\/\d+$/.test(address)) {
    return { status: "skipped", reason: "an Act or other legislation, not a statutory instrument" };
  }
  if (!id) throw badRow(`"${address}" is not an id such as uksi/2013/376`);
  const line = (field: string): string | undefined => tidy(textIn(row, field) ?? "") || undefined;
  const record: InstrumentRecord = {
    id,
    form: "listing",
    revised: false,
    modified: parseInstant(dateIn(row, "updated")),
    facts: {
      title: line("title"),
      made: dateIn(row, "made"),
      published: dateIn(row, "published"),
      summary: line("summary"),
      ...subjectsAndKeywords(listIn(row.subjects ?? [], "subjects")),
      note: textIn(row, "note") || undefined,
      hasXml: yesOrNo(row.has_clml, "has_clml"),
    },
  };
  return { status: "read", record };
}

/** A build's row holds a whole document, which one record is enough to bring back. Its label comes from the evidence. */
function builtRecord(id: string, row: Row): SourceRecord {
  const { view, form = "corpus", facts } = row as Partial<Document>;
  if (form === "corpus") return { ...corpusRecord(id, row), positive: false };
  return { id, form, revised: form === "whole" && view !== "full", facts: facts ?? {} };
}

function corpusRecord(id: string, row: Row): CorpusRecord {
  const date = dateIn(row, "date");
  const year = row.year === "" ? undefined : (row.year ?? date?.slice(0, 4));
  if (year !== undefined && !/^\d{4}(?:\.0+)?$/.test(String(year).trim())) {
    throw badRow(`"year" is ${JSON.stringify(year)}, which is not a year`);
  }
  return {
    id,
    form: "corpus",
    year: year === undefined ? undefined : Number(year),
    date,
    title: tidy(textIn(row, "title") ?? "") || undefined,
    text: textIn(row, "text"),
    link: webLink(row.link) ?? webLink(row.url),
    features: featuresIn(row.features ?? {}),
    positive: yesOrNo(row.positive, "positive") ?? false,
  };
}

function featuresIn(value: unknown): Features {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw badRow('"features" is not an object');
  const entries = Object.entries(value)
    .filter(([, feature]) => feature !== null && feature !== undefined)
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, feature]): [string, Features[string]] => {
      if (typeof feature === "string" || typeof feature === "boolean") return [name, feature];
      if (typeof feature === "number" && Number.isFinite(feature)) return [name, feature];
      if (Array.isArray(feature)) return [name, listIn(feature, name)];
      throw badRow(`the feature "${name}" must be text (a category), a list, a number, or true or false`);
    });
  return Object.fromEntries(entries);
}

/** Field names count in any letter case. */
function asRow(value: unknown): Row | undefined {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
  if (Object.keys(value).every((field) => field === field.toLowerCase())) return value as Row;
  return Object.fromEntries(Object.entries(value).map(([field, item]) => [field.toLowerCase(), item]));
}

function textIn(row: Row, field: string): string | undefined {
  const value = row[field] ?? undefined;
  if (value === undefined || typeof value === "string") return value;
  throw badRow(`"${field}" is not text`);
}

function listIn(value: unknown, field: string): string[] {
  const items: unknown[] = Array.isArray(value) ? value : [value];
  if (items.every((item) => typeof item === "string" || typeof item === "number")) return items.map(String);
  throw badRow(`"${field}" is not a list of texts`);
}

function dateIn(row: Row, field: string): string | undefined {
  const text = textIn(row, field)?.trim();
  const date = parseDate(text);
  // A well-spelt day that never was is the publisher's slip, and costs only the date.
  if (!text || date || /^\d{4}-\d\d-\d\d/.test(text)) return date;
  throw badRow(`"${field}" is "${text}", which names no single day; write it as YYYY-MM-DD`);
}

function badRow(reason: string): Error {
  return new SiglegError("BAD_INPUT", reason);
}
