/**
 * Samejima's graded response model, by marginal maximum likelihood over θ ~ N(0, I):
 *
 *     P(a rater's grade is above k) = sigmoid(slopes · θ + intercept k)
 */
import { distinct, groupedBy } from "../../transforms/values/collections.ts";
import { sigmoid } from "../solvers/logistic.ts";
import { covarianceFrom, type LogLikelihood, maximise, observedInformation } from "./likelihood.ts";
import { sum } from "./summaries.ts";

/** Items by raters, with null for a gap. */
export type Ratings = readonly (readonly (number | null)[])[];

export interface RaterCurve {
  slopes: number[];
  intercepts: number[];
}

export interface GradedResponse {
  logLikelihood: number;
  parameters: number;
  aic: number;
  bic: number;
  converged: boolean;
  /** The grades that each rater used, lowest first. */
  grades: number[][];
  raters: RaterCurve[];
  /** In one dimension only, since more can be rotated at will. */
  standardErrors?: RaterCurve[];
  /** For each item, the posterior mean and deviation of the first dimension. */
  theta: { mean: number; deviation: number }[];
}

const POINTS_BY_DIMENSIONS = { 1: 61, 2: 31 } as const;
const WIDEST_THETA = 6;

export function fitGradedResponse(ratings: Ratings, dimensions: 1 | 2): GradedResponse {
  const columns = ratings[0].map((_, rater) => ratings.flatMap((item) => item[rater] ?? []));
  const grades = columns.map((given) => distinct(given).sort((a, b) => a - b));
  const coded = ratings.map((item) =>
    item.map((rating, rater) => grades[rater].indexOf(rating ?? Number.NaN)),
  );
  const patterns = [...groupedBy(coded, String).values()];
  const { nodes, weights } = quadrature(dimensions);
  // The last rater has no second slope, which fixes the rotation.
  const start = columns.map(
    (given, rater): RaterCurve => ({
      slopes: dimensions === 1 || rater === columns.length - 1 ? [1] : [1, 0.5 / (rater + 1)],
      intercepts: grades[rater].slice(0, -1).map((grade) => {
        const above = given.filter((rating) => rating > grade).length;
        return Math.log(above / (given.length - above));
      }),
    }),
  );
  const curvesOf = (parameters: readonly number[]): RaterCurve[] => {
    const rest = [...parameters];
    return start.map(({ slopes, intercepts }) => ({
      slopes: rest.splice(0, slopes.length),
      intercepts: rest.splice(0, intercepts.length),
    }));
  };
  /** By rater, grade and node: the chance of that grade or a higher one. */
  const chancesOf = (curves: readonly RaterCurve[]): number[][][] =>
    curves.map(({ slopes, intercepts }) => {
      const lifts = nodes.map((node) => sum(slopes.map((slope, d) => slope * node[d])));
      return [Number.POSITIVE_INFINITY, ...intercepts, Number.NEGATIVE_INFINITY].map((intercept) =>
        lifts.map((lift) => sigmoid(lift + intercept)),
      );
    });
  const jointOf = (pattern: readonly number[], atLeast: number[][][]): number[] => {
    const joint = [...weights];
    for (const [rater, grade] of pattern.entries()) {
      if (grade < 0) continue;
      const [from, above] = atLeast[rater].slice(grade);
      for (let node = 0; node < joint.length; node++) joint[node] *= from[node] - above[node];
    }
    return joint;
  };

  const logLikelihood: LogLikelihood = (parameters) => {
    const curves = curvesOf(parameters);
    if (curves.some(({ intercepts }) => intercepts.some((each, k) => each <= intercepts[k + 1])))
      return { value: Number.NaN, gradient: [] };
    const atLeast = chancesOf(curves);
    const expected = grades.map((used) => used.map(() => new Float64Array(nodes.length)));
    let value = 0;
    for (const alike of patterns) {
      const joint = jointOf(alike[0], atLeast);
      const marginal = sum(joint);
      value += alike.length * Math.log(marginal);
      for (const [rater, grade] of alike[0].entries()) {
        const counts = expected[rater][grade] ?? [];
        for (let node = 0; node < counts.length; node++)
          counts[node] += (alike.length * joint[node]) / marginal;
      }
    }
    const gradients = curves.map((curve, rater) => gradientOf(curve, atLeast[rater], expected[rater], nodes));
    return { value, gradient: flattened(gradients) };
  };

  const best = maximise(logLikelihood, flattened(start));
  const raters = curvesOf(best.parameters);
  const atLeast = chancesOf(raters);
  const variances =
    dimensions === 1
      ? covarianceFrom(observedInformation(logLikelihood, best.parameters))?.diag()
      : undefined;
  const parameters = best.parameters.length;
  return {
    logLikelihood: best.logLikelihood,
    parameters,
    aic: 2 * parameters - 2 * best.logLikelihood,
    bic: Math.log(ratings.length) * parameters - 2 * best.logLikelihood,
    converged: best.converged,
    grades,
    raters,
    standardErrors: variances && curvesOf(variances.map(Math.sqrt)),
    theta: coded.map((pattern) => {
      const joint = jointOf(pattern, atLeast);
      const moment = (power: number): number =>
        sum(joint.map((weight, node) => weight * nodes[node][0] ** power)) / sum(joint);
      return { mean: moment(1), deviation: Math.sqrt(moment(2) - moment(1) ** 2) };
    }),
  };
}

/** `expected` holds, by grade and node, how many items the posterior puts there. */
function gradientOf(
  curve: RaterCurve,
  atLeast: readonly number[][],
  expected: readonly Float64Array[],
  nodes: readonly number[][],
): RaterCurve {
  const pull = (grade: number, node: number): number =>
    expected[grade][node] && expected[grade][node] / (atLeast[grade][node] - atLeast[grade + 1][node]);
  const byNode = curve.intercepts.map((_, k) =>
    atLeast[k + 1].map((chance, node) => chance * (1 - chance) * (pull(k + 1, node) - pull(k, node))),
  );
  return {
    slopes: curve.slopes.map((_, d) =>
      sum(byNode.map((row) => sum(row.map((each, node) => each * nodes[node][d])))),
    ),
    intercepts: byNode.map(sum),
  };
}

function flattened(curves: readonly RaterCurve[]): number[] {
  return curves.flatMap(({ slopes, intercepts }) => [...slopes, ...intercepts]);
}

function quadrature(dimensions: 1 | 2): { nodes: number[][]; weights: number[] } {
  const points = POINTS_BY_DIMENSIONS[dimensions];
  const line = Array.from({ length: points }, (_, i) => WIDEST_THETA * ((2 * i) / (points - 1) - 1));
  const nodes = line.flatMap((first) =>
    dimensions === 1 ? [[first]] : line.map((second) => [first, second]),
  );
  const densities = nodes.map((node) => Math.exp(-sum(node.map((theta) => theta * theta)) / 2));
  const total = sum(densities);
  return { nodes, weights: densities.map((density) => density / total) };
}
