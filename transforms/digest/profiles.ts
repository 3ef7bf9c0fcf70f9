import { type ClusterRule, departmentClusterer, OTHER_CLUSTER } from "../features/departments.ts";
import { areaName } from "../grades/areas.ts";
import type { Document } from "../records/records.ts";
import { lemmatise } from "../text/lemmas.ts";
import { nameKey } from "../text/text.ts";

/** A team's interests, and where its digest goes. */
export interface Profile {
  /** An instrument must meet each of these four lists that is given, by any one of its items. */
  areas?: string[];
  subjects?: string[];
  departments?: string[];
  words?: string[];
  /** Acts and instruments. Whatever amends, commences, revokes or is made under one is always shown. */
  watch?: string[];
  /** Words of a title or subject, or areas, that keep an instrument out. */
  exclude?: string[];
  /** In place of the general `cut`. */
  cut?: string;
  /** Addresses to mail its digest to. */
  email?: string | string[];
  /** The name of an environment variable that holds the address of a Slack or Teams webhook. */
  webhook?: string | string[];
}

/** Undefined when the document is not for this profile; otherwise the lists that too little is known to apply. */
export type ProfileFilter = (document: Document, areas: readonly string[]) => string[] | undefined;

/** Watches are not its business, except that a profile of watches alone wants nothing else. */
export function profileFilter(profile: Profile, clusters: readonly ClusterRule[]): ProfileFilter {
  const { areas = [], subjects = [], departments = [], words = [], watch = [], exclude = [] } = profile;
  if (watch.length > 0 && [areas, subjects, departments, words].every((list) => list.length === 0))
    return () => undefined;
  const [chosenAreas, excludedAreas] = [areas, exclude].map((list) => list.map(areaName));
  const clustersOf = departmentClusterer(clusters);
  const chosenClusters = clustersOf(departments).filter((cluster) => cluster !== OTHER_CLUSTER);
  const [hasSubject, hasDepartment, hasWords, hasExcluded] = [subjects, departments, words, exclude].map(
    phraseTest,
  );
  return ({ facts, view }, itsAreas) => {
    const { title = "", summary = "", note = "", departments: signers = [] } = facts;
    const headings = [...(facts.subjects ?? []), ...(facts.keywords ?? [])];
    if (excludedAreas.includes(itsAreas[0]) || hasExcluded([title, ...(facts.subjects ?? [])]))
      return undefined;
    const tests = [
      {
        name: "area",
        list: areas,
        isMet: itsAreas.some((area) => chosenAreas.includes(area)),
        isKnown: itsAreas.length > 0,
      },
      { name: "subject", list: subjects, isMet: hasSubject(headings), isKnown: headings.length > 0 },
      {
        name: "department",
        list: departments,
        isMet:
          hasDepartment(signers) || clustersOf(signers).some((cluster) => chosenClusters.includes(cluster)),
        isKnown: signers.length > 0,
      },
      { name: "words", list: words, isMet: hasWords([title, summary, note]), isKnown: view !== null },
    ];
    const unmet = tests.filter(({ list, isMet }) => list.length > 0 && !isMet);
    return unmet.some(({ isKnown }) => isKnown) ? undefined : unmet.map(({ name }) => name);
  };
}

/** Whole words, in any case or inflection. Lemmas lose numbers, so a phrase with one must stand as written. */
function phraseTest(phrases: readonly string[]): (texts: readonly string[]) => boolean {
  const asLemmas = (text: string): string => lemmatise(nameKey(text));
  const groups = [
    { simplify: nameKey, members: phrases.filter((phrase) => /\d/.test(phrase)) },
    { simplify: asLemmas, members: phrases.filter((phrase) => !/\d/.test(phrase)) },
  ]
    .filter(({ members }) => members.length > 0)
    .map(({ simplify, members }) => ({ simplify, keys: members.map((phrase) => ` ${simplify(phrase)} `) }));
  return (texts) =>
    groups.some(({ simplify, keys }) =>
      texts.map((text) => ` ${simplify(text)} `).some((text) => keys.some((key) => text.includes(key))),
    );
}
