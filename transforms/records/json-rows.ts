/** The two kinds of JSON Lines: the catalogue of instruments, and a user's own corpus. */

import { subjectsAndKeywords } from "../legislation/publisher-metadata.ts";
import { compareText, tidy } from "../text/text.ts";
import { parseDate, parseInstant } from "../values/dates.ts";
import { messageOf } from "../values/errors.ts";
import { idInAddress } from "./identity.ts";
import type { Reading } from "./readings.ts";
import type { CorpusRecord, Document, Features, InstrumentRecord, SourceRecord } from "./records.ts";

export type RowKind = "catalogue" | "corpus" | "build";
type Row = Readonly<Record<string, unknown>>;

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
    if (!row) throw new Error("it is not a JSON object");
    const id = typeof row.id === "number" ? String(row.id) : textIn(row, "id")?.trim();
    if (!id) throw new Error('it has no "id"');
    if (kind === "build") return { status: "read", record: builtRecord(row as unknown as Document) };
    return kind === "corpus" ? { status: "read", record: corpusRecord(id, row) } : readCatalogueRow(id, row);
  } catch (error) {
    return { status: "failed", reason: messageOf(error) };
  }
}

function readCatalogueRow(address: string, row: Row): Reading<InstrumentRecord> {
  const id = idInAddress(address);
  if (!id && /(?:^|\/)(?!uksi)[a-z]+\/[\w/-]+\/\d+$/.test(address)) {
    return { status: "skipped", reason: "an Act or other legislation, not a statutory instrument" };
  }
  if (!id) throw new Error(`"${address}" is not an id such as uksi/2013/376`);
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
      hasXml: flagIn(row, "has_clml"),
    },
  };
  return { status: "read", record };
}

/** A build's row holds a whole document, which one record is enough to bring back. */
function builtRecord({ id, year, date, view, form, facts, features = {} }: Document): SourceRecord {
  if (form !== "corpus") return { id, form, revised: form === "whole" && view !== "full", facts };
  return {
    id,
    form,
    year: year ?? undefined,
    date: date ?? undefined,
    title: facts.title,
    text: facts.summary,
    features,
    positive: false,
  };
}

function corpusRecord(id: string, row: Row): CorpusRecord {
  const date = dateIn(row, "date");
  const year = row.year === "" ? undefined : (row.year ?? date?.slice(0, 4));
  if (year !== undefined && !/^\d{4}(?:\.0+)?$/.test(String(year).trim())) {
    throw new Error(`"year" is ${JSON.stringify(year)}, which is not a year`);
  }
  return {
    id,
    form: "corpus",
    year: year === undefined ? undefined : Number(year),
    date,
    title: tidy(textIn(row, "title") ?? "") || undefined,
    text: textIn(row, "text"),
    features: featuresIn(row.features ?? {}),
    positive: flagIn(row, "positive") ?? false,
  };
}

function featuresIn(value: unknown): Features {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new Error('"features" is not an object');
  const entries = Object.entries(value)
    .filter(([, feature]) => feature !== null)
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, feature]): [string, Features[string]] => {
      if (typeof feature === "string" || typeof feature === "boolean") return [name, feature];
      if (Array.isArray(feature)) return [name, listIn(feature, name)];
      throw new Error(`the feature "${name}" must be text (a category), a list, or true or false`);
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
  throw new Error(`"${field}" is not text`);
}

function listIn(value: unknown, field: string): string[] {
  const items: unknown[] = Array.isArray(value) ? value : [value];
  if (items.every((item) => typeof item === "string" || typeof item === "number")) return items.map(String);
  throw new Error(`"${field}" is not a list of texts`);
}

function flagIn(row: Row, field: string): boolean | undefined {
  const value = String(row[field] ?? "")
    .trim()
    .toLowerCase();
  if (value === "") return undefined;
  if (["true", "yes", "1"].includes(value)) return true;
  if (["false", "no", "0"].includes(value)) return false;
  throw new Error(`"${field}" is ${JSON.stringify(row[field])}, which is neither true nor false`);
}

function dateIn(row: Row, field: string): string | undefined {
  const text = textIn(row, field)?.trim();
  const date = parseDate(text);
  // A well-spelt day that never was is the publisher's slip, and costs only the date.
  if (!text || date || /^\d{4}-\d\d-\d\d/.test(text)) return date;
  throw new Error(`"${field}" is "${text}", which names no single day; write it as YYYY-MM-DD`);
}
