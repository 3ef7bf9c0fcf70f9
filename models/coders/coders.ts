/** Learners that give each row a confidence in each label of a dimension. */
import { columnFrequencies, type SparseMatrix, sideBySide } from "../../transforms/matrix/sparse.ts";
import { tfIdf } from "../../transforms/matrix/tf-idf.ts";
import { type Entries, fitTree, leafOf, sortedEntries, type TreeNode } from "../solvers/cart.ts";
import type { Coder, CodingDesign, Need, Target } from "./design.ts";
import { linearCoder } from "./linear.ts";

export const CODERS = ["linear", "cart", "keywords", "most-frequent"] as const;
export type CoderName = (typeof CODERS)[number];

export function prepareCoder(
  name: CoderName,
  design: CodingDesign,
  train: Int32Array,
  need: Need = "confidences",
): Coder {
  if (name === "linear") return linearCoder(design, train, need);
  if (name === "cart") return treeCoder(design, train);
  return ({ isExclusive, truth, keywords, isCoded }, rows) => {
    const coded = train.filter((row) => isCoded[row]);
    return truth.map((has, label) => {
      const share = coded.filter((row) => has[row]).length / coded.length;
      const isFound = (row: number): boolean => name === "keywords" && keywords[label][row] === 1;
      // Among exclusive labels that are all found, the commonest wins.
      return Float64Array.from(rows, (row) =>
        isExclusive ? (Number(isFound(row)) + share) / 2 : isFound(row) ? 1 : share,
      );
    });
  };
}

/** The labels chosen for one row. */
export function chosenLabels(
  confidences: readonly Float64Array[],
  place: number,
  isExclusive: boolean,
): number[] {
  const own = confidences.map((ofLabel) => ofLabel[place]);
  return isExclusive
    ? [own.indexOf(Math.max(...own))]
    : own.flatMap((confidence, label) => (confidence > 0.5 ? label : []));
}

/** The slides' weights, tf · log(N / df), at unit length. */
export function treeMatrix({ words, patterns }: CodingDesign, train: Int32Array): SparseMatrix {
  const idf = Float64Array.from(columnFrequencies(words, train), (texts) =>
    texts > 0 ? Math.log(train.length / texts) : 0,
  );
  return sideBySide([tfIdf(words, idf), patterns]);
}

/** One tree for exclusive labels, and otherwise one for each label, whose class 1 is "has it". */
export function treesOf({ isExclusive, truth }: Target, entries: Entries, rows: Int32Array): TreeNode[] {
  if (!isExclusive) return truth.map((has) => fitTree(entries, rows, Int32Array.from(has), 2));
  const classes = Int32Array.from(truth[0], (_, row) => truth.findIndex((has) => has[row]));
  return [fitTree(entries, rows, classes, truth.length)];
}

function treeCoder(design: CodingDesign, train: Int32Array): Coder {
  const matrix = treeMatrix(design, train);
  const ofAll = sortedEntries(matrix, train);
  return (target, rows) => {
    const coded = train.filter((row) => target.isCoded[row]);
    const trees = treesOf(
      target,
      coded.length === train.length ? ofAll : sortedEntries(matrix, coded),
      coded,
    );
    const leaves = trees.map((tree) => Array.from(rows, (row) => leafOf(tree, matrix, row).counts));
    return target.truth.map((_, label) =>
      Float64Array.from(
        leaves[target.isExclusive ? 0 : label],
        (counts) => counts[target.isExclusive ? label : 1] / counts.reduce((a, b) => a + b),
      ),
    );
  };
}
