/** What moved a score, as data. */
import type { Feature } from "./feature.ts";

/** One term's or one feature's push on one score. */
export interface Effect {
  /** A label to print, as in `subject: pensions`, `text: work time` or `amendment`. */
  feature: string;
  effect: number;
  /** For a term of the text: its lemmas, joined by a space. */
  term?: string;
  /** For any other feature: its name, and its value unless it is binary. */
  name?: string;
  value?: string;
  /** How a reason puts it, where the label would not do. */
  plainName?: string;
  /** So many documents share it that it is a reason only when nothing else is. */
  commonplace?: boolean;
}

/** What has an effect. */
export type Cause = Omit<Effect, "effect">;

export function termCause(term: string): Cause {
  return { feature: `text: ${term}`, term };
}

/** `features` are those that may say how to put it. A corpus's own have no such entry. */
export function featureCause(name: string, value: string | null, features: readonly Feature[]): Cause {
  const { plainName, commonplace } = features.find((feature) => feature.name === name) ?? {};
  if (value === null) {
    const plain = typeof plainName === "string" ? plainName : undefined;
    return { feature: name, name, plainName: plain, commonplace: commonplace === true };
  }
  const plain = typeof plainName === "string" ? `${plainName}: ${value}` : plainName?.[value];
  return {
    feature: `${name}: ${value}`,
    name,
    value,
    plainName: typeof plain === "string" ? plain : undefined,
    commonplace: commonplace === true || commonplace?.includes(value) === true,
  };
}

/** One effect for each label, or other key. It is put as the last of them is. */
export function summed(
  effects: Iterable<Effect>,
  keyOf: (effect: Effect) => string = ({ feature }) => feature,
): Effect[] {
  const sums = new Map<string, Effect>();
  for (const effect of effects) {
    const earlier = sums.get(keyOf(effect));
    sums.set(keyOf(effect), earlier ? { ...effect, effect: earlier.effect + effect.effect } : effect);
  }
  return [...sums.values()];
}
