/** What the studies compare documents by. Each is undefined where the store does not know it. */
import { documentBatches } from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import { featureReader, NO_CONTEXT } from "../../transforms/features/features.ts";
import { fileNameOf } from "../../transforms/outputs/study.ts";
import { type Document, type Features, LEGISLATION } from "../../transforms/records/records.ts";
import { distinct } from "../../transforms/values/collections.ts";

export interface Trait {
  name: string;
  label: string;
  of(document: Document): number | undefined;
}

const OWN_TRAITS_SHOWN = 8;
const TEXTS_IN_BATCH = 500;

/** The appendix's three for instruments. A corpus has its length, and its features that are numbers or yes-or-no. */
export function traitsOf(store: Store, collection: string, documents: readonly Document[]): Trait[] {
  if (collection === LEGISLATION) {
    const read = featureReader(NO_CONTEXT);
    const flag = (document: Document, feature: string, value: Features[string]): number | undefined => {
      const given = read(document, "listing")[feature];
      return given === undefined ? undefined : Number(given === value);
    };
    return [
      { name: "length", label: "Mean words", of: ({ facts }) => facts.words },
      { name: "amendment", label: "Share that amend", of: (document) => flag(document, "amendment", true) },
      {
        name: "extent",
        label: "Share that apply UK-wide",
        of: (document) => flag(document, "location", "uk"),
      },
    ];
  }
  const names = documents.flatMap(({ features = {} }) =>
    Object.keys(features).filter((name) => isQuantity(features[name])),
  );
  const words = new Map<string, number | undefined>();
  for (const batch of documentBatches(store, collection, undefined, TEXTS_IN_BATCH))
    for (const { id, facts } of batch) words.set(id, facts.summary?.match(/\S+/g)?.length);
  return [
    { name: "length", label: "Mean words", of: ({ id }) => words.get(id) },
    ...distinct(names)
      .slice(0, OWN_TRAITS_SHOWN)
      .map(
        (name): Trait => ({
          name: `feature-${fileNameOf(name)}`,
          label: `Mean of ${name}`,
          of: ({ features }) => (isQuantity(features?.[name]) ? Number(features?.[name]) : undefined),
        }),
      ),
  ];
}

function isQuantity(value: unknown): boolean {
  return typeof value === "number" || typeof value === "boolean";
}
