/** Reads the Crown Legislation Markup Language, in both the website's and the printer's dialect. */

import type { ImpactAssessment, KnownFacts } from "../records/facts.ts";
import { idInAddress, instrumentId, typeOfMainType } from "../records/identity.ts";
import type { Reading } from "../records/readings.ts";
import type { Form, InstrumentRecord } from "../records/records.ts";
import { parseDate, parseInstant } from "../values/dates.ts";
import type { Pruned } from "../xml/prune.ts";
import { childAt, childrenOf, descendantsOf, parseXml, textOf, type XmlElement } from "../xml/tree.ts";
import { departmentsIn } from "./clml-departments.ts";
import { deferredParts, noteLookup, pruneClml } from "./clml-parts.ts";
import { clmlParagraphs, lineOf } from "./clml-prose.ts";
import { operativeFacts } from "./effects/operative-text.ts";
import { enablingActsIn, type NoteLookup } from "./enabling-acts.ts";
import { ifAny, subjectsAndKeywords, successionIn, valueAt } from "./publisher-metadata.ts";

const paragraphsIn = clmlParagraphs();
const noteParagraphsIn = clmlParagraphs({ omitted: ["Title", "Comment"], omitsChildrenOnly: true });

export function readClml(bytes: Buffer): Reading<InstrumentRecord> {
  const pruned = pruneClml(bytes);
  const root = parseXml(pruned.xml);
  const metadata = childAt(root, "Metadata");
  if (!metadata) return { status: "failed", reason: "it has no ukm:Metadata, so it cannot be identified" };
  const details = childAt(metadata, "SecondaryMetadata");
  const type = typeOfMainType(valueAt(details, "DocumentClassification", "DocumentMainType"));
  if (!details || !type)
    return { status: "skipped", reason: "an Act or other legislation, not a statutory instrument" };

  const year = valueAt(details, "Year");
  const number = valueAt(details, "Number") ?? valueAt(details, "ISBN");
  const id =
    idInAddress(root.attributes.IdURI) ?? (year && number && idInAddress(instrumentId(type, year, number)));
  if (!id) return { status: "failed", reason: "it gives no year and number, so it cannot be identified" };

  const form = formOf(root, metadata);
  const prelims = childAt(root, "Secondary", "SecondaryPrelims");
  const title = textOf(childAt(metadata, "title")) ?? lineOf(childAt(prelims, "Title"));
  const dates = datesIn(details, prelims, pruned);
  const noteOf = noteLookup(pruned);
  const [body, schedules] = ["Body", "Schedules"].map(
    (part) => pruned.counted.find(({ name }) => name === part)?.bytes,
  );
  const { made, laid } = dates;
  const record: InstrumentRecord = {
    id,
    form,
    revised: valueAt(details, "DocumentClassification", "DocumentStatus") === "revised",
    modified: parseInstant(textOf(childAt(metadata, "modified"))),
    facts:
      form === "translation"
        ? { title, ...dates }
        : {
            title,
            ...dates,
            ...(form === "whole" &&
              operativeFacts({ prelims, details, body, schedules, noteOf, title, made, laid })),
            ...subjectsIn(metadata, prelims),
            ...attachmentsIn(metadata, pruned),
            ...proseIn(root, metadata, form, pruned, noteOf),
            extent: root.attributes.RestrictExtent,
            hasXml: form !== "pdf-only",
          },
    ...successionIn(metadata),
  };
  return { status: "read", record };
}

function formOf(root: XmlElement, metadata: XmlElement): Form {
  const address = childrenOf(metadata, "identifier").map(textOf).find(idInAddress) ?? "";
  if (textOf(childAt(metadata, "language")) === "cy" || address.endsWith("/welsh")) return "translation";
  const secondary = childAt(root, "Secondary");
  if (!secondary && !childAt(root, "Contents")) {
    return root.attributes.NumberOfProvisions === "0" ? "pdf-only" : "metadata";
  }
  if (childAt(root, "Contents") && !childAt(secondary, "Body")) return "contents";
  const namesPart = /\/\d{4}\/\w+\/(?!made|enacted|prospective|england|wales|scotland|ni\b|data\.)[a-z]/.test(
    address,
  );
  return !namesPart && childAt(secondary, "SecondaryPrelims") && childAt(secondary, "Body")
    ? "whole"
    : "fragment";
}

