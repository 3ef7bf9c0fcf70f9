/** What every feature has in common, the user's own included. */
import type { Facts } from "../records/facts.ts";
import type { Document, View } from "../records/records.ts";
import type { ActTopics } from "./act-topics.ts";
import type { ClusterRule } from "./departments.ts";

/** A string is one-hot, a list is multi-label, a boolean is binary and a number is cut into ranges. */
export type FeatureValue = string | string[] | boolean | number;

export type FeatureValues = Record<string, FeatureValue>;

export interface Feature {
  name: string;
  /** The shallowest view that can give it. */
  view: View;
  /** The fact that it is read from, if a source may not give that. */
  fact?: keyof Facts;
  /** How a reason puts it: one phrase for a binary feature, or one for each value. */
  plainName?: string | Readonly<Record<string, string>>;
  /** So many instruments share it, or these values of it, that it is a reason only when nothing else is. */
  commonplace?: true | readonly string[];
  /** Undefined where it is unknown, which is not the same as false. */
  of(document: Document, context: FeatureContext): FeatureValue | undefined;
}

export interface ReferenceTables {
  clusters: ClusterRule[];
  actTopics: ActTopics;
}

/** What the features need beyond one instrument. It is fitted on a training period and kept in the model. */
export interface FeatureContext extends ReferenceTables {
  medianWords: number | null;
}
