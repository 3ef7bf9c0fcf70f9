import { describe, expect, it } from "vitest";
import { ratesOf } from "../../../models/evaluation/confusion.ts";
import { balancedSplit } from "../../../models/learners/impact.ts";
import { seededRandom } from "../../../models/solvers/random.ts";
import { aucInterval } from "../../../models/statistics/auc-interval.ts";
import {
  averageCorrelation,
  correlationWithTotal,
  cronbach,
  principalComponents,
  withoutRater,
} from "../../../models/statistics/consistency.ts";
import { fitGlm } from "../../../models/statistics/glm.ts";
import { fitGradedResponse } from "../../../models/statistics/graded-response.ts";
import { chanceOfFinding } from "../../../models/statistics/hypergeometric.ts";
import { krippendorff, LEVELS } from "../../../models/statistics/krippendorff.ts";
import { bootstrapMean, shareInterval } from "../../../models/statistics/summaries.ts";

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
    expectNear(averageCorrelation(correlations), 0.4621, 1e-4);
    expectNear(
      [0, 1, 2].map((rater) => correlationWithTotal(correlations, rater)),
      [0.7307, 0.834, 0.8379],
      1e-4,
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
    // Finding none or more is certain, however large the period.
    expectNear(chanceOfFinding({ tn: 20_000, fp: 3000, fn: 900, tp: 0 }), 1, 1e-6);
  });
});

describe("the results of R 4.5.3", () => {
  it("for the graded response model, from mirt 1.46.1", () => {
    // How often each pattern of answers to four questions occurs in the 1992 Eurobarometer, as in mirt's `Science`.
    const patterns =
      `1111:2 1321:1 1423:1 1431:1 2111:1 2124:1 2211:1 2222:4 2223:2 2231:1 2232:1 2233:1 2243:1 2313:1
    2322:2 2323:1 2332:3 2333:3 2334:2 2341:1 2343:2 2421:1 2443:2 2444:1 3111:1 3113:2 3122:2 3123:4
    3132:5 3133:5 3134:3 3143:1 3144:1 3212:1 3214:1 3221:1 3222:10 3223:7 3231:1 3232:16 3233:22 3234:5
    3241:1 3242:1 3243:3 3244:2 3313:2 3321:1 3322:13 3323:10 3324:2 3331:5 3332:23 3333:52 3334:8
    3342:7 3343:13 3344:12 3413:1 3423:1 3432:2 3433:4 3434:4 3441:1 3442:1 3443:6 3444:3 4114:1 4122:1
    4124:2 4134:1 4221:1 4223:3 4233:8 4234:2 4242:1 4244:1 4323:1 4332:2 4333:21 4334:3 4342:2 4343:5
    4344:8 4432:1 4433:2 4434:3 4442:2 4443:6 4444:12`
        .split(/\s+/)
        .map((entry) => entry.split(":"))
        .flatMap(([pattern, count]) => Array(Number(count)).fill(pattern));
    const ratings = patterns.map((pattern) => [...pattern].map(Number));
    const [one, two] = [fitGradedResponse(ratings, 1), fitGradedResponse(ratings, 2)];
    expect([one.converged, two.converged, one.parameters, two.parameters]).toEqual([true, true, 16, 19]);
    expectNear([one.logLikelihood, one.aic, one.bic], [-1608.8694, 3249.7388, 3313.279], 0.01);
    expectNear([two.logLikelihood, two.aic, two.bic], [-1601.9691, 3241.9381, 3317.3921], 0.01);
    expectNear(
      one.raters.map(({ slopes }) => slopes),
      [1.0406, 1.2258, 2.3006, 1.0938],
      0.001,
    );
    expectNear(
      one.raters.map(({ intercepts }) => intercepts),
      [
        [4.8627, 2.6392, -1.4655],
        [2.924, 0.9011, -2.2664],
        [5.2452, 2.2186, -1.9675],
        [3.3469, 0.9914, -1.6875],
      ],
      0.001,
    );
    const thetas = {
      "4432": [0.4007, 0.5974],
      "3333": [0.0518, 0.5546],
      "3223": [-0.8918, 0.5417],
      "3441": [0.7673, 0.638],
      "4433": [0.6681, 0.5758],
    };
    for (const [pattern, expected] of Object.entries(thetas)) {
      const { mean, deviation } = one.theta[patterns.indexOf(pattern)];
      expectNear([mean, deviation], expected, 0.001);
    }
  });

  it("for Krippendorff's α with gaps, from irr 0.84.1", () => {
    // The twelve units of the example in Krippendorff (2011), Computing Krippendorff's Alpha-Reliability.
    const items = "111 2232 3333 3333 2222 1234 4444 1121 2222 555 11 3"
      .split(" ")
      .map((item) => [...item].map(Number));
    const expected = { nominal: 0.7434211, ordinal: 0.8153875, interval: 0.8491071, ratio: 0.7974028 };
    for (const level of LEVELS) expectNear(krippendorff(items, level).alpha, expected[level], 1e-6);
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

it("an AUC's interval is about as wide as Hanley and McNeil's, and ties count as half", () => {
  // Scores are even over 0–1 and 0.5–1.5, so the AUC is 7/8. Their standard error for 200 of each is 0.018.
  const rows = Array.from({ length: 400 }, (_, i) => ({
    score: i / 400 + (i % 2) / 2,
    positive: i % 2 === 1,
  }));
  expectNear(Object.values(aucInterval(rows, seededRandom(1))), [0.84, 0.91], 0.012);
  expect(
    aucInterval(
      rows.map((row) => ({ ...row, score: 1 })),
      seededRandom(1),
    ),
  ).toEqual({ low: 0.5, high: 0.5 });
});

it("a mean's interval does not jump where the normal one takes over from the bootstrap", () => {
  const [resampled, normal] = [2000, 2001].map((length) =>
    bootstrapMean(
      Array.from({ length }, (_, i) => (i % 10) ** 2),
      seededRandom(1),
    ),
  );
  expectNear([normal.low, normal.high], [resampled.low, resampled.high], 0.15);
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