function datesIn(details: XmlElement, prelims: XmlElement | undefined, pruned: Pruned): KnownFacts {
  const earliest = (stated: XmlElement[], printedIn: string): string | undefined => {
    const dates = stated.flatMap((element) => parseDate(element.attributes.Date) ?? []);
    const printed = (): string[] =>
      childrenOf(prelims, printedIn)
        .flatMap((element) => descendantsOf(element, "DateText"))
        .flatMap((element) => parseDate(lineOf(element)) ?? []);
    return (dates.length > 0 ? dates : printed()).sort()[0];
  };
  const laid = earliest(childrenOf(details, "Laid"), "LaidDate");
  return {
    made: earliest(childrenOf(details, "Made"), "MadeDate"),
    laid,
    inForce: earliest(childrenOf(childAt(details, "ComingIntoForce"), "DateTime"), "ComingIntoForce"),
    // An instrument approved in draft was laid too, though it prints no date for that.
    laidBeforeParliament: laid !== undefined || (prelims && wasLaidUndated(prelims, pruned)),
  };
}

function wasLaidUndated(prelims: XmlElement, pruned: Pruned): boolean {
  if (childAt(prelims, "LaidDate") ?? childAt(prelims, "LaidDraft") ?? childAt(prelims, "Approved"))
    return true;
  const [preamble] = deferredParts(pruned, "SecondaryPreamble");
  if (!preamble?.includes("draft")) return false;
  return /(?<!without a )\bdraft\b[^.]{0,120}\b(?:laid before|approved by)/.test(
    paragraphsIn(preamble).join(" "),
  );
}

function subjectsIn(metadata: XmlElement, prelims: XmlElement | undefined): KnownFacts {
  const terms = childrenOf(metadata, "subject");
  const textsOf = (elements: XmlElement[]): string[] => elements.flatMap((element) => lineOf(element) ?? []);
  const printed = childrenOf(childAt(prelims, "SubjectInformation"), "Subject").flatMap((s) => childrenOf(s));
  const headings = textsOf(
    printed.length > 0 ? printed : terms.filter((t) => t.attributes.scheme === "SIheading"),
  );
  const inLowerCase = new Set(headings.map((heading) => heading.toLowerCase()));
  return subjectsAndKeywords(
    textsOf(terms).filter((term) => !inLowerCase.has(term.toLowerCase())),
    headings,
  );
}

/** The printer's XML carries no links at all, so there their absence says nothing. */
function attachmentsIn(metadata: XmlElement, { deferred }: Pruned): KnownFacts {
  const links = deferred.filter(({ name }) => name === "link");
  const linked = (page: string): string[] =>
    links
      .filter(({ bytes }) => bytes.includes(`/navigation/${page}`))
      .slice(0, 1)
      .flatMap(({ bytes }) => parseXml(bytes.toString()).attributes.href ?? []);
  const known = <T>(files: T[], pages: () => T[]): T[] | undefined =>
    ifAny(files) ?? (links.length > 0 ? pages() : undefined);
  const memoranda = descendantsOf(childAt(metadata, "Notes"), "Alternative").flatMap(
    (a) => a.attributes.URI ?? [],
  );
  const assessments = childrenOf(childAt(metadata, "ImpactAssessments")).flatMap(
    ({ attributes: { URI, Stage } }): ImpactAssessment[] => (URI ? [{ url: URI, stage: Stage ?? null }] : []),
  );
  return {
    memoranda: known(memoranda, () => linked("memorandum")),
    impactAssessments: known(assessments, () => linked("impacts").map((url) => ({ url, stage: null }))),
  };
}

function proseIn(
  root: XmlElement,
  metadata: XmlElement,
  form: Form,
  pruned: Pruned,
  noteOf: NoteLookup,
): KnownFacts {
  const secondary = childAt(root, "Secondary");
  const [preamble] = deferredParts(pruned, "SecondaryPreamble");
  const summary = textOf(childAt(metadata, "description"));
  const enablingActs = preamble ? enablingActsIn(preamble, noteOf) : [];
  if (form !== "whole") return { summary, enablingActs: ifAny(enablingActs) };
  const note = deferredParts(pruned, "ExplanatoryNotes").flatMap((notes) => noteParagraphsIn(notes));
  return {
    summary: summary ?? note[0],
    enablingActs,
    departments: departmentsIn(secondary, valueAt(metadata, "SecondaryMetadata", "DepartmentCode")),
    note: note.join("\n"),
    words: pruned.words,
  };
}
