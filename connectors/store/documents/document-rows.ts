/** Between a document and its row. Workers make the rows, so this knows nothing of the database itself. */

import type { Document, LemmatisedDocument } from "../../../transforms/records/records.ts";

export interface DocumentRow extends Pick<Document, "id" | "type" | "year" | "date" | "view" | "form"> {
  has_xml: number | null;
  title: string | null;
  subjects: string | null;
  /** The facts that have no column, and a corpus row's link, as JSON. */
  facts: string;
  features: string | null;
  title_lemmas: string;
  summary_lemmas: string;
  note_lemmas: string;
  summary: string | null;
  note: string | null;
}

export const DOCUMENT_COLUMNS: readonly (keyof DocumentRow)[] = [
  "id",
  "type",
  "year",
  "date",
  "view",
  "form",
  "has_xml",
  "title",
  "subjects",
  "facts",
  "features",
  "title_lemmas",
  "summary_lemmas",
  "note_lemmas",
  "summary",
  "note",
];

/** A record with all the work done that does not need the store. */
export interface PreparedRecord {
  collection: string;
  body: string;
  /** The document that it makes if it is the only record. */
  row: DocumentRow;
  successions?: [earlier: string, later: string][];
  positive?: boolean;
}

export function documentRow(document: LemmatisedDocument): DocumentRow {
  const { title = null, summary = null, note = null, subjects, hasXml, ...others } = document.facts;
  return {
    id: document.id,
    type: document.type,
    year: document.year,
    date: document.date,
    view: document.view,
    form: document.form,
    has_xml: hasXml === undefined ? null : Number(hasXml),
    title,
    subjects: subjects ? JSON.stringify(subjects) : null,
    facts: JSON.stringify(document.link ? { ...others, link: document.link } : others),
    features: document.features ? JSON.stringify(document.features) : null,
    title_lemmas: document.lemmas.title,
    summary_lemmas: document.lemmas.summary,
    note_lemmas: document.lemmas.note,
    summary,
    note,
  };
}

export function documentOf(row: DocumentRow): LemmatisedDocument {
  const facts: Document["facts"] & Pick<Document, "link"> = JSON.parse(row.facts);
  const { link } = facts;
  if (link) delete facts.link;
  facts.title = row.title ?? undefined;
  facts.summary = row.summary ?? undefined;
  facts.note = row.note ?? undefined;
  facts.subjects = row.subjects === null ? undefined : JSON.parse(row.subjects);
  facts.hasXml = row.has_xml === null ? undefined : row.has_xml === 1;
  return {
    id: row.id,
    type: row.type,
    year: row.year,
    date: row.date,
    view: row.view,
    form: row.form,
    facts,
    features: row.features === null ? undefined : JSON.parse(row.features),
    link,
    lemmas: { title: row.title_lemmas, summary: row.summary_lemmas, note: row.note_lemmas },
  };
}
