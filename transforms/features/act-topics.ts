/** The major policy topic of each enabling Act, after appendix F.1 of Zubek, Dasgupta and Doyle (2020). */

import type { Act } from "../records/facts.ts";
import { compareText, nameKey } from "../text/text.ts";
import { distinct } from "../values/collections.ts";

/** Topics by `actKey` of an Act's title or id. */
export type ActTopics = Record<string, string>;

export const UNKNOWN_TOPIC = "unknown";

export function actKey(titleOrId: string): string {
  const id = /(?:^|\/)([a-z]+\/\d{4}\/\d+)(?:$|\/)/.exec(titleOrId.trim().toLowerCase());
  return id
    ? id[1]
    : nameKey(titleOrId)
        .replace(/^the /, "")
        .replace(/( act \d{4}) c ?\d+$/, "$1");
}

export function topicsOf(acts: readonly Act[], topics: ActTopics): string[] {
  return distinct(acts.map((act) => topicOf(act, topics) ?? UNKNOWN_TOPIC)).sort();
}

/**
 * Adds the Acts whose topic can be inferred. An Act's profile is the set of subjects of its instruments.
 * It takes the commonest topic among known Acts with exactly that profile, unless there is a tie.
 */
export function inferTopics(
  known: ActTopics,
  instruments: readonly { acts: readonly Act[]; subjects: readonly string[] }[],
): ActTopics {
  const acts = new Map<string, { topic: string | undefined; subjects: Set<string> }>();
  for (const instrument of instruments) {
    for (const act of instrument.acts) {
      const entry = acts.get(actKey(act.title)) ?? { topic: undefined, subjects: new Set() };
      entry.topic ??= topicOf(act, known);
      for (const subject of instrument.subjects) entry.subjects.add(subject);
      acts.set(actKey(act.title), entry);
    }
  }
  const profileOf = (subjects: Set<string>): string => [...subjects].sort().join("\n");
  const topicsByProfile = new Map<string, string[]>();
  for (const { topic, subjects } of acts.values()) {
    const profile = profileOf(subjects);
    if (topic && profile) topicsByProfile.set(profile, [...(topicsByProfile.get(profile) ?? []), topic]);
  }
  const inferred = [...acts].flatMap(([key, { topic, subjects }]): [string, string][] => {
    const mode = topic ? undefined : uniqueMode(topicsByProfile.get(profileOf(subjects)) ?? []);
    return mode ? [[key, mode]] : [];
  });
  return Object.fromEntries([...Object.entries(known), ...inferred].sort(([a], [b]) => compareText(a, b)));
}

function topicOf({ id, title }: Act, topics: ActTopics): string | undefined {
  return topics[id ?? ""] ?? topics[actKey(title)];
}

function uniqueMode(values: readonly string[]): string | undefined {
  const [first, second] = distinct(values)
    .map((value) => ({ value, count: values.filter((other) => other === value).length }))
    .sort((a, b) => b.count - a.count);
  return first && first.count !== second?.count ? first.value : undefined;
}
