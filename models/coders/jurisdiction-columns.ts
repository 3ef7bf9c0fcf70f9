/**
 * Gives each feature a column that all jurisdictions share, and one for each jurisdiction, so that one can depart
 * from the shared weights (Daumé, 2007). Where only one jurisdiction's training rows have a feature, its two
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

const OWN_WEIGHT = 0.5;
const FOLDED_WEIGHT = Math.sqrt(1 + OWN_WEIGHT * OWN_WEIGHT);
const PATTERN_WEIGHT = 0.3;
const NONE = -1;
const SEVERAL = -2;

export class JurisdictionColumns {
  readonly #design: CodingDesign;
  /** The patterns, and a constant for the bias. As features they are numbered after the terms. */
  readonly #others: SparseMatrix;
  /** For each feature, the one jurisdiction that has it, or `NONE` or `SEVERAL`. */
  readonly #holders: Int32Array;
  /** By jurisdiction and then feature, its own column; 0 where it has none. */
  readonly #ownColumns: Int32Array[] = [];
  #count: number;

  /** Terms whose `idf` is 0 are left out. */
  constructor(design: CodingDesign, train: Int32Array, idf: Float64Array) {
    const { terms, patterns, jurisdictions } = design;
    this.#design = design;
    this.#others = sideBySide([
      { ...patterns, values: patterns.values.map((value) => value * PATTERN_WEIGHT) },
      denseColumn(new Float32Array(terms.rows).fill(1)),
    ]);
    this.#count = terms.columns + this.#others.columns;
    const holders = new Int32Array(this.#count).fill(NONE);
    this.#holders = holders;
    for (const [{ starts, indices }, offset] of this.#parts()) {
      for (const row of train) {
        const own = jurisdictions[row];
        for (let k = starts[row]; k < starts[row + 1]; k++) {
          const feature = offset + indices[k];
          if (holders[feature] !== own && (feature >= terms.columns || idf[feature] > 0))
            holders[feature] = holders[feature] === NONE ? own : SEVERAL;
        }
      }
    }
    for (const [{ starts, indices }, offset] of this.#parts()) {
      for (const row of train) {
        this.#ownColumns[jurisdictions[row]] ??= new Int32Array(holders.length);
        const own = this.#ownColumns[jurisdictions[row]];
        for (let k = starts[row]; k < starts[row + 1]; k++)
          if (holders[offset + indices[k]] === SEVERAL) own[offset + indices[k]] ||= this.#count++;
      }
    }
  }

  /**
   * A function from the terms' weights to a matrix in which only the given rows are filled. Its entries are laid
   * out once, and each call writes over the values of the last.
   */
  matrixOf(given: Int32Array): (termWeights: Float64Array) => SparseMatrix {
    const { terms, jurisdictions } = this.#design;
    const isGiven = new Uint8Array(terms.rows);
    let entries = 0;
    for (const row of given) isGiven[row] = 1;
    const rows = rowsWhere(terms.rows, (row) => isGiven[row] === 1);
    for (const [{ starts }] of this.#parts())
      for (const row of rows) entries += 2 * (starts[row + 1] - starts[row]);
    const matrix = allocate(terms.rows, this.#count, entries);
    const { starts, indices, values } = matrix;
    const features = new Int32Array(entries);
    const holders = this.#holders;
    const parts = this.#parts();
    let next = 0;
    for (let row = 0; row < terms.rows; starts[++row] = next) {
      if (!isGiven[row]) continue;
      const jurisdiction = jurisdictions[row];
      const own = this.#ownColumns.at(jurisdiction);
      for (const [part, offset] of parts) {
        for (let k = part.starts[row]; k < part.starts[row + 1]; k++) {
          const feature = offset + part.indices[k];
          const holder = holders[feature];
          if (holder === NONE) continue;
          const weight = holder === SEVERAL ? 1 : holder === jurisdiction ? FOLDED_WEIGHT : 1 / FOLDED_WEIGHT;
          features[next] = indices[next] = feature;
          values[next++] = weight * part.values[k];
          if (!own?.[feature]) continue;
          features[next] = feature;
          indices[next] = own[feature];
          values[next++] = OWN_WEIGHT * part.values[k];
        }
      }
    }
    const unweighted = values.slice(0, next);
    return (termWeights) => {
      for (const row of rows) {
        const scale = unitScale(terms, row, termWeights);
        for (let k = starts[row], end = starts[row + 1]; k < end && features[k] < terms.columns; k++)
          values[k] = unweighted[k] * termWeights[features[k]] * scale;
      }
      return matrix;
    };
  }

  /** Each with the number of its first feature. */
  #parts(): [SparseMatrix, number][] {
    const { terms } = this.#design;
    return [
      [terms, 0],
      [this.#others, terms.columns],
    ];
  }
}
