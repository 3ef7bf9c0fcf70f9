import { type ClusterRule, departmentClusterer, OTHER_CLUSTER } from "../features/departments.ts";
import type { LemmatisedDocument } from "../records/records.ts";
import { lemmatise } from "../text/lemmas.ts";
import { nameKey } from "../text/text.ts";

/** A reader's interests. An instrument must meet each list that is given, by any one of its items. */
export interface Profile {
  subjects?: string[];
  departments?: string[];
  words?: string[];
}

/** Undefined when the document fails a filter; otherwise the filters that too little is known to apply. */
export type ProfileFilter = (document: LemmatisedDocument) => string[] | undefined;

export function profileFilter(
  { subjects = [], departments = [], words = [] }: Profile,
  clusters: readonly ClusterRule[],
): ProfileFilter {
  const clustersOf = departmentClusterer(clusters);
  const wantedClusters = clustersOf(departments).filter((cluster) => cluster !== OTHER_CLUSTER);
  return ({ facts, view }) => {
    const headings = [...(facts.subjects ?? []), ...(facts.keywords ?? [])];
    const signers = facts.departments ?? [];
    const texts = [facts.title, facts.summary, facts.note].filter((text) => text !== undefined);
    const tests = [
      {
        name: "subject",
        wanted: subjects,
        isMet: mentions(headings, subjects),
        isKnown: headings.length > 0,
      },
      {
        name: "department",
        wanted: departments,
        isMet:
          mentions(signers, departments) ||
          clustersOf(signers).some((cluster) => wantedClusters.includes(cluster)),
        isKnown: signers.length > 0,
      },
      { name: "words", wanted: words, isMet: mentions(texts, words), isKnown: view !== null },
    ];
    const unmet = tests.filter(({ wanted, isMet }) => wanted.length > 0 && !isMet);
    return unmet.some(({ isKnown }) => isKnown) ? undefined : unmet.map(({ name }) => name);
  };
}

/** Whole words, in any case or inflection. Lemmas lose numbers, so a phrase with one must stand as written. */
function mentions(texts: readonly string[], phrases: readonly string[]): boolean {
  return phrases.some((phrase) => {
    const simplify = /\d/.test(phrase) ? nameKey : (text: string): string => lemmatise(nameKey(text));
    return texts.some((text) => ` ${simplify(text)} `.includes(` ${simplify(phrase)} `));
  });
}
