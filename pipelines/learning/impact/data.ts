/** Loads the instruments whose hits were counted, or says what is missing. */

import { documentsIn, type StoredDocument } from "../../../connectors/store/documents/documents.ts";
import { latestHitCounts } from "../../../connectors/store/labels/hit-counts.ts";
import type { Store } from "../../../connectors/store/store.ts";
import type { View } from "../../../transforms/records/records.ts";
import { SiglegError } from "../../../transforms/values/errors.ts";
import { isWithin } from "../../../transforms/values/period.ts";
import { PAPER_VARIANTS } from "../../../transforms/web/search-queries.ts";
import {
  coverageOf,
  deepestView,
  type Exclusion,
  type LeftOut,
  lackingView,
  outsidePopulation,
  sift,
} from "../population.ts";
import type { TrainSettings } from "../settings.ts";
import { emptyPeriod, periodsOf, spanBefore, type TrainingData } from "../training-data.ts";

export interface ImpactData extends Pick<TrainingData, "period" | "view" | "coverage" | "train" | "test"> {
  /** By variant and id. */
  counts: Map<string, Map<string, number>>;
  /** The last day of counting. */
  date: string;
  /** Which instruments are positives is known only once a cell is chosen. */
  leftOut(positives: ReadonlySet<string>): LeftOut[];
}

export function loadImpactData(
  store: Store,
  collection: string,
  settings: TrainSettings,
  givenView?: View,
): ImpactData {
  const { counts, date } = latestHitCounts(store, PAPER_VARIANTS, collection);
  if (!date)
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      'There are no hit counts. Collect them with "sigleg harvest --search", or add a table with "sigleg hits import FILE".',
    );
  const variants = [...counts.values()];
  const isCounted = (id: string): boolean => variants.some((byId) => byId.has(id));
  const periods = periodsOf(settings);
  const candidates = documentsIn(store, collection, periods.train ?? undefined);
  const period =
    periods.train ??
    spanBefore(
      candidates.flatMap(({ id, year }) => (isCounted(id) ? (year ?? []) : [])),
      periods.test,
    );
  const inPeriod = candidates.filter((document) => !period || isWithin(period, document));
  const outside: Exclusion[] = [
    ...outsidePopulation(store, collection, settings.types),
    { reason: "its hits were not counted", applies: ({ id }) => !isCounted(id) },
  ];
  const population = sift(inPeriod, outside, new Set(), "train").kept;
  const view = givenView ?? deepestView(population);
  const testCandidates =
    periods.train && periods.test ? documentsIn(store, collection, periods.test) : candidates;
  const inTest = testCandidates.filter((document) => periods.test && isWithin(periods.test, document));
  const sifted = (
    name: "train" | "test",
    positives: ReadonlySet<string>,
  ): ReturnType<typeof sift<StoredDocument>> =>
    sift(name === "train" ? inPeriod : inTest, [...outside, lackingView(view)], positives, name);
  const [train, test] = (["train", "test"] as const).map((name) => {
    const { kept, leftOut } = sifted(name, new Set());
    if (kept.length === 0 && (name === "train" || periods.test))
      throw new SiglegError(
        "TOO_LITTLE_DATA",
        emptyPeriod(store, collection, name === "train" ? period : periods.test, leftOut),
      );
    return kept;
  });

  return {
    counts,
    date,
    period,
    view,
    coverage: coverageOf(population, view),
    train,
    test,
    leftOut: (positives) => [...sifted("train", positives).leftOut, ...sifted("test", positives).leftOut],
  };
}
