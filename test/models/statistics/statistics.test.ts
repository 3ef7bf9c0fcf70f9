import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readRatings } from "../../../connectors/tables/ratings.ts";
import { chanceOfFinding, ratesOf } from "../../../models/evaluation/confusion.ts";
import { balancedSplit } from "../../../models/learners/impact.ts";
import { seededRandom } from "../../../models/solvers/random.ts";
import { cronbach, principalComponents, withoutRater } from "../../../models/statistics/consistency.ts";
import { fitGlm } from "../../../models/statistics/glm.ts";
import { fitGradedResponse } from "../../../models/statistics/graded-response.ts";
import { krippendorff, LEVELS } from "../../../models/statistics/krippendorff.ts";
import { shareInterval } from "../../../models/statistics/summaries.ts";
import { hasShared, shared } from "../../support/workspace.ts";

const expectNear = (actual, expected, tolerance) => {
  const [got, wanted] = [[actual].flat(2), [expected].flat(2)];
  expect(got).toHaveLength(wanted.length);
  for (const [i, value] of wanted.entries())
    expect(Math.abs(got[i] - value), `${got[i]} against ${value}`).toBeLessThan(tolerance);
};

describe("the papers' printed tables", () => {
  const correlations = [
    [1, 0.3731, 0.3825],
    [0.3731, 1, 0.6307],
    [0.3825, 0.6307, 1],
  ];

  it("I.3 gives I.4, I.6 and I.7", () => {
    expectNear(cronbach(correlations), 0.7205, 2e-4);
    expectNear(
      [0, 1, 2].map((rater) => cronbach(withoutRater(correlations, rater))),
      [0.7736, 0.5534, 0.5434],
      2e-4,
    );
    const components = principalComponents(correlations);
    expectNear(
      components.map(({ eigenvalue }) => eigenvalue),
      [1.9358, 0.6951, 0.3692],
      2e-4,
    );
    expectNear(components[0].loadings, [0.4958, 0.6126, 0.6156], 2e-4);
  });

  it("I.8 and Table 1 give their rates, and K its tail", () => {
    expectNear(Object.values(ratesOf({ tn: 91, fp: 35, fn: 30, tp: 61 })), [0.7, 0.67, 0.72, 0.64], 0.005);
    expectNear(
      Object.values(ratesOf({ tn: 878, fp: 116, fn: 13, tp: 42 })).slice(0, 3),
      [0.877, 0.7636, 0.8833],
      1e-4,
    );
    expectNear(chanceOfFinding({ tn: 250, fp: 133, fn: 4, tp: 22 }), 6.026e-7, 1e-10);
  });
});

describe.skipIf(!hasShared)("R's results (needs ../shared)", () => {
  const expected = () => JSON.parse(readFileSync(shared("validation/expected.json"), "utf8"));

  it("for the graded response model", async () => {
    const { ratings } = await readRatings(shared("validation/science.csv"));
    const { graded1dTight, graded2d } = expected().science;
    const [one, two] = [fitGradedResponse(ratings, 1), fitGradedResponse(ratings, 2)];
    expect([one.converged, two.converged, one.parameters, two.parameters]).toEqual([true, true, 16, 19]);
    for (const [fit, { logLik, AIC, BIC }] of [
      [one, graded1dTight],
      [two, graded2d],
    ])
      expectNear([fit.logLikelihood, fit.aic, fit.bic], [logLik, AIC, BIC], 0.01);
    expectNear(
      one.raters.map(({ slopes }) => slopes),
      graded1dTight.slopes,
      0.001,
    );
    expectNear(
      one.raters.map(({ intercepts }) => intercepts),
      graded1dTight.intercepts,
      0.001,
    );
    expectNear(
      one.theta.slice(0, 20).map(({ mean }) => mean),
      graded1dTight.eapFirst20,
      0.001,
    );
    expectNear(
      one.theta.slice(0, 20).map(({ deviation }) => deviation),
      graded1dTight.eapStandardErrorFirst20,
      0.001,
    );
  });

  it("for Krippendorff's α, with gaps", async () => {
    const { ratings } = await readRatings(shared("validation/krippendorff.csv"));
    const items = ratings.map((item) => item.filter((rating) => rating !== null));
    for (const level of LEVELS)
      expectNear(krippendorff(items, level).alpha, expected().krippendorff[level], 1e-6);
  });
});

describe("the GLM", () => {
  const rows = Array.from({ length: 400 }, (_, i) => [
    -((i * 37) % 91),
    1,
    Number(i % 3 === 1),
    Number(i % 3 === 2),
  ]);

  it("gives the estimates, errors and p-values of statsmodels 0.15", () => {
    const fit = fitGlm(
      rows,
      rows.map(([days], i) => (i * 61) % 100 < 55 + days / 3 + 8 * (i % 3)),
    );
    expectNear(
      fit.map(({ estimate, standardError, p }) => [estimate, standardError, p]),
      [
        [0.02404258, 0.00419119, 1e-8],
        [0.56877326, 0.25223332, 0.02413653],
        [0.45592132, 0.25997853, 0.07948392],
        [0.77219922, 0.26173001, 0.00317398],
      ],
      1e-7,
    );
  });

  it("gives nothing for outcomes that are separable or all alike", () => {
    expect(
      fitGlm(
        rows,
        rows.map(([days]) => days > -40),
      ),
    ).toBeUndefined();
    expect(
      fitGlm(
        rows,
        rows.map(() => true),
      ),
    ).toBeUndefined();
  });
});

it("Wilson's interval is not empty at the ends", () => {
  expectNear(Object.values(shareInterval(0, 10)), [0, 0.2775], 1e-4);
});

it("a balanced split takes as many of each class from each year, and no row twice", () => {
  const range = (from, count) => Int32Array.from({ length: count }, (_, i) => from + i);
  const { train, development } = balancedSplit(
    [
      [range(0, 50), range(100, 10)],
      [range(200, 5), range(300, 30)],
    ],
    seededRandom(1),
  );
  const counts = (rows) =>
    [0, 1, 2, 3].map((group) => rows.filter((row) => Math.floor(row / 100) === group).length);
  expect([counts(train), counts(development)]).toEqual([
    [8, 8, 4, 4],
    [2, 2, 1, 1],
  ]);
  expect(new Set([...train, ...development]).size).toBe(30);
});
