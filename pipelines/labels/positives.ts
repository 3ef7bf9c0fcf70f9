/** From evidence to positives. Thresholds, firm IDs and time limits all apply here, on reading. */

import { documentById } from "../../connectors/store/documents/documents.ts";
import { currentId } from "../../connectors/store/documents/successions.ts";
import {
  DEFAULT_LABEL_SET,
  evidenceIn,
  type StoredEvidence,
  WEB_SOURCE,
} from "../../connectors/store/labels/labels.ts";
import { getMilestone } from "../../connectors/store/milestones.ts";
import type { Store } from "../../connectors/store/store.ts";
import { DEFAULT_MIN_RATERS, type Positives, positivesIn } from "../../transforms/firms/positives.ts";
import { raterIdentifier } from "../../transforms/firms/raters.ts";
import { type Document, type Evidence, LEGISLATION } from "../../transforms/records/records.ts";
import { counted } from "../../transforms/text/text.ts";
import { addMonths } from "../../transforms/values/dates.ts";
import { parseDay } from "../../transforms/values/period.ts";
import type { Exclusion } from "../learning/population.ts";
import { loadFirms, type RaterOptions } from "./raters.ts";

export interface LabelOptions extends RaterOptions {
  /** The label set. Default: `default`. */
  labels?: string;
  /** How many distinct raters make a positive. Default: 2. */
  minRaters?: number;
  /** Keep to evidence from before this day. */
  labelsBefore?: string;
  /** Keep to evidence from within so many months of an instrument's making. */
  labelsWithinMonths?: number;
  /** Leave out instruments younger than this when the labels were collected. Default: `labelsWithinMonths`, or 3 for harvested labels. */
  minAgeMonths?: number;
}

export interface Labels extends Positives {
  /** Instruments that nobody has had time to cite, which would pass for negatives. */
  exclusions: Exclusion[];
  /** Evidence that was not used, in words. */
  notes: string[];
  /** The evidence that counted, with its raters identified. */
  evidence: Evidence[];
  /** The day on which it was last collected. */
  collected: string | null;
}

export const DEFAULT_MIN_AGE_MONTHS = 3;
/** The milestone that holds the day of the last harvest. */
export const HARVESTED = "harvested";

/** Evidence for a draft counts for the instrument that it became. */
export function loadPositives(
  store: Store,
  collection: string,
  options: LabelOptions,
  onlyRaters?: readonly string[],
): Labels {
  const { labels = DEFAULT_LABEL_SET, minRaters = DEFAULT_MIN_RATERS, labelsWithinMonths } = options;
  const before = options.labelsBefore === undefined ? undefined : parseDay(options.labelsBefore);
  const all = evidenceIn(store, collection, labels).map((row) =>
    collection === LEGISLATION ? { ...row, id: currentId(store, row.id) } : row,
  );

  // Undated evidence is as old as the day that it was first seen, and may be older.
  const dayOf = ({ date, seen }: StoredEvidence): string => date ?? seen;
  const isTimely = (row: StoredEvidence): boolean => {
    const made = labelsWithinMonths === undefined ? undefined : documentById(store, collection, row.id);
    return (
      (!before || dayOf(row) < before) &&
      (!made || dayOf(row) <= addMonths(latestDayOf(made), labelsWithinMonths ?? 0))
    );
  };
  const hasTimeLimit = before !== undefined || labelsWithinMonths !== undefined;
  const timely = all.filter(isTimely);
  const identify = raterIdentifier(
    timely.some(({ rater }) => rater !== null) ? loadFirms(store, options) : [],
  );
  const chosen = onlyRaters?.map(identify);
  const counting = timely.flatMap((row) => {
    const rater = row.rater === null ? null : identify(row.rater);
    const isLeftOut = rater === undefined || (rater !== null && chosen?.includes(rater) === false);
    return isLeftOut ? [] : [{ ...row, rater, date: hasTimeLimit ? dayOf(row) : row.date }];
  });

  const isHarvested = all.some(({ source }) => source === WEB_SOURCE);
  const collected =
    getMilestone<string>(store, HARVESTED) ??
    all
      .map(({ seen }) => seen)
      .sort()
      .at(-1);
  const horizon = [before, collected].flatMap((day) => day ?? []).sort()[0];
  const minAge =
    options.minAgeMonths ??
    labelsWithinMonths ??
    (isHarvested ? DEFAULT_MIN_AGE_MONTHS : before ? 0 : undefined);
  const unused = {
    "outside the time limit, or undated and first seen after it": all.length - timely.length,
    "from firms that are not raters": timely.length - counting.length,
  };
  return {
    ...positivesIn(counting, minRaters),
    evidence: counting,
    collected: collected ?? null,
    exclusions: horizon && minAge !== undefined ? [tooYoung(horizon, minAge)] : [],
    notes: Object.entries(unused).flatMap(([why, rows]) =>
      rows > 0 ? `Not used: ${counted(rows, "row")} of evidence ${why}.` : [],
    ),
  };
}

export function tooYoung(horizon: string, months: number): Exclusion {
  const latest = addMonths(horizon, -months);
  return {
    reason: `made after ${latest}, too young to have been cited`,
    applies: (document) => document.year !== null && latestDayOf(document) > latest,
  };
}

function latestDayOf({ date, year }: Document): string {
  return date ?? `${year ?? 9000}-12-31`;
}
