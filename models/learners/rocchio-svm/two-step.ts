/** The Rocchio-SVM ensemble of Zubek, Dasgupta and Doyle (2020), appendix A. */
import {
  columnFrequencies,
  type Design,
  rowsWhere,
  type SparseMatrix,
  selectColumns,
} from "../../../transforms/matrix/sparse.ts";
import { unitScale } from "../../../transforms/matrix/tf-idf.ts";
import { SiglegError } from "../../../transforms/values/errors.ts";
import { mergeTwinColumns } from "../../solvers/twins.ts";
import type { Contribution } from "../contribution.ts";
import type { TrainingSet } from "../learner.ts";
import { voteShareBounds } from "./bootstrap.ts";
import { FOLDS } from "./cost-search.ts";
import type { IterationTask, Member } from "./iterated-svm.ts";
import { negativesByCategory, negativesByText } from "./rocchio.ts";
import { type DualSvm, decisionValue, primalOf, type TextDesign } from "./text-svm.ts";

export interface TwoStep {
  method: "rocchio-svm";
  /** The members are in dual form, so they need the text that they learned from. */
  training: SparseMatrix;
  members: DualSvm[];
  /** The bootstrap lower bound of the vote share, for each number of votes. */
  bounds: number[];
  /** The smallest vote share whose bound reaches a half. */
  cutoff: number;
}

interface ReliableNegativeCounts {
  /** Null where there are no such features. */
  text: number | null;
  category: number | null;
  both: number;
}

/** One to validate, and one for each fold. */
export const MIN_TWO_STEP_POSITIVES: number = FOLDS + 1;

/** Tried in turn where the farthest positive leaves too few reliable negatives. */
const FALLBACK_QUANTILES: readonly number[] = [0.99, 0.95, 0.9, 0.75, 0.5];

interface StepOne {
  negatives: Int32Array;
  counts: ReliableNegativeCounts;
  /** The quantile of the positives' distances that gave ω. */
  quantile: number;
}

/** Step one. Each member can then be fitted from the task alone, on any thread. */
export function prepareTwoStep({
  design: { text, categories },
  oneHot,
  positive,
  seed,
  replicate,
}: Pick<TrainingSet, "oneHot" | "positive" | "seed" | "replicate"> & { design: TextDesign }): Omit<
  StepOne,
  "negatives"
> & { task: IterationTask } {
  const merged = mergeTwinColumns(text);
  const stepOne = (quantile: number): StepOne => {
    const byText = text.columns > 0 ? negativesByText(merged, positive, quantile) : undefined;
    const byCategory =
      categories.columns > 0 ? negativesByCategory(categories, oneHot, positive, quantile) : undefined;
    const inCategories = new Set(byCategory ?? byText);
    const negatives = (byText ?? byCategory ?? new Int32Array()).filter((row) => inCategories.has(row));
    const counts = {
      text: byText?.length ?? null,
      category: byCategory?.length ?? null,
      both: negatives.length,
    };
    return { negatives, counts, quantile };
  };
  const published = stepOne(1);
  const isKept = replicate || published.counts.both >= FOLDS;
  const positives = positive.reduce((sum, is) => sum + is, 0);
  const { negatives, counts, quantile } = isKept ? published : withQuantile(stepOne, positives);
  if (counts.both < FOLDS) throw tooFewNegatives(counts, replicate);
  return {
    task: { text: merged, categories, positive, reliableNegatives: negatives, seed },
    counts,
    quantile,
  };
}

/** The highest quantile that gives `enough` negatives, or failing that the one that gives most. */
function withQuantile(stepOne: (quantile: number) => StepOne, enough: number): StepOne {
  const tried: StepOne[] = [];
  for (const quantile of FALLBACK_QUANTILES) {
    const step = stepOne(quantile);
    if (step.counts.both >= enough) return step;
    tried.push(step);
  }
  return tried.reduce((most, step) => (step.counts.both > most.counts.both ? step : most));
}

function tooFewNegatives({ text, category, both }: ReliableNegativeCounts, replicate: boolean): SiglegError {
  const cause = replicate
    ? "They must lie beyond the farthest positive, so one unusual positive can leave none. Leave out --replicate to allow a quantile, check the positives"
    : "Too few unlabelled rows lie beyond even half of the positives. Check the positives";
  return new SiglegError(
    "TOO_LITTLE_DATA",
    `Too few reliable negatives: ${text ?? "not sought"} by text, ${category ?? "not sought"} by category, ${both} by both, and ${FOLDS} are needed. ${cause}, use only text or only categories, or use the ranker.`,
  );
}

export function assembleTwoStep({ text }: TextDesign, members: readonly Member[], seed: number): TwoStep {
  const bounds = voteShareBounds(members.length, seed);
  return {
    method: "rocchio-svm",
    training: text,
    members: members.map(({ rows, coefficients, categories, bias }) => ({
      rows,
      coefficients,
      categories,
      bias,
    })),
    bounds,
    cutoff: bounds.findIndex((bound) => bound >= 0.5) / members.length,
  };
}

export function voteShares({ training, members }: TwoStep, design: Design): Float64Array {
  const { learned, scored } = inColumnsUsed(training, design);
  const votes = new Float64Array(design.text.rows);
  for (const member of members) {
    const svm = primalOf(learned, member);
    for (let row = 0; row < votes.length; row++) if (decisionValue(svm, scored, row) > 0) votes[row]++;
  }
  return votes.map((count) => count / members.length);
}

/** For each row, what each of its columns adds to its decision value, on average over the members. */
export function twoStepContributions(
  { training, members }: TwoStep,
  design: Design,
): (row: number) => Contribution[] {
  const blocks = ["text", "categories"] as const;
  const effects = {
    text: new Float64Array(design.text.values.length),
    categories: new Float64Array(design.categories.values.length),
  };
  const { learned, scored } = inColumnsUsed(training, design);
  for (const member of members) {
    const svm = primalOf(learned, member);
    for (const block of blocks) {
      const { rows, starts, indices, values } = scored[block];
      for (let row = 0; row < rows; row++) {
        const scale = (block === "text" ? unitScale(scored.text, row, svm.idf) : 1) / members.length;
        for (let k = starts[row]; k < starts[row + 1]; k++)
          effects[block][k] += scale * values[k] * svm[block][indices[k]];
      }
    }
  }
  return (row) =>
    blocks.flatMap((block) => {
      const { starts, indices } = design[block];
      return Array.from(indices.subarray(starts[row], starts[row + 1]), (column, i) => ({
        block,
        column,
        effect: effects[block][starts[row] + i],
      }));
    });
}

/** A day's instruments hold few of the bigrams, so only those have their weights rebuilt. */
function inColumnsUsed(
  training: SparseMatrix,
  { text, categories }: TextDesign,
): { learned: SparseMatrix; scored: TextDesign } {
  const frequencies = columnFrequencies(text, rowsWhere(text.rows));
  const used = rowsWhere(text.columns, (column) => frequencies[column] > 0);
  return {
    learned: selectColumns(training, used),
    scored: { text: selectColumns(text, used), categories },
  };
}
