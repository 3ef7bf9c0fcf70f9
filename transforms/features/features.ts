/** The one list of features: those of appendix F.1 of Zubek, Dasgupta and Doyle (2020). */

import type { ImpactAssessment } from "../records/facts.ts";
import { type Document, hasView, type View } from "../records/records.ts";
import { messageOf, UsageError } from "../values/errors.ts";
import { inferTopics, topicsOf, UNKNOWN_TOPIC } from "./act-topics.ts";
import { departmentClusterer } from "./departments.ts";
import type { Feature, FeatureContext, FeatureValue, FeatureValues, ReferenceTables } from "./feature.ts";
import { type Kind, kindOf, nationsOf, subjectsOf, type TitleFlag } from "./titles.ts";

export const FEATURES: readonly Feature[] = [
  { name: "type", view: "listing", commonplace: true, of: (document) => kindInTitle(document)?.type },
  {
    name: "location",
    view: "listing",
    commonplace: true,
    plainName: {
      uk: "applies across the UK",
      one: "applies to one nation",
      several: "applies to several nations",
    },
    of: (document) =>
      document.facts.title ? (["uk", "one"][nationsOf(document).length] ?? "several") : undefined,
  },
  {
    name: "subject",
    view: "listing",
    fact: "subjects",
    of: ({ facts }) => facts.subjects && subjectsOf(facts),
  },
  flagInTitle("amendment"),
  flagInTitle("commencement"),
  flagInTitle("revocation"),
  flagInTitle("transitional"),
  flagInTitle("transitory"),
  {
    name: "department",
    view: "full",
    fact: "departments",
    of: ({ facts: { departments } }, context) =>
      departments?.length ? clustererOf(context)(departments) : undefined,
  },
  {
    name: "topic",
    view: "full",
    fact: "enablingActs",
    commonplace: [UNKNOWN_TOPIC],
    of: ({ facts: { enablingActs } }, { actTopics }) =>
      enablingActs?.length ? topicsOf(enablingActs, actTopics) : undefined,
  },
  {
    name: "long",
    view: "full",
    plainName: "longer than most",
    of: ({ facts: { words = 0 } }, { medianWords }) =>
      medianWords === null ? undefined : words > medianWords,
  },
  {
    name: "laidBeforeParliament",
    view: "full",
    fact: "laidBeforeParliament",
    commonplace: true,
    plainName: "laid before Parliament",
    of: ({ facts }) => facts.laidBeforeParliament,
  },
  {
    name: "memorandum",
    view: "full",
    fact: "memoranda",
    commonplace: true,
    plainName: "has a memorandum",
    of: ({ facts: { memoranda } }) => memoranda && memoranda.length > 0,
  },
  {
    name: "impactAssessment",
    view: "full",
    fact: "impactAssessments",
    plainName: "has an impact assessment",
    of: ({ facts: { impactAssessments } }) => impactAssessments && !impactAssessments.every(isHindsight),
  },
];

/** Enough for the listing view, which needs no tables. */
export const NO_CONTEXT: FeatureContext = { clusters: [], actTopics: {}, medianWords: null };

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

/** An unknown feature is left out. A corpus has the features that it came with, in place of those that ship. */
export function featureReader(
  context: FeatureContext,
  ownFeatures: readonly Feature[] = [],
): (document: Document, view: View) => FeatureValues {
  const all = [...FEATURES, ...ownFeatures.map(guarded)];
  return (document, view) => {
    const values: FeatureValues = { ...document.features };
    const isFull = view === "full" && hasView(document, view);
    for (let place = document.features ? FEATURES.length : 0; place < all.length; place++) {
      const feature = all[place];
      const value = feature.view === "full" && !isFull ? undefined : feature.of(document, context);
      if (value !== undefined) values[feature.name] = value;
    }
    return values;
  };
}

/** A feature of the user's, whose mistakes are reported with its name and the document. */
function guarded(feature: Feature): Feature {
  const { name } = feature;
  if (FEATURES.some((other) => other.name === name))
    throw new UsageError(`sigleg has a feature "${name}" already. Give yours another name.`);
  return {
    ...feature,
    of(document, context) {
      try {
        const value = feature.of(document, context) ?? undefined;
        if (value === undefined || isValue(value)) return value;
        throw new TypeError(`${String(value)} is not text, a list of texts, true, false or a finite number`);
      } catch (cause) {
        throw new UsageError(`The feature ${name} failed on ${document.id}: ${messageOf(cause)}`, { cause });
      }
    },
  };
}

function isValue(value: unknown): value is FeatureValue {
  if (Array.isArray(value)) return value.every((member) => typeof member === "string");
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

function flagInTitle(name: TitleFlag): Feature {
  return { name, view: "listing", of: (document) => kindInTitle(document)?.[name] };
}

/** Six features in a row read the same title. */
let lastRead: { title: string; kind: Kind } | undefined;

function kindInTitle({ facts: { title } }: Document): Kind | undefined {
  if (!title) return undefined;
  if (lastRead?.title !== title) lastRead = { title, kind: kindOf(title) };
  return lastRead.kind;
}

const clusterers = new WeakMap<FeatureContext, ReturnType<typeof departmentClusterer>>();

function clustererOf(context: FeatureContext): ReturnType<typeof departmentClusterer> {
  const clusterer = clusterers.get(context) ?? departmentClusterer(context.clusters);
  clusterers.set(context, clusterer);
  return clusterer;
}

function isHindsight({ stage }: ImpactAssessment): boolean {
  return /post.?implementation/i.test(stage ?? "");
}
