import { DEFAULT_LABEL_SET, evidenceIn } from "../connectors/store/labels.ts";
import type { Store } from "../connectors/store/store.ts";
import { currentId } from "../connectors/store/successions.ts";
import { DEFAULT_MIN_RATERS, type Positives, positivesIn } from "../transforms/positives.ts";
import { LEGISLATION } from "../transforms/records.ts";

export interface LabelOptions {
  /** The label set. Default: `default`. */
  labels?: string;
  /** How many distinct raters make a positive. Default: 2. */
  minRaters?: number;
}

/** Evidence for a draft counts for the instrument that it became. */
export function loadPositives(
  store: Store,
  collection: string,
  { labels = DEFAULT_LABEL_SET, minRaters = DEFAULT_MIN_RATERS }: LabelOptions,
): Positives {
  const evidence = evidenceIn(store, collection, labels);
  return positivesIn(
    collection === LEGISLATION ? evidence.map((row) => ({ ...row, id: currentId(store, row.id) })) : evidence,
    minRaters,
  );
}
