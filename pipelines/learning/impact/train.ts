/** Fits the whole grid, and keeps the cell that does best on development data. */

import { sha256 } from "../../../connectors/files/checksums.ts";
import type { StoredDocument } from "../../../connectors/store/documents/documents.ts";
import {
  byDevelopment,
  type FittedCell,
  fitCell,
  IMPACT_COST,
  IMPACT_CUTOFF,
  type ImpactCell,
  type ImpactTask,
  judge,
  THRESHOLDS,
  UNCOUNTED,
} from "../../../models/learners/impact.ts";
import {
  encodeImpact,
  fitImpactEncoder,
  type ImpactDesign,
  impactMatrix,
} from "../../../transforms/features/impact-features.ts";
import { pack } from "../../../transforms/matrix/packed-json.ts";
import type { FeatureSet } from "../../../transforms/matrix/sparse.ts";
import { rowsWhere, type SparseMatrix } from "../../../transforms/matrix/sparse.ts";
import { LEGISLATION } from "../../../transforms/records/records.ts";
import { counted } from "../../../transforms/text/text.ts";
import { groupedBy } from "../../../transforms/values/collections.ts";
import { SiglegError } from "../../../transforms/values/errors.ts";
import { runnerFor } from "../runner.ts";
import type { TrainOptions } from "../settings.ts";
import type { ScoredRows, Training, TrainingJob } from "../trainer.ts";
import { loadImpactData } from "./data.ts";
import { idsWithImpact, type StoredImpact, scoreMatrix } from "./model.ts";
import { impactStudy } from "./study.ts";

const FEATURE_SETS: readonly FeatureSet[] = ["categories", "text", "both"];
/** Fewer rows than this are fitted sooner than workers could start. */
const ROWS_WORTH_THREADS = 1000;

export async function trainImpact({
  store,
  collection,
  settings,
  options,
}: TrainingJob): Promise<Training<StoredImpact>> {
  const { counts, date, period, view, coverage, train, test, leftOut } = loadImpactData(
    store,
    collection,
    settings,
    options.view,
  );
  const { encoder, design } = fitImpactEncoder(train, date);
  const hasText = design.text.columns > 0;
  const featureSets = (options.features ? [options.features] : FEATURE_SETS).filter(
    (features: FeatureSet) => hasText || features === "categories",
  );
  if (featureSets.length === 0)
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      collection === LEGISLATION
        ? 'No training row has an Impact section. Add memoranda with "sigleg ingest" or "sigleg refresh --memoranda".'
        : "No training row has text.",
    );
  const hitsOf = (documents: readonly StoredDocument[]): ImpactTask["hits"] =>
    Object.fromEntries(
      [...counts].map(([variant, byId]) => [
        variant,
        new Int32Array(documents.map(({ id }) => byId.get(id) ?? UNCOUNTED)),
      ]),
    );
  const task: ImpactTask = {
    matrices: matricesOf(design),
    years: Int32Array.from(train, ({ year }) => year ?? 0),
    hits: hitsOf(train),
    seed: settings.seed,
  };
  const cells = featureSets.flatMap((features) =>
    [...counts.keys()].flatMap((variant) =>
      THRESHOLDS.map((threshold) => ({ features, variant, threshold })),
    ),
  );
  const fitted = await fitGrid(task, cells, options);
  const [best] = fitted.toSorted(byDevelopment);
  if (!best)
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      "No year has three rows on each side of any threshold of hits. Count the hits of more.",
    );

  if (best.unfit) {
    const reasons = [...groupedBy(fitted, ({ unfit }) => unfit)].map(
      ([reason, { length }]) => `${length}: ${reason}`,
    );
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      `No cell of the grid tells the classes apart (${reasons.join("; ")}). It needs about 50 rows on each side of a threshold, in the same years. Count the hits of more.`,
    );
  }

  const testMatrices = matricesOf(encodeImpact(encoder, test));
  const testHits = hitsOf(test);
  const grid = fitted.map((cell) => {
    const hits = testHits[cell.variant];
    const rows = rowsWhere(hits.length, (row) => hits[row] !== UNCOUNTED);
    const positive = Uint8Array.from(hits, (count) => Number(count > cell.threshold));

    return {
      ...cell,
      test: rows.length > 0 ? judge(testMatrices[cell.features], cell.weights, rows, positive) : undefined,
    };
  });
  const { features, variant, threshold } = best;
  const model: StoredImpact = {
    encoder,
    cell: { features, variant, threshold },
    weights: new Float32Array(best.weights),
  };
  const hits = counts.get(variant) ?? new Map<string, number>();
  const positives = idsWithImpact(hits, threshold);
  const all = [...train, ...test];
  const scored = (documents: readonly StoredDocument[], matrix: SparseMatrix): ScoredRows => {
    const scores = scoreMatrix(model, matrix);
    const rows = rowsWhere(documents.length, (row) => hits.has(documents[row].id));
    return {
      documents: Array.from(rows, (row) => documents[row]),
      scores: Float64Array.from(rows, (row) => scores[row]),
      positive: Uint8Array.from(rows, (row) => Number(positives.has(documents[row].id))),
    };
  };
  const passedOver = fitted.filter(({ unfit }) => unfit).length;
  const lacking = train.filter(({ facts, features }) => !features && !facts.impact).length;
  return {
    stored: model,
    settings: { features },
    period,
    view,
    trainingData: `sha256:${sha256(pack({ rows: task.matrices.both, hits: task.hits }))}`,
    coverage,
    columns: {
      text: features === "categories" ? 0 : design.text.columns,
      categories: features === "text" ? 0 : design.categories.columns,
    },
    cutoff: IMPACT_CUTOFF,
    leftOut: leftOut(positives),
    train: scored(train, task.matrices[features]),
    test: settings.test ? scored(test, testMatrices[features]) : undefined,
    fit: { converged: fitted.every(({ converged }) => converged), costs: { [IMPACT_COST]: 1 } },
    notes: [
      ...(passedOver > 0
        ? [`Passed over, for the reasons that the grid gives: ${counted(passedOver, "cell")}.`]
        : []),
      ...(lacking > 0
        ? [`No Impact section is held for ${counted(lacking, "training row")}, whose text is empty.`]
        : []),
      ...(fitted.length < cells.length
        ? [
            `Left out of the grid for want of instruments on one side of the threshold: ${counted(cells.length - fitted.length, "cell")}.`,
          ]
        : []),
    ],
    card: {
      labelledBy: `over ${threshold} hits for the ${variant} query`,
      impact: {
        ...model.cell,
        study: impactStudy(
          grid,
          encoder,
          [...counts.keys()].map((name) => ({
            variant: name,
            years: all.map(({ year }) => year ?? 0),
            hits: new Int32Array([...task.hits[name], ...testHits[name]]),
          })),
        ),
      },
    },
  };
}

function matricesOf(design: ImpactDesign): ImpactTask["matrices"] {
  const [categories, text, both] = FEATURE_SETS.map((features) => impactMatrix(design, features));
  return { categories, text, both };
}

async function fitGrid(
  task: ImpactTask,
  cells: readonly ImpactCell[],
  options: TrainOptions,
): Promise<FittedCell[]> {
  const runner = runnerFor(task.years.length < ROWS_WORTH_THREADS ? { ...options, threads: 1 } : options);
  const fitted = await runner.inParallel({
    label: "Fitting the grid",
    module: new URL("../../../models/learners/impact.ts", import.meta.url),
    run: fitCell,
    shared: task,
    inputs: cells,
  });
  return fitted.filter((cell) => cell !== undefined);
}
