import { nameKey } from "../text/text.ts";
import { distinct } from "../values/collections.ts";

/** A phrase in a department's name, and the cluster that it stands for. */
export interface ClusterRule {
  phrase: string;
  cluster: string;
}

export const OTHER_CLUSTER = "other";

/** Departments change their names more often than their work. The longest phrase that fits decides. */
export function departmentClusterer(
  rules: readonly ClusterRule[],
): (departments: readonly string[]) => string[] {
  const longestFirst = rules
    .map(({ phrase, cluster }) => ({ phrase: ` ${nameKey(phrase)} `, cluster }))
    .sort((a, b) => b.phrase.length - a.phrase.length);
  const clusterOf = (department: string): string => {
    const name = ` ${nameKey(department)} `;
    return longestFirst.find(({ phrase }) => name.includes(phrase))?.cluster ?? OTHER_CLUSTER;
  };
  return (departments) => distinct(departments.map(clusterOf)).sort();
}
