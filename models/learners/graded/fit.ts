/** Fits the graded model, and on the way scores some rows with a fit that has not seen them. */
import { rowsWhere } from "../../../transforms/matrix/sparse.ts";
import { type Random, seededRandom } from "../../solvers/random.ts";
import { fitRidge, type Ridge } from "../../solvers/ridge.ts";
import type { HeldOut } from "../learner.ts";
import { type AreaProblem, type AreaSvm, trainSvm, untrainedSvm } from "./area-svm.ts";
import { pruned } from "./areas.ts";
import {
  AREA_BLOCKS,
  areaReader,
  type Graded,
  type GradedBlock,
  type GradedRows,
  gradeReader,
  type ReadRows,
  type Regression,
  worthOf,
} from "./graded.ts";

export interface GradedTraining {
  /** In time order. */
  rows: GradedRows;
  grades: Float64Array;
  /** For each row, the number of its area, or -1. */
  areas: Int32Array;
  areaCount: number;
  seed: number;
  /** Awaited before each fit. */
  step(done: number): Promise<void>;
}

export interface GradedFit {
  model: Graded;
  converged: boolean;
  /** Of the training rows. */
  scores: Float64Array;
  heldOut: HeldOut;
}

type Scales = Partial<Record<GradedBlock, number>>;

/** One fit's results, with the solvers' state, from which a fit on more rows can carry on. */
interface Stage {
  model: Graded;
  read: ReadRows;
  converged: boolean;
  svm: AreaSvm;
  ridges: Ridge[];
}

// These were chosen on rolling splits of the starter's grades up to 2018.
const AREA_SCALES: Scales = { text: 1, title: 0.6, categories: 0.3 };
const TITLE_SCALES: Scales = { title: 1, pairs: 0.6, form: 0.15, area: 0.2, categories: 0.3 };
const TEXT_SCALES: Scales = { ...TITLE_SCALES, text: 1, title: 0.4, opening: 0.3, pairs: 0.5, byRole: 0.6 };
const PENALTY = 2;
/** A fit that only scores held-out rows can stop sooner. */
const TOLERANCES = { heldOut: { svm: 0.02, ridge: 0.15 }, final: { svm: 0.004, ridge: 0.05 } } as const;

const FOLDS = 5;
/** From here up the latest fifth is enough to hold out, and it is more like what comes next than the rest is. */
const MANY_ROWS = 2500;
const LARGEST_INT16 = 32767;

export async function fitGraded(training: GradedTraining): Promise<GradedFit> {
  const count = training.grades.length;
  const random = seededRandom(training.seed, "graded");
  const folds =
    count >= MANY_ROWS
      ? [(row: number): boolean => row >= count - count / FOLDS]
      : Array.from({ length: FOLDS }, (_, fold) => (row: number) => row % FOLDS === fold);

  const heldOutScores = new Float64Array(count);
  let stage: Stage | undefined;
  for (const [fold, isHeldOut] of folds.entries()) {
    await training.step(fold);
    const seen = rowsWhere(count, (row) => !isHeldOut(row));
    stage = fitOn(training, seen, random);
    const { score } = gradeReader(stage.model);
    for (const row of rowsWhere(count, isHeldOut)) heldOutScores[row] = score(stage.read, row);
  }

  await training.step(folds.length);
  const { model, read, converged } = fitOn(training, rowsWhere(count), random, stage);
  const { score } = gradeReader(model);
  const heldOut = rowsWhere(count, (row) => folds.some((isHeldOut) => isHeldOut(row)));
  return {
    model,
    converged,
    scores: training.grades.map((_, row) => score(read, row)),
    heldOut: {
      rows: heldOut,
      scores: Float64Array.from(heldOut, (row) => heldOutScores[row]),
    },
  };
}

/** The final fit is the one that has a `start`. */
function fitOn(training: GradedTraining, seen: Int32Array, random: Random, start?: Stage): Stage {
  const { rows, grades, areas, areaCount } = training;
  const tolerances = start ? TOLERANCES.final : TOLERANCES.heldOut;
  const areaProblem: AreaProblem = {
    blocks: AREA_BLOCKS.map((block) => ({ matrix: rows.blocks[block], scale: AREA_SCALES[block] ?? 0 })),
    areas,
    areaCount,
    tolerance: tolerances.svm,
  };
  const svm = start?.svm ?? untrainedSvm(areaProblem);
  const withArea = seen.filter((row) => areas[row] >= 0);
  const svmConverged = trainSvm(svm, areaProblem, withArea, random);
  const areaWeights = svm.weights.map((weights, b) => pruned(weights, areaProblem.blocks[b].matrix.columns));
  const read = areaReader({ areaCount, areaWeights })(rows);

  const targets = grades.map(worthOf);
  const ridges = [TEXT_SCALES, TITLE_SCALES].map((scales, place) => {
    const blocks = Object.entries(scales).map(([block, scale]) => ({
      matrix: read.blocks[block as GradedBlock],
      scale,
    }));
    const problem = { blocks, targets, rows: seen, penalty: PENALTY, tolerance: tolerances.ridge };
    return fitRidge(problem, random, start?.ridges[place].duals);
  });
  return {
    model: {
      areaCount,
      areaWeights,
      ofText: rounded(ridges[0], TEXT_SCALES),
      ofTitle: rounded(ridges[1], TITLE_SCALES),
    },
    read,
    converged: svmConverged && ridges.every(({ converged }) => converged),
    svm,
    ridges,
  };
}

/** Two bytes a weight. */
function rounded({ intercept, weights }: Ridge, scales: Scales): Regression {
  let largest = Number.MIN_VALUE * LARGEST_INT16;
  for (const block of weights)
    for (let i = 0; i < block.length; i++) largest = Math.max(largest, Math.abs(block[i]));
  const step = largest / LARGEST_INT16;
  const inSteps = weights.map((block) => new Int16Array(block.map((weight) => Math.round(weight / step))));
  return {
    intercept,
    step,
    weights: Object.fromEntries(Object.keys(scales).map((block, b) => [block, inSteps[b]])),
  };
}
