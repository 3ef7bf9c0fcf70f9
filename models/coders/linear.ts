/** Logistic regression for each label, with its two classes weighted to be even. */
import { columnFrequencies, dotRow } from "../../transforms/matrix/sparse.ts";
import { fitLogistic, sigmoid } from "../solvers/logistic.ts";
import { seededRandom } from "../solvers/random.ts";
import type { Coder, CodingDesign, Need } from "./design.ts";
import { weightingFor } from "./jurisdiction-columns.ts";

const COST = 10;
/** Imaginary texts with each term, which keep rare ones from seeming decisive. */
const SMOOTHING = 10;
const MIN_TEXTS = 2;
/** Any looser, and F1 in a jurisdiction that was not learned from moves by 0.03 or more. */
const TOLERANCES: Readonly<Record<Need, number>> = { choices: 0.15, confidences: 0.05 };
const MAX_EPOCHS = 200;

export function linearCoder(design: CodingDesign, train: Int32Array, need: Need): Coder {
  const { terms } = design;
  const frequencies = columnFrequencies(terms, train);
  const idf = new Float64Array(terms.columns);
  for (let column = 0; column < idf.length; column++)
    if (frequencies[column] >= MIN_TEXTS) idf[column] = 1 + Math.log(train.length / frequencies[column]);
  const weighted = weightingFor(design, train);

  return ({ truth, isCoded }, rows) => {
    const coded = train.filter((row) => isCoded[row]);
    const ofCoded = coded.length === train.length ? frequencies : columnFrequencies(terms, coded);
    return truth.map((positive) => {
      const positives = coded.filter((row) => positive[row]);
      const negatives = coded.length - positives.length;
      if (positives.length === 0 || negatives === 0)
        return new Float64Array(rows.length).fill(Math.sign(positives.length));
      const termWeights = emphasised(
        idf,
        columnFrequencies(terms, positives),
        ofCoded,
        positives.length / coded.length,
      );
      const [positiveCost, negativeCost] = [positives.length, negatives].map(
        (count) => (COST * coded.length) / (2 * count),
      );
      const { weights } = fitLogistic(
        { matrix: weighted(termWeights, coded), positive, rows: coded, positiveCost, negativeCost },
        { tolerance: TOLERANCES[need], maxEpochs: MAX_EPOCHS, random: seededRandom("coder") },
      );
      const matrix = weighted(termWeights, rows);
      return Float64Array.from(rows, (row) => sigmoid(dotRow(matrix, row, weights)));
    });
  };
}

/** Gives more weight to terms whose rate differs between the classes (after Wang and Manning, 2012). */
function emphasised(
  idf: Float64Array,
  ofPositives: Int32Array,
  ofAll: Int32Array,
  share: number,
): Float64Array {
  const weights = new Float64Array(idf.length);
  for (let column = 0; column < idf.length; column++) {
    if (idf[column] === 0) continue;
    const positives = ofPositives[column];
    const odds = (positives + SMOOTHING * share) / (ofAll[column] - positives + SMOOTHING * (1 - share));
    weights[column] = idf[column] * (1 + Math.abs(Math.log((odds * (1 - share)) / share)));
  }
  return weights;
}
