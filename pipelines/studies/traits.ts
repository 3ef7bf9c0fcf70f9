/** What the studies compare instruments by. Each is undefined where the store does not know it. */
import { featureReader, NO_CONTEXT } from "../../transforms/features/features.ts";
import type { Document, Features } from "../../transforms/records/records.ts";

export interface Trait {
  name: string;
  label: string;
  of(document: Document): number | undefined;
}

const read = featureReader(NO_CONTEXT);

export const TRAITS: readonly Trait[] = [
  { name: "length", label: "Mean words", of: ({ facts }) => facts.words },
  { name: "amendment", label: "Share that amend", of: (document) => flag(document, "amendment", true) },
  { name: "extent", label: "Share that apply UK-wide", of: (document) => flag(document, "location", "uk") },
];

function flag(document: Document, feature: string, value: Features[string]): number | undefined {
  const given = read(document, "listing")[feature];
  return given === undefined ? undefined : Number(given === value);
}
