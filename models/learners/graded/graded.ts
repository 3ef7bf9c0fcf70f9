/**
 * The graded model. An SVM gives a document's area, and a ridge regression on its terms and that area gives
 * its worth. A second regression reads the title alone, for documents that have no text yet.
 */
import { dotRow, type SparseMatrix } from "../../../transforms/matrix/sparse.ts";
import { type AreaWeights, areaBlock, areaMargins, weightMatrix } from "./areas.ts";

/** The blocks that documents are encoded as. The model adds `area`. */
type GivenBlock = "text" | "title" | "opening" | "pairs" | "byRole" | "form" | "categories";
export type GradedBlock = GivenBlock | "area";

export interface GradedRows {
  blocks: Record<GivenBlock, SparseMatrix>;
  /** For each row, a number below `roleCount`. */
  roles: Uint8Array;
  roleCount: number;
  /** 0 where a row is a bare title. */
  hasText: Uint8Array;
}

export interface Regression {
  intercept: number;
  /** What 1 in `weights` stands for. */
  step: number;
  weights: Partial<Record<GradedBlock, Int16Array>>;
}

export interface Graded {
  areaCount: number;
  /** For each of `AREA_BLOCKS`. */
  areaWeights: AreaWeights[];
  ofText: Regression;
  ofTitle: Regression;
}

/** Rows with their areas worked out. */
export interface ReadRows extends Pick<GradedRows, "hasText"> {
  blocks: Record<GradedBlock, SparseMatrix>;
  margins: Float64Array[];
}

export interface GradedContribution {
  block: GradedBlock;
  column: number;
  /** In log-odds. */
  effect: number;
}

export const AREA_BLOCKS: readonly GivenBlock[] = ["text", "title", "categories"];

/** With these, a score is roughly the chance of a grade of 2 or more. */
const LOG_ODDS_PER_WORTH = 1.6;
const WORTH_AT_EVEN_ODDS = 2;

/** What the regressions learn. Each step up the grades means many more readers than the step before. */
export function worthOf(grade: number): number {
  return grade * Math.sqrt(grade);
}

export function areaReader({
  areaCount,
  areaWeights,
}: Pick<Graded, "areaCount" | "areaWeights">): (rows: GradedRows) => ReadRows {
  const matrices = areaWeights.map((weights) => weightMatrix(weights, areaCount));
  return ({ blocks, roles, roleCount, hasText }) => {
    const margins = areaMargins(
      AREA_BLOCKS.map((block) => blocks[block]),
      matrices,
    );
    return { blocks: { ...blocks, area: areaBlock(margins, roles, roleCount) }, margins, hasText };
  };
}

export interface GradeReader {
  /** From 0 to 1. */
  score(rows: ReadRows, row: number): number;
  contributions(rows: ReadRows, row: number): GradedContribution[];
}

export function gradeReader({ ofText, ofTitle }: Pick<Graded, "ofText" | "ofTitle">): GradeReader {
  const byHasText = [ofTitle, ofText].map(({ intercept, step, weights }) => ({
    base: LOG_ODDS_PER_WORTH * (intercept - WORTH_AT_EVEN_ODDS),
    unit: LOG_ODDS_PER_WORTH * step,
    parts: Object.entries(weights).map(([block, steps]) => ({
      block: block as GradedBlock,
      steps: new Float64Array(steps),
    })),
  }));
  return {
    score({ blocks, hasText }: ReadRows, row: number): number {
      const { base, unit, parts } = byHasText[hasText[row]];
      let sum = 0;
      for (const { block, steps } of parts) sum += dotRow(blocks[block], row, steps);
      return 1 / (1 + Math.exp(-base - unit * sum));
    },
    contributions({ blocks, hasText }: ReadRows, row: number): GradedContribution[] {
      const { unit, parts } = byHasText[hasText[row]];
      return parts.flatMap(({ block, steps }) => {
        const { starts, indices, values } = blocks[block];
        return Array.from(indices.subarray(starts[row], starts[row + 1]), (column, k) => ({
          block,
          column,
          effect: unit * steps[column] * values[starts[row] + k],
        }));
      });
    },
  };
}
