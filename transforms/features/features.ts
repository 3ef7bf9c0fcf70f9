/** The categorical features of appendix F.1 of Zubek, Dasgupta and Doyle (2020). An unknown one is left out. */

import type { ImpactAssessment, KnownFacts } from "../records/facts.ts";
import type { Document, Features, View } from "../records/records.ts";
import { nameKey } from "../text/text.ts";
import { distinct } from "../values/collections.ts";
import { type ActTopics, inferTopics, topicsOf } from "./act-topics.ts";
import { type ClusterRule, departmentClusterer } from "./departments.ts";

export interface ReferenceTables {
  clusters: ClusterRule[];
  actTopics: ActTopics;
}

/** What the features need beyond one instrument. It is fitted on a training period and kept in the model. */
export interface FeatureContext extends ReferenceTables {
  medianWords: number | null;
}

type Flag = "amendment" | "commencement" | "revocation" | "transitional" | "transitory";

export const INSTRUMENT_FEATURES: readonly string[] =
  "type location subject amendment commencement revocation transitional transitory department topic long laidBeforeParliament memorandum impactAssessment".split(
    " ",
  );

/** Enough for the listing view, which needs no tables. */
export const NO_CONTEXT: FeatureContext = { clusters: [], actTopics: {}, medianWords: null };

const NATION = "(?:England|Wales|Scotland|Northern Ireland|Great Britain)";
const NATIONS = `${NATION}(?:(?:,|,? and| &) ${NATION})*`;
const NATIONS_IN_TITLE = new RegExp(`\\((${NATIONS})\\)`, "i");
const NATIONS_IN_HEADING = new RegExp(`, ?(${NATIONS})\\b`, "i");
const NATION_OF_TYPE: Readonly<Record<string, string>> = {
  ssi: "scotland",
  sdsi: "scotland",
  wsi: "wales",
  wdsi: "wales",
  nisr: "northern ireland",
  nidsr: "northern ireland",
};
const KIND = /\b(regulation|order|rule|scheme|byelaw|direction|instrument|resolution|measure|code)s?\b/gi;
const KINDS_KEPT: Readonly<Record<string, string>> = {
  regulation: "regulations",
  order: "order",
  rule: "rules",
};
/** "(Amendment)" within the name of an Act says nothing of the instrument. */
const PART_OF_AN_ACT_NAME = /\([^()]*\) Act\b/g;

export function fitFeatureContext(documents: readonly Document[], tables: ReferenceTables): FeatureContext {
  const whole = documents.filter(({ view }) => view === "full").map(({ facts }) => facts);
  const lengths = whole.map(({ words = 0 }) => words).sort((a, b) => a - b);
  const profiles = whole.map((facts) => ({ acts: facts.enablingActs ?? [], subjects: subjectsOf(facts) }));
  return {
    clusters: tables.clusters,
    actTopics: inferTopics(tables.actTopics, profiles),
    medianWords:
      lengths.length > 0 ? (lengths[(lengths.length - 1) >> 1] + lengths[lengths.length >> 1]) / 2 : null,
  };
}

export function featureReader(context: FeatureContext): (document: Document, view: View) => Features {
  const clustersOf = departmentClusterer(context.clusters);
  return (document, view) => {
    if (document.features) return document.features;
    const { facts } = document;
    const features = listingFeatures(document);
    if (view !== "full" || document.view !== "full") return features;
    if (facts.departments?.length) features.department = clustersOf(facts.departments);
    if (facts.enablingActs?.length) features.topic = topicsOf(facts.enablingActs, context.actTopics);
    if (context.medianWords !== null) features.long = (facts.words ?? 0) > context.medianWords;
    if (facts.laidBeforeParliament !== undefined) features.laidBeforeParliament = facts.laidBeforeParliament;
    if (facts.memoranda) features.memorandum = facts.memoranda.length > 0;
    if (facts.impactAssessments) features.impactAssessment = !facts.impactAssessments.every(isHindsight);
    return features;
  };
}

/** Headings without the nations that they end in, which `location` carries. */
export function subjectsOf({ subjects = [] }: KnownFacts): string[] {
  return distinct(
    subjects.map((heading) => nameKey(heading.replace(NATIONS_IN_HEADING, " "))).filter(Boolean),
  ).sort();
}

export function kindOf(fullTitle: string): Record<"type", string> & Record<Flag, boolean> {
  const title = ownWords(fullTitle);
  const kind = title.match(KIND)?.at(-1)?.replace(/s$/, "") ?? "";
  return {
    type: KINDS_KEPT[kind] ?? "other",
    amendment: /\bamend(?:ments?|ing)\b/.test(title),
    commencement: /\bcommencement\b|\bappointed days?\b/.test(title),
    revocation: /\brevocations?\b/.test(title),
    transitional: /\btransitional\b/.test(title),
    transitory: /\btransitory\b/.test(title),
  };
}

/**
 * The nations that it applies to; none where it applies across the UK.
 * The recorded extent is no guide: editors add it later, and it is often wider than the application.
 */
export function nationsOf({ type, facts: { title = "", subjects = [] } }: Document): string[] {
  const inHeadings = subjects.flatMap((heading) => NATIONS_IN_HEADING.exec(heading)?.[1] ?? []);
  const named =
    NATION_OF_TYPE[type ?? ""] ?? NATIONS_IN_TITLE.exec(ownWords(title))?.[1] ?? inHeadings.join(" ");
  const nations = distinct(
    named
      .toLowerCase()
      .replace("great britain", "england wales scotland")
      .match(/england|wales|scotland|northern ireland/g) ?? [],
  );
  return nations.length === 4 ? [] : nations;
}

function listingFeatures(document: Document): Features {
  const { facts } = document;
  const subject: Features = facts.subjects ? { subject: subjectsOf(facts) } : {};
  if (!facts.title) return subject;
  const { type, ...flags } = kindOf(facts.title);
  return { type, location: ["uk", "one"][nationsOf(document).length] ?? "several", ...subject, ...flags };
}

function ownWords(title: string): string {
  return title.replace(PART_OF_AN_ACT_NAME, "Act").toLowerCase();
}

function isHindsight({ stage }: ImpactAssessment): boolean {
  return /post.?implementation/i.test(stage ?? "");
}
