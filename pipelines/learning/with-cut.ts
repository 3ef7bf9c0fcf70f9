/** Moves a model's cut-off to a target recall or a reading budget. */

import { cutoffAt } from "../../models/evaluation/calibration.ts";
import type { Document } from "../../transforms/records/records.ts";
import { parseCut } from "../../transforms/values/cut.ts";
import { DAY_MS } from "../../transforms/values/dates.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import type { Scorer } from "./scorer.ts";

export interface CutOptions {
  /** What is significant: a recall such as `90%`, or a reading budget such as `10/week`. Default: `model`, its own cut-off. */
  cut?: string;
}

const WEEK_MS = 7 * DAY_MS;
const WEEKS_IN_A_YEAR = 365.25 / 7;

export function withCut(scorer: Scorer, { cut: text = "model" }: CutOptions): Scorer {
  const cut = parseCut(text);
  if (!cut) return scorer;
  const { name, calibration, rowsPerWeek } = scorer.card;
  if (!calibration)
    throw new UsageError(`${name} has no held-out scores to cut by, as only a ranker has. Give --cut model.`);
  if ("perWeek" in cut && !rowsPerWeek)
    throw new UsageError(
      `${name} learned from rows with no date or year, so it knows no weeks. Cut by recall.`,
    );
  const cutoff =
    "recall" in cut
      ? cutoffAt(calibration, "recall", cut.recall)
      : cutoffAt(calibration, "flagged", cut.perWeek / (rowsPerWeek ?? 1));
  return { ...scorer, card: { ...scorer.card, cutoff }, cut: text };
}

/** The rate in the later half of the rows, or without dates in their last year. Undefined where neither is known. */
export function rowsPerWeekOf(documents: readonly Document[]): number | undefined {
  const times = Float64Array.from(documents.flatMap(({ date }) => (date ? Date.parse(date) : []))).sort();
  // The very latest may be strays.
  const [from, to] = [0.5, 0.98].map((share) => Math.floor(share * times.length));
  const weeks = (times[to] - times[from]) / WEEK_MS;
  if (2 * times.length > documents.length && weeks > 0)
    return ((to - from) / weeks) * (documents.length / times.length);
  const lastYear = documents.reduce((last, { year }) => Math.max(last, year ?? 0), 0);
  return documents.filter(({ year }) => year === lastYear).length / WEEKS_IN_A_YEAR || undefined;
}
