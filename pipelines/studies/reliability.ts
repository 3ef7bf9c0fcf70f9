/** Appendices I.3 and I.4: how far raters agree, and three ways to make one score of theirs. */
import type { RatingTable } from "../../connectors/tables/ratings.ts";
import {
  averageCorrelation,
  correlationWithTotal,
  cronbach,
  principalComponents,
  withoutRater,
} from "../../models/statistics/consistency.ts";
import { fitGradedResponse, type GradedResponse } from "../../models/statistics/graded-response.ts";
import { krippendorff, LEVELS } from "../../models/statistics/krippendorff.ts";
import { correlation, covariance, mean, sum, Z_95 } from "../../models/statistics/summaries.ts";
import { type Study, tableOf } from "../../transforms/outputs/study.ts";
import { distinct } from "../../transforms/values/collections.ts";

/** By item; NaN where the method gives none. */
export type Aggregates = Partial<Record<"theta" | "meanZ" | "pca", number[]>>;

type Part = Partial<Study> & { aggregates?: Aggregates };

const MIN_ITEMS = 3;
const MAX_GRADES = 11;
const MIN_GRADED_RATERS = 3;
const MAX_GRADED_RATERS = 20;
const ITEMS_PER_PARAMETER = 2;

export function reliability(table: RatingTable): { parts: Partial<Study>[]; aggregates: Aggregates } {
  const varying = withoutConstantRaters(table);
  const constant = table.raters.filter((rater) => !varying.raters.includes(rater));
  const parts: Part[] = [
    distributions(table),
    agreement(table),
    constant.length > 0
      ? leftOut(`${constant.join(", ")} from correlations and models`, "their ratings never vary")
      : {},
    meanStandardScores(varying),
    consistency(varying),
    gradedResponse(varying),
  ];
  return { parts, aggregates: Object.assign({}, ...parts.map(({ aggregates }) => aggregates)) };
}

function leftOut(what: string, why: string): Part {
  return { notes: [`Left out: ${what}, as ${why}.`] };
}

function givenBy({ ratings }: RatingTable, rater: number): number[] {
  return ratings.flatMap((item) => item[rater] ?? []);
}

function gradesIn({ ratings }: RatingTable): number[] {
  return distinct(ratings.flat().filter((rating) => rating !== null)).sort((a, b) => a - b);
}

function withoutConstantRaters(table: RatingTable): RatingTable {
  const varies = table.raters.map((_, rater) => distinct(givenBy(table, rater)).length > 1);
  const kept = <T>(row: readonly T[]): T[] => row.filter((_, rater) => varies[rater]);
  return { ...table, raters: kept(table.raters), ratings: table.ratings.map(kept) };
}

function standardiser(values: readonly number[]): (value: number) => number {
  const [centre, deviation] = [mean(values), Math.sqrt(covariance(values, values))];
  return (value) => (value - centre) / deviation;
}

function distributions(table: RatingTable): Part {
  const grades = gradesIn(table);
  const rows = table.raters.map((rater, place) => {
    const given = givenBy(table, place);
    const counts =
      grades.length > MAX_GRADES
        ? []
        : grades.map((grade) => [`rated ${grade}`, given.filter((each) => each === grade).length]);
    return { rater, items: given.length, mean: mean(given), ...Object.fromEntries(counts) };
  });
  return { tables: [tableOf("distributions", "How each rater used the scale", rows)] };
}

function agreement(table: RatingTable): Part {
  const items = table.ratings
    .map((item) => item.filter((rating) => rating !== null))
    .filter(({ length }) => length > 1);
  const grades = distinct(items.flat());
  if (items.length < MIN_ITEMS || grades.length < 2)
    return leftOut("Krippendorff's α", `it needs varied ratings of ${MIN_ITEMS} items with two raters each`);
  const rows = LEVELS.filter((level) => level !== "ratio" || grades.every((grade) => grade >= 0)).map(
    (level) => {
      const { alpha, standardError } = krippendorff(items, level);
      return {
        level,
        alpha,
        standardError,
        low: alpha - Z_95 * standardError,
        high: Math.min(1, alpha + Z_95 * standardError),
      };
    },
  );
  return { tables: [tableOf("krippendorff", "Krippendorff's α, with jackknife errors", rows)] };
}

function meanStandardScores(table: RatingTable): Part {
  const scales = table.raters.map((_, rater) => standardiser(givenBy(table, rater)));
  const meanZ = table.ratings.map((item) =>
    mean(item.flatMap((rating, rater) => (rating === null ? [] : scales[rater](rating)))),
  );
  return scales.length > 0 ? { aggregates: { meanZ } } : {};
}

