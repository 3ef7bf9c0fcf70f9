/**
 * Gives each feature a column that all jurisdictions share, and one for each jurisdiction, so that one can depart
 * from the shared weights (Daumé, 2007). Where only one of the jurisdictions learned from has a feature, its two
 * columns would be proportional; one longer column then gives the same fit in less time.
 */
import {
  allocate,
  denseColumn,
  rowsWhere,
  type SparseMatrix,
  sideBySide,
} from "../../transforms/matrix/sparse.ts";
import { unitScale } from "../../transforms/matrix/tf-idf.ts";
import type { CodingDesign } from "./design.ts";

/** Weights the terms of the given rows. Each call writes over the same matrix. */
export type Weighting = (termWeights: Float64Array, rows: Int32Array) => SparseMatrix;

const OWN_WEIGHT = 0.5;
const FOLDED_WEIGHT = Math.sqrt(1 + OWN_WEIGHT * OWN_WEIGHT);
const PATTERN_WEIGHT = 0.3;
const NONE = -1;
const SEVERAL = -2;

/** The layout owes nothing to labels, and one trial after another asks for the same. */
const latest = new WeakMap<CodingDesign, { key: string; weighting: Weighting }>();

export function weightingFor(design: CodingDesign, train: Int32Array): Weighting {
  const learnedFrom = new Set(train.map((row) => design.jurisdictions[row]));
  const key = [...learnedFrom].sort().join();
  const known = latest.get(design);
  if (known?.key === key) return known.weighting;
  const weighting = weightingOf(design, learnedFrom);
  latest.set(design, { key, weighting });
  return weighting;
}

function weightingOf(design: CodingDesign, learnedFrom: ReadonlySet<number>): Weighting {
  const { terms } = design;
  const { matrix, features } = layOut(design, learnedFrom);
  const { starts, values } = matrix;
  const unweighted = values.slice();
  return (termWeights, rows) => {
    for (let i = 0; i < rows.length; i++) {
      const scale = unitScale(terms, rows[i], termWeights);
      // The patterns and the bias come last in a row, and keep their values.
      for (let k = starts[rows[i]]; k < starts[rows[i] + 1] && features[k] < termWeights.length; k++)
        values[k] = unweighted[k] * termWeights[features[k]] * scale;
    }
    return matrix;
  };
}

/** `features` has the feature of each entry. */
function layOut(
  { terms, patterns, jurisdictions }: CodingDesign,
  learnedFrom: ReadonlySet<number>,
): { matrix: SparseMatrix; features: Int32Array } {
  const plain = sideBySide([
    terms,
    { ...patterns, values: patterns.values.map((value) => value * PATTERN_WEIGHT) },
    denseColumn(new Float32Array(terms.rows).fill(1)),
  ]);
  const holders = holdersOf(
    plain,
    jurisdictions,
    rowsWhere(plain.rows, (row) => learnedFrom.has(jurisdictions[row])),
  );
  const ownColumns = new Map(
    [...learnedFrom].map((jurisdiction) => [jurisdiction, new Int32Array(plain.columns)]),
  );
  const matrix = allocate(plain.rows, plain.columns, 2 * plain.indices.length);
  const { starts, indices, values } = matrix;
  const features = new Int32Array(indices.length);
  let next = 0;
  for (let row = 0; row < plain.rows; row++) {
    const own = ownColumns.get(jurisdictions[row]);
    for (let k = plain.starts[row]; k < plain.starts[row + 1]; k++) {
      const feature = plain.indices[k];
      const holder = holders[feature];
      if (holder === NONE) continue;
      const weight = holder === SEVERAL ? 1 : own ? FOLDED_WEIGHT : 1 / FOLDED_WEIGHT;
      features[next] = feature;
      indices[next] = feature;
      values[next++] = weight * plain.values[k];
      if (holder !== SEVERAL || !own) continue;
      own[feature] ||= matrix.columns++;
      features[next] = feature;
      indices[next] = own[feature];
      values[next++] = OWN_WEIGHT * plain.values[k];
    }
    starts[row + 1] = next;
  }
  return { matrix, features };
}

/** For each feature, the one jurisdiction that has it in the rows, or `NONE` or `SEVERAL`. */
function holdersOf(
  { columns, starts, indices }: SparseMatrix,
  jurisdictions: Int32Array,
  rows: Int32Array,
): Int32Array {
  const holders = new Int32Array(columns).fill(NONE);
  for (const row of rows) {
    for (let k = starts[row]; k < starts[row + 1]; k++) {
      const holder = holders[indices[k]];
      if (holder !== jurisdictions[row]) holders[indices[k]] = holder === NONE ? jurisdictions[row] : SEVERAL;
    }
  }
  return holders;
}
