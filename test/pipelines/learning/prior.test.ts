import { explain, score, train, useModel } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { chooseBlend } from "../../../models/learners/blend.ts";
import { sigmoid } from "../../../models/solvers/logistic.ts";
import { normal, seededRandom, uniform } from "../../../models/solvers/random.ts";
import { instruments, labelledStore } from "../../support/learning.ts";
import { SLIGHT, WEIGHTY } from "../../support/publisher.ts";

describe("the prior's weight", () => {
  const weightFor = (positives, liftOfPrior, liftOfOwn, seed = 0) => {
    const random = seededRandom("blend", seed);
    const positive = new Uint8Array(3000).fill(1, 0, positives);
    const scores = (lift) => Float64Array.from(positive, (is) => sigmoid(normal(random) + is * lift));
    return chooseBlend(scores(liftOfPrior), scores(liftOfOwn), positive).weight;
  };

  it("follows the evidence of many positives, down to nought", () => {
    expect(weightFor(1000, 1, 1)).toBeCloseTo(0.5, 0.6);
    expect(weightFor(1000, 1, 0)).toBeGreaterThanOrEqual(0.9);
    expect(weightFor(1000, -1, 1)).toBe(0);
  });

  it("is not moved far by the luck of a few", () => {
    const weights = Array.from({ length: 20 }, (_, seed) => weightFor(2 + (seed % 5), 1.5, 0, seed)).sort();
    expect(weights[0]).toBeGreaterThanOrEqual(0.7);
    expect(weights[10]).toBeGreaterThanOrEqual(0.95);
  });
});

describe("a model with the starter as its prior", () => {
  const KITES = {
    title: "The Invented Kite Festivals Order",
    note: "This Order names the days of kite festivals.",
  };
  const rows = instruments(120, (i) => {
    const { title, note } = i % 10 === 0 ? KITES : i % 5 === 1 ? WEIGHTY : SLIGHT;
    return { title, summary: note, matters: i % 10 === 0 };
  });
  let space;
  let card;
  beforeAll(async () => {
    space = await labelledStore(rows);
    card = await train({ db: space.db, prior: "starter", test: "2030", name: "mine" });
  });

  it("adds the user's interest to what the starter knows, with its areas, from its own copy", async () => {
    const stored = await score({ db: space.db, model: "mine", years: "2030" });
    const firstPlaceOf = ({ title }) => stored.ranked.findIndex((row) => row.title === title);
    expect(firstPlaceOf(SLIGHT)).toBe(36);
    expect(stored.ranked[firstPlaceOf(WEIGHTY)].areas[0]).toBe("employment");
    expect(card.prior.weight).toBeLessThan(1);
    space.query("DELETE FROM scores");
    expect(await score({ db: space.db, model: "mine", years: "2030" })).toEqual(stored);
  });

  it("says where a prior has seen the test period, and outlives that prior", async () => {
    const job = { db: space.db };
    expect(card.notes.join()).not.toContain("has seen");
    await train({ ...job, name: "all" });
    const second = await train({ ...job, prior: "all", test: "2030", name: "second" });
    expect(second.notes.join()).toContain("The prior has seen the test period 2030");
    const before = await score({ ...job, model: "second" });
    await train({ ...job, name: "all", features: "categories" });
    space.query("DELETE FROM scores");
    expect(await score({ ...job, model: "second" })).toEqual(before);
  });

  it("is named beside the digest's verdict until it is chosen, which compares the two", async () => {
    const job = { db: space.db, model: "mine" };
    expect((await score(job)).digestModel).toBe("starter");
    expect(await explain("uksi/2030/1", job)).toMatchObject({
      model: "mine",
      significant: true,
      digest: { model: "starter", significant: false },
    });
    const { comparison } = await useModel("mine", { db: space.db });
    const [now, before] = comparison.models;
    expect([comparison.period, now.name, before.name]).toEqual(["2030", "mine", "starter"]);
    expect([now.metrics.recall, before.metrics.recall]).toEqual([1, 0]);
    expect((await explain("uksi/2030/1", job)).digest).toBeUndefined();
  });
});

it("flags as many of a later year that lacks the subjects as of one that has them", async () => {
  const random = seededRandom("unknown subjects");
  const pick = (isWeighty) =>
    `${uniform(random) < (isWeighty ? 0.7 : 0.3) ? "duty" : "toll"}${"abcdef"[Math.floor(6 * uniform(random))]}x`;
  // Nine rows in ten have a subject that tells against them, so to lack it looks like merit.
  const rows = instruments(800, (i) => ({
    title: "The Invented Order",
    summary: Array.from({ length: 8 }, () => pick(i % 10 === 0)).join(" "),
    subjects:
      uniform(random) < (i % 10 === 0 ? 0.4 : 0.95) ? ["ROADS, ENGLAND"] : [`RARE ${"ABCDEFGH"[i % 8]}`],
    matters: i % 10 === 0,
  }));
  const bare = await labelledStore(
    rows.map((row) => (row.made < "2030" ? row : { ...row, subjects: undefined })),
  );
  const cardOf = ({ db }) => train({ db, test: "2030" });
  const expected = (await cardOf(await labelledStore(rows))).metrics.test.flagged;
  const { metrics, notes } = await cardOf(bare);
  expect(Math.abs(metrics.test.flagged - expected)).toBeLessThan(0.06);
  expect(notes.join()).toContain("subject is known for most training rows, but for 0% of the test rows");
  expect((await explain("uksi/2030/1", bare)).unknownFeatures).toEqual(["subject"]);

  bare.query("UPDATE models SET body = json_remove(body, '$.allowances')");
  bare.query("DELETE FROM scores");
  expect((await score({ db: bare.db, years: "2030" })).significant / 800).toBeGreaterThan(2 * expected);
});
