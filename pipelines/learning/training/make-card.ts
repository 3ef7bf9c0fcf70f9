/** The one place that builds a model's card. */
import { sha256 } from "../../../connectors/files/checksums.ts";
import { calibrate } from "../../../models/evaluation/calibration.ts";
import { evaluate } from "../../../models/evaluation/metrics.ts";
import type { Document } from "../../../transforms/records/records.ts";
import { VERSIONS } from "../../../transforms/records/versions.ts";
import { groupedBy } from "../../../transforms/values/collections.ts";
import { DAY_MS } from "../../../transforms/values/dates.ts";
import { formatPeriod } from "../../../transforms/values/period.ts";
import type { ModelCard } from "../model-card.ts";
import type { ScoredRows, Training, TrainingJob } from "../trainer.ts";

const WEEK_MS = 7 * DAY_MS;
const WEEKS_IN_A_YEAR = 365.25 / 7;

export function makeCard(
  { collection, settings, options }: TrainingJob,
  training: Training,
  body: string,
): ModelCard {
  const { period, view, trainingData, coverage, columns, cutoff, leftOut, train, test, fit, notes } =
    training;
  const heldOut = training.heldOut && {
    scores: training.heldOut.scores,
    positive: Uint8Array.from(training.heldOut.rows, (row) => train.positive[row]),
  };
  const checksum = sha256(body);
  return {
    name: options.name ?? `${settings.method}-${checksum.slice(0, 8)}`,
    collection,
    settings: { ...settings, ...training.settings, train: period && formatPeriod(period) },
    view,
    trainingData,
    checksum: `sha256:${checksum}`,
    versions: VERSIONS,
    coverage,
    columns,
    cutoff,
    calibration:
      heldOut && calibrate(heldOut.scores, heldOut.positive, settings.seed, training.isFullyLabelled),
    rowsPerWeek: rowsPerWeekOf(train.documents),
    leftOut,
    positivesByYear: [...countsByYear("train", train), ...(test ? countsByYear("test", test) : [])],
    metrics: {
      train: evaluate(train.scores, train.positive, cutoff),
      heldOut: heldOut && evaluate(heldOut.scores, heldOut.positive, cutoff),
      test: test && evaluate(test.scores, test.positive, cutoff),
    },
    fit,
    notes: [...notes, ...(fit.converged ? [] : ["The solver stopped before it converged."])],
    ...training.card,
  };
}

function countsByYear(
  period: "train" | "test",
  { documents, positive }: ScoredRows,
): ModelCard["positivesByYear"] {
  return [...groupedBy(documents.keys(), (row) => documents[row].year)].map(([year, rows]) => ({
    year,
    period,
    rows: rows.length,
    positives: rows.filter((row) => positive[row]).length,
  }));
}

/** The rate in the later half of the rows, or without dates in their last year. Undefined where neither is known. */
function rowsPerWeekOf(documents: readonly Document[]): number | undefined {
  const times = Float64Array.from(documents.flatMap(({ date }) => (date ? Date.parse(date) : []))).sort();
  // The very latest may be strays.
  const [from, to] = [0.5, 0.98].map((share) => Math.floor(share * times.length));
  const weeks = (times[to] - times[from]) / WEEK_MS;
  if (2 * times.length > documents.length && weeks > 0)
    return ((to - from) / weeks) * (documents.length / times.length);
  const lastYear = documents.reduce((last, { year }) => Math.max(last, year ?? 0), 0);
  return documents.filter(({ year }) => year === lastYear).length / WEEKS_IN_A_YEAR || undefined;
}
