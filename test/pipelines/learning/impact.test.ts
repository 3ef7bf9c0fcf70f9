import { readdirSync } from "node:fs";
import { analyseImpact, build, explain, importHits, ingest, score, train } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { fitImpactEncoder, impactColumnNames } from "../../../transforms/features/impact-features.ts";
import { impactSample } from "../../support/impact-sample.ts";
import { corpus, jsonLines, zipOf } from "../../support/invented.ts";
import { workspace } from "../../support/workspace.ts";

const sample = impactSample(
  corpus(9).map(({ text }) => text),
  1210,
);
const space = workspace({ "hits.csv": sample.hits });
const job = { db: space.db, method: "impact", test: "2041", threads: 1 };
const gridOf = (card) => card.impact.study.tables[0].rows;
let card;

beforeAll(async () => {
  await ingest([space.write("all.zip", await zipOf(sample.files))], space);
  await expect(train(job)).rejects.toThrow("There are no hit counts");
  await importHits(space.path("hits.csv"), { db: space.db, counted: "2042-12-01" });
  card = await train(job);
});

it("crosses all features but age and subject, drops stop words, and weighs bigrams as the paper does", () => {
  const documentOf = (impact) => ({
    type: "uksi",
    lemmas: {},
    date: "2031-01-01",
    facts: { title: "The Kites (Wales) (Amendment) Order 2031", subjects: ["KITES"], impact },
  });
  const { encoder, design } = fitImpactEncoder(
    ["The costs of the kites are high", "Costs of kites"].map(documentOf),
    "2036-01-01",
  );
  expect(impactColumnNames(encoder, "both")).toEqual([
    "amendment",
    "location: wales",
    "location: wales × amendment",
    "location: wales × type: order",
    "subject: kites",
    "type: order",
    "type: order × amendment",
    "age",
    "memorandum: cost kite",
    "memorandum: kite high",
  ]);
  expect(design.categories.values.at(-1)).toBeCloseTo(Math.tanh(1), 3);
  const length = Math.hypot(1, 1 + Math.LN2);
  expect([...design.text.values]).toEqual(
    [1 / length, (1 + Math.LN2) / length, 1].map((value) => expect.closeTo(value, 6)),
  );
});

describe("the impact model", () => {
  it("fits 48 cells, keeps the best on development data, and finds the planted effect", async () => {
    const grid = gridOf(card);
    expect(grid).toHaveLength(48);
    const kept = grid.find(
      ({ features, variant, threshold }) =>
        [features, variant, threshold].join() ===
        [card.impact.features, card.impact.variant, card.impact.threshold].join(),
    );
    expect(kept.devTpr).toBe(
      Math.max(...grid.flatMap(({ devTpr, passedOver }) => (passedOver ? [] : devTpr))),
    );
    expect(card.metrics.test.auc).toBeCloseTo(kept.auc, 3);
    expect(card.metrics.test.recall).toBeCloseTo(kept.tpr, 6);
    const { rows } = card.impact.study.tables.find(({ name }) => name === "coefficients-text");
    expect(rows.slice(0, 3).map(({ feature }) => feature)).toContain("memorandum: substantial cost");
  });

  it("scores, explains and saves its tables and figures, but is no part of a build", async () => {
    const { ranked } = await score({ db: space.db, model: card.name, limit: 1 });
    const { features, score: explained } = await explain(ranked[0].id, { db: space.db, model: card.name });
    expect(explained).toBe(ranked[0].score);
    expect(features.length).toBeGreaterThan(0);
    await analyseImpact({ db: space.db, out: space.path("out") });
    expect(readdirSync(space.path("out")).filter((name) => name.includes("radar"))).toHaveLength(12);
    expect(space.read("out/impact-grid.csv").trim().split("\n")).toHaveLength(49);
    await expect(build(space.path("build"), job)).rejects.toThrow("does not learn from positives");
  });

  it("is the same on two threads, and whatever the test year's hits", async () => {
    const later = sample.rows
      .filter(({ year }) => year === 2041)
      .map(({ id }, i) => `${id};Subset quoted;${i % 2 ? "1.300" : 0}`);
    await importHits(space.write("later.csv", ["SI;Variant;Google hits", ...later].join("\n")), {
      db: space.db,
      counted: "2042-12-01",
    });
    const again = await train({ ...job, threads: 2 });
    expect(again.name).toBe(card.name);
    expect(gridOf(again)).not.toEqual(gridOf(card));
  });
});

describe("on a corpus", () => {
  // Only a few rows have a bigram, and all of those have few hits, so the text cells flag nearly everything.
  const rows = Array.from({ length: 900 }, (_, i) => ({
    id: `rule-${i}`,
    year: 2031 + (i % 3),
    title: "Invented rule",
    text: i % 40 === 1 ? "kite flying" : "the",
    features: { agency: i % 2 || i % 10 === 0 ? "south" : "east", pages: i % 7 },
  }));
  const trainOn = async (hitsOf) => {
    const own = workspace({
      "rules.jsonl": jsonLines(rows),
      "hits.csv": ["id,hits", ...rows.map(({ id }, i) => `${id},${hitsOf(i)}`)].join("\n"),
    });
    await ingest([own.path("rules.jsonl")], own);
    await importHits(own.path("hits.csv"), own);
    return train({ db: own.db, method: "impact", test: "2033", view: "listing" });
  };

  it("passes over cells that hardly choose or have too few positives, and knows nothing of the UK", async () => {
    const { impact, metrics } = await trainOn((i) => (i % 2 ? 0 : i % 50 ? 6 : 30));
    const cell = (features, threshold) =>
      gridOf({ impact }).find((row) => row.features === features && row.threshold === threshold);
    expect(cell("text", 4)).toMatchObject({ devTpr: 1, positives: 300, passedOver: expect.any(String) });
    expect(cell("categories", 19)).toMatchObject({ positives: 12, passedOver: "too few on one side" });
    expect([impact.threshold, metrics.test.auc > 0.85]).toEqual([4, true]);
    expect(JSON.stringify(impact.study)).toContain("agency: east");
    expect(JSON.stringify(impact.study)).not.toMatch(/location: uk|type: other|memorandum/);
  });

  it("keeps no model where no cell beats chance", async () => {
    await expect(trainOn((i) => (i % 11 < 5 ? 6 : 0))).rejects.toThrow(
      "No cell of the grid tells the classes apart",
    );
  });
});
