/** Learners that give each row a confidence in each label of a dimension. */
import {
  allocate,
  columnFrequencies,
  denseColumn,
  dotRow,
  type SparseMatrix,
  sideBySide,
} from "../../transforms/matrix/sparse.ts";
import { damped, tfIdf } from "../../transforms/matrix/tf-idf.ts";
import { type Entries, fitTree, leafOf, sortedEntries, type TreeNode } from "../solvers/cart.ts";
import { fitLogistic, sigmoid } from "../solvers/logistic.ts";
import { seededRandom } from "../solvers/random.ts";

export const CODERS = ["linear", "cart", "keywords", "most-frequent"] as const;
export type CoderName = (typeof CODERS)[number];

export interface CodingDesign {
  /** Counts of lemmas. */
  words: SparseMatrix;
  /** Counts of lemmas and bigrams. */
  terms: SparseMatrix;
  /** Which of the user's patterns each row matches. */
  patterns: SparseMatrix;
  /** Numbered from 0. */
  jurisdictions: Int32Array;
}

export interface Target {
  /** Each row has exactly one label. */
  isExclusive: boolean;
  /** By label, 1 for the rows that have it. */
  truth: Uint8Array[];
  /** By label, 1 for the rows that hold one of its keywords. */
  keywords: Uint8Array[];
  /** 1 for the rows that were coded in this dimension. */
  isCoded: Uint8Array;
}

/** By label, and then in the order of `rows`. */
export type Coder = (target: Target, rows: Int32Array) => Float64Array[];

const COST = 10;
const JURISDICTION_WEIGHT = 0.5;
const PATTERN_WEIGHT = 0.3;

/** Imaginary texts with each term, which keep rare ones from seeming decisive. */
const SMOOTHING = 10;
const MIN_TEXTS = 2;
const TOLERANCE = 0.02;
const MAX_EPOCHS = 200;

export function prepareCoder(name: CoderName, design: CodingDesign, train: Int32Array): Coder {
  if (name === "linear") return linearCoder(design, train);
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

/** Logistic regression for each label, with its two classes weighted to be even. */
function linearCoder({ terms, patterns, jurisdictions }: CodingDesign, train: Int32Array): Coder {
  const counts = damped(terms);
  const idf = Float64Array.from(columnFrequencies(terms, train), (texts) =>
    texts < MIN_TEXTS ? 0 : 1 + Math.log(train.length / texts),
  );
  const others = [
    { ...patterns, values: patterns.values.map((value) => value * PATTERN_WEIGHT) },
    denseColumn(new Float32Array(terms.rows).fill(1)),
  ];
  return ({ truth, isCoded }, rows) => {
    const coded = train.filter((row) => isCoded[row]);
    return truth.map((positive) => {
      const [positives, negatives] = [1, 0].map((is) => coded.filter((row) => positive[row] === is));
      if (positives.length === 0 || negatives.length === 0)
        return new Float64Array(rows.length).fill(Math.sign(positives.length));
      const shared = sideBySide([tfIdf(counts, emphasised(idf, terms, positives, negatives)), ...others]);
      const matrix = sideBySide([shared, ownCopies(shared, jurisdictions)]);
      const [positiveCost, negativeCost] = [positives, negatives].map(
        ({ length }) => (COST * coded.length) / (2 * length),
      );
      const { weights } = fitLogistic(
        { matrix, positive, rows: coded, positiveCost, negativeCost },
        { tolerance: TOLERANCE, maxEpochs: MAX_EPOCHS, random: seededRandom("coder") },
      );
      return Float64Array.from(rows, (row) => sigmoid(dotRow(matrix, row, weights)));
    });
  };
}

/** Gives more weight to terms whose rate differs between the classes (after Wang and Manning, 2012). */
function emphasised(
  idf: Float64Array,
  terms: SparseMatrix,
  positives: Int32Array,
  negatives: Int32Array,
): Float64Array {
  const [ofPositives, ofNegatives] = [positives, negatives].map((rows) => columnFrequencies(terms, rows));
  const share = positives.length / (positives.length + negatives.length);
  return idf.map((weight, column) => {
    const odds = (ofPositives[column] + SMOOTHING * share) / (ofNegatives[column] + SMOOTHING * (1 - share));
    return weight && weight * (1 + Math.abs(Math.log((odds * (1 - share)) / share)));
  });
}

/** Each row again, in columns that only its jurisdiction has, so that it can depart from the shared weights (Daumé, 2007). */
function ownCopies(
  { rows, columns, starts, indices, values }: SparseMatrix,
  jurisdictions: Int32Array,
): SparseMatrix {
  const copies = allocate(
    rows,
    columns * (1 + jurisdictions.reduce((a, b) => Math.max(a, b))),
    indices.length,
  );
  for (let row = 0; row < rows; row++) {
    for (let k = starts[row]; k < starts[row + 1]; k++) {
      copies.indices[k] = indices[k] + columns * jurisdictions[row];
      copies.values[k] = JURISDICTION_WEIGHT * values[k];
    }
  }
  return { ...copies, starts };
}
