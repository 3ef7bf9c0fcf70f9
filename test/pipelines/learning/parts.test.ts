import { explain, importPositives, ingest, score, show, train, useModel } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { jsonLines } from "../../support/invented.ts";
import { instruments, labelledStore } from "../../support/learning.ts";
import { morning } from "../../support/morning.ts";

// Lemmas hold no numbers, so only a feature of the user's can tell these apart.
const noteOf = (fine) => `These Regulations set a fine of £${fine} for kites.`;
const rows = instruments(40, (i) => ({
  title: "The Invented Kites Regulations",
  summary: noteOf(i % 4 === 0 ? 5000 + i : 10 + i),
  matters: i % 4 === 0,
}));
const fine = {
  name: "fine",
  view: "listing",
  plainName: "fine in pounds",
  of: ({ facts }) => Number(/£(\d+)/.exec(facts.summary ?? "")?.[1]) || undefined,
};

/** Scores a row by the share of positives among the training rows that have its categories. */
const shares = {
  name: "shares",
  fit({ design: { categories }, positive }) {
    const [all, hits] = [0, 1].map(() => new Float64Array(categories.columns));
    for (let row = 0; row < categories.rows; row++) {
      for (const column of categories.indices.subarray(categories.starts[row], categories.starts[row + 1])) {
        all[column]++;
        hits[column] += positive[row];
      }
    }
    return { model: hits.map((count, column) => count / (all[column] + 1)) };
  },
  scores: (model, rows) =>
    Array.from({ length: rows.categories.rows }, (_, row) =>
      Math.max(
        0,
        ...shares
          .contributions(
            model,
            rows,
          )(row)
          .map(({ effect }) => effect),
      ),
    ),
  contributions:
    (model, { categories: { starts, indices } }) =>
    (row) =>
      Array.from(indices.subarray(starts[row], starts[row + 1]), (column) => ({
        block: "categories",
        column,
        effect: model[column],
      })),
};

it("a feature of the user's reaches the digest's model", async () => {
  const { site, space, job, run } = await morning();
  const parts = { features: [fine] };
  await ingest([space.write("rows.jsonl", jsonLines(rows.map(({ matters, ...row }) => row)))], job);
  await importPositives(
    space.write("p.csv", rows.flatMap(({ id, matters }) => (matters ? id : [])).join("\n")),
    job,
  );
  expect((await train({ ...job, test: "2030" })).metrics.test.auc).toBe(0.5);
  const card = await train({ ...job, parts, test: "2030", name: "fines" });
  expect([card.ownFeatures, card.metrics.test.auc]).toEqual([["fine"], 1]);
  const deep = await train({ ...job, parts: { features: [{ ...fine, view: "full" }] }, name: "deep" });
  expect(deep.notes).toContain("The feature fine is left out, because it needs the full view.");
  await useModel("fines", { ...job, parts });
  site.issue("uksi/2031/1", { title: rows[0].title, note: noteOf(9000) });
  site.issue("uksi/2031/2", { title: rows[0].title, note: noteOf(20) });
  await expect(run()).rejects.toThrow('needs the feature "fine"');
  const { entries } = (await run({ parts })).digest;
  expect(entries.map(({ id, significant }) => [id, significant])).toEqual([
    ["uksi/2031/1", true],
    ["uksi/2031/2", false],
  ]);
  const { reasons } = await explain("uksi/2031/1", { ...job, parts, model: "fines" });
  expect(reasons[0]).toMatch(/^fine in pounds: 50\d\d or more$/);
  expect((await score({ ...job, parts, model: "fines", years: "2031" })).ranked[0].score).toBeCloseTo(
    entries[0].score,
    3,
  );
  expect((await useModel("starter", job)).name).toBe("starter");
});

describe("a learner of the user's", () => {
  const parts = { features: [fine], learners: [shares] };
  let space;
  beforeAll(async () => {
    space = await labelledStore(rows);
    await train({ db: space.db, parts, method: "shares", test: "2030", name: "mine" });
  });

  it("runs through train, score and explain, and is given a cut-off and cuts", async () => {
    space.query("DELETE FROM scores");
    const job = { db: space.db, parts, model: "mine", years: "2030" };
    const { ranked } = await score(job);
    expect(ranked.slice(0, 10).map(({ id }) => Number(id.split("/")[2]) % 4)).toEqual(Array(10).fill(1));
    expect(ranked.slice(10).some(({ significant }) => significant)).toBe(false);
    expect((await score({ ...job, cut: "100%" })).significant).toBe(40);
    expect((await explain(ranked[0].id, job)).features[0]).toMatchObject({ name: "fine" });
  });

  it("is refused by name where its parts are missing, and loaded from the settings' module", async () => {
    await expect(score({ db: space.db, model: "mine", parts: { features: [fine] } })).rejects.toMatchObject({
      code: "NOT_FOUND",
      message: expect.stringContaining('The model mine needs the learner "shares", which'),
    });
    expect((await show("uksi/2030/1", space)).scores.at(-1).model).toBe("starter");
    space.write(
      "parts.mjs",
      `export const learners = [{
        name: "even",
        fit: () => ({ model: { level: 0.25 } }),
        scores: ({ level }, { text }) => Array(text.rows).fill(level),
      }];`,
    );
    space.write("own.yaml", "parts: parts.mjs\ndb: sigleg.db");
    await space.run("train", "--method", "even", "--name", "flat", "--config", "own.yaml");
    expect(await space.json("explain", "uksi/2030/1", "--config", "own.yaml")).toMatchObject({
      model: "flat",
      score: 0.25,
    });
    expect(await space.run("score")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('learner "even"'),
    });
  });

  it.each([
    [
      { learners: [{ ...shares, scores: (_, { text }) => Array(text.rows).fill(-2) }] },
      "Scores run from 0 to 1",
    ],
    [{ learners: [{ ...shares, scores: () => [] }] }, "one score for each row"],
    [{ learners: [{ ...shares, fit: () => [1] }] }, "must return { model }"],
    [
      {
        learners: [
          {
            ...shares,
            fit: () => ({ model: { seen: new Map() } }),
            contributions: undefined,
            scores: (_, { text }) => Array(text.rows).fill(1),
          },
        ],
      },
      'its "seen" is a Map',
    ],
    [{ learners: [shares, { ...shares, name: "ranker" }] }, 'a method "ranker" already'],
    [{ learners: [shares], features: [{ ...fine, name: "type" }] }, 'a feature "type" already'],
    [
      { learners: [shares], features: [{ ...fine, of: () => Number.NaN }] },
      "The feature fine failed on uksi/2029/1",
    ],
  ])("is told of mistake %#", async (mistaken, message) => {
    await expect(train({ db: space.db, parts: mistaken, method: "shares" })).rejects.toThrow(message);
  });
});