function consistency(table: RatingTable): Part {
  const { raters, ratings } = table;
  const complete = ratings.filter((item) => !item.includes(null));
  const columns = raters.map((_, rater) => givenBy({ ...table, ratings: complete }, rater));
  if (
    raters.length < 2 ||
    complete.length < MIN_ITEMS ||
    columns.some((column) => distinct(column).length < 2)
  )
    return leftOut(
      "correlations, Cronbach's α and PCA",
      `they need varied ratings of ${MIN_ITEMS} items by every rater`,
    );
  const [covariances, correlations] = [covariance, correlation].map((between) =>
    columns.map((a) => columns.map((b) => between(a, b))),
  );
  const byRater = (values: readonly number[]): Record<string, number> =>
    Object.fromEntries(raters.map((rater, i) => [rater, values[i]]));
  const components = principalComponents(correlations);
  const scales = columns.map(standardiser);
  const pca = ratings.map((item) =>
    sum(item.map((rating, rater) => components[0].loadings[rater] * scales[rater](rating ?? Number.NaN))),
  );
  const alphas = [
    {
      scale: "All raters",
      raw: cronbach(covariances),
      standardised: cronbach(correlations),
      averageCorrelation: averageCorrelation(correlations),
      raterWithTotal: null,
    },
    ...(raters.length > 2 ? raters : []).map((rater, i) => ({
      scale: `Without ${rater}`,
      raw: cronbach(withoutRater(covariances, i)),
      standardised: cronbach(withoutRater(correlations, i)),
      averageCorrelation: averageCorrelation(withoutRater(correlations, i)),
      raterWithTotal: correlationWithTotal(correlations, i),
    })),
  ];
  return {
    aggregates: { pca },
    notes:
      complete.length < ratings.length
        ? [`Correlations, Cronbach's α and PCA use the ${complete.length} items without gaps.`]
        : [],
    tables: [
      tableOf(
        "correlations",
        "Correlations",
        correlations.map((row, i) => ({ with: raters[i], ...byRater(row) })),
      ),
      tableOf("cronbach", "Cronbach's α", alphas),
      tableOf(
        "components",
        "Principal components",
        components.map(({ eigenvalue, loadings }, i) => ({
          component: i + 1,
          eigenvalue,
          proportion: eigenvalue / raters.length,
          ...byRater(loadings),
        })),
      ),
    ],
  };
}

function gradedResponse(table: RatingTable): Part {
  const { raters, ratings } = table;
  const what = "the graded response model";
  if (raters.length < MIN_GRADED_RATERS || raters.length > MAX_GRADED_RATERS)
    return leftOut(what, `it needs ${MIN_GRADED_RATERS} to ${MAX_GRADED_RATERS} raters`);
  if (gradesIn(table).length > MAX_GRADES) return leftOut(what, `the scale has over ${MAX_GRADES} grades`);
  const parameters = sum(raters.map((_, rater) => distinct(givenBy(table, rater)).length));
  if (ratings.length < ITEMS_PER_PARAMETER * parameters)
    return leftOut(what, `${ratings.length} items are too few for its ${parameters} parameters`);
  const one = fitGradedResponse(ratings, 1);
  if (!one.converged)
    return leftOut(what, "it has no finite best fit, which happens when raters agree almost perfectly");
  const two = fitGradedResponse(ratings, 2);
  const fitOf = (
    { logLikelihood, parameters, aic, bic }: GradedResponse,
    i: number,
  ): Record<string, number> => ({
    dimensions: i + 1,
    logLikelihood,
    parameters,
    aic,
    bic,
  });
  const terms = one.raters.flatMap(({ slopes, intercepts }, i) => {
    const errors = one.standardErrors?.[i];
    return [
      { rater: raters[i], term: "Slope", estimate: slopes[0], standardError: errors?.slopes[0] },
      ...intercepts.map((estimate, k) => ({
        rater: raters[i],
        term: `Intercept, ${one.grades[i][k + 1]} or more`,
        estimate,
        standardError: errors?.intercepts[k],
      })),
    ];
  });
  return {
    aggregates: { theta: one.theta.map((theta) => theta.mean) },
    notes: two.converged ? [] : ["Two dimensions did not converge, so their likelihood is a lower bound."],
    tables: [
      tableOf("graded-fit", "Graded response model: fit", [one, two].map(fitOf)),
      tableOf("graded-terms", "Graded response model in one dimension", terms),
    ],
  };
}
