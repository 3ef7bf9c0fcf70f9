/** Words a document for the report, as the digest words it. */
import { describe } from "../digest/description.ts";
import { itemOf } from "../digest/layout.ts";
import { longDate } from "../digest/wording.ts";
import { subjectsOf } from "../features/titles.ts";
import { isDraft, linkOf, linkTo } from "../records/identity.ts";
import type { Document } from "../records/records.ts";
import { tidy } from "../text/text.ts";
import type { ReportRow } from "./row.ts";

type Described = Omit<ReportRow, "score">;

const OPENING_CHARACTERS = 300;

export function describeRow(document: Document, areas: string[], reasons: string[]): Described {
  const { id, year, form, facts, features } = document;
  const subjects = form === "corpus" ? [features?.subject ?? []].flat().map(String) : subjectsOf(facts);
  const worded = form === "corpus" ? corpusEntry(document) : instrumentEntry(document, areas, reasons);
  return Object.assign(worded, {
    id,
    year: year ?? undefined,
    areas: unlessEmpty(areas),
    subjects: unlessEmpty(subjects),
  });
}

export function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

function instrumentEntry(document: Document, areas: string[], reasons: string[]): Omit<Described, "id"> {
  const { id, facts } = document;
  const entry = {
    id,
    title: facts.title ?? null,
    link: linkTo(id),
    kind: "new" as const,
    draft: isDraft(id),
    watched: false,
    areas,
    reasons,
  };
  const description = Object.assign(describe(document), entry);
  const { title, link, byline, summary, lines } = itemOf(description);
  return {
    title,
    link,
    byline,
    summary: summary ?? undefined,
    lines: unlessEmpty(lines),
    temporary: description.temporary ? true : undefined,
  };
}

function corpusEntry(document: Document): Omit<Described, "id"> {
  const { id, date, facts } = document;
  return {
    title: facts.title ?? id,
    link: linkOf(document),
    byline: date ? `${id} · ${longDate(date)}` : id,
    summary: openingOf(facts.summary ?? "") || undefined,
  };
}

function openingOf(text: string): string {
  if (text.length <= OPENING_CHARACTERS) return tidy(text);
  return `${tidy(text.slice(0, OPENING_CHARACTERS).replace(/\s\S{0,30}$/, ""))}…`;
}
