/** Words a document for the report, as the digest words it. */
import { describe } from "../digest/description.ts";
import { affectsByRelation, inForceText, linkToEnactment, longDate } from "../digest/wording.ts";
import { subjectsOf } from "../features/titles.ts";
import { linkOf } from "../records/identity.ts";
import type { Document } from "../records/records.ts";
import { tidy } from "../text/text.ts";
import type { ReportRow } from "./row.ts";

type Described = Omit<ReportRow, "score">;

const OPENING_CHARACTERS = 300;

export function describeRow(document: Document): Described {
  const { id, year, form, facts } = document;
  return {
    id,
    title: facts.title ?? id,
    link: linkOf(document),
    year: year ?? undefined,
    ...(form === "corpus" ? corpusFields(document) : instrumentFields(document)),
  };
}

export function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

function instrumentFields(document: Document): Partial<Described> {
  const { citation, summary, affects, made, commencement, departments, memorandum, temporary } =
    describe(document);
  const inForce = inForceText(commencement);
  const details = [made && `Made ${longDate(made)}`, inForce && `In force ${inForce}`, ...departments];
  const relations = affectsByRelation(affects).map(({ label, affected }) => ({
    relation: label,
    laws: affected.map((law) => ({ name: law.title, link: linkToEnactment(law) })),
  }));
  return {
    citation,
    summary: summary ?? undefined,
    affects: unlessEmpty(relations),
    details: unlessEmpty(details.flatMap((detail) => detail || [])),
    memorandum: memorandum ?? undefined,
    subjects: unlessEmpty(subjectsOf(document.facts)),
    temporary: temporary ? true : undefined,
  };
}

function corpusFields({ date, facts, features }: Document): Partial<Described> {
  return {
    summary: openingOf(facts.summary ?? "") || undefined,
    details: date ? [longDate(date)] : undefined,
    subjects: unlessEmpty([features?.subject ?? []].flat().map(String)),
  };
}

function openingOf(text: string): string {
  if (text.length <= OPENING_CHARACTERS) return tidy(text);
  return `${tidy(text.slice(0, OPENING_CHARACTERS).replace(/\s\S{0,30}$/, ""))}…`;
}
