import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { build, explain, exportDocuments, importPositives, ingest, score, show, train } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { clml, corpus, jsonLines, SITE } from "../../support/invented.ts";
import { ROOT, workspace } from "../../support/workspace.ts";

async function storeOf(rows) {
  const space = workspace({ "papers.jsonl": jsonLines(rows) });
  await ingest([space.path("papers.jsonl")], space);
  return space;
}

describe.each(["ranker", "rocchio-svm"])("%s", (method) => {
  const settings = { method, train: "2031-2033", test: "2034", models: 10, threads: 1 };
  const bodyOf = async (rows, options = {}) => {
    const space = await storeOf(rows);
    await train({ db: space.db, ...settings, ...options });
    return space.query("SELECT body FROM models")[0].body;
  };
  let space;
  let card;
  beforeAll(async () => {
    space = await storeOf(corpus());
    card = await train({ db: space.db, ...settings });
  });

  it("ranks hidden positives with the known ones, in a year that it never saw", async () => {
    const { ranked } = await score({ db: space.db, years: "2034" });
    expect(ranked.slice(0, 15).map(({ id }) => Number(id.slice(4)) % 5)).toEqual(Array(15).fill(0));
    expect(ranked.slice(15).some(({ significant }) => significant)).toBe(false);
    expect(card.metrics.test).toMatchObject({ rows: 75, positives: 7 });
    expect(card.positivesByYear.map(({ positives }) => positives)).toEqual([8, 7, 8, 7]);
  });

  it("explains a score by the features that moved it", async () => {
    const { features, significant } = await explain("doc-280", space);
    expect(significant).toBe(true);
    for (const name of ["subject: work", "text: civil penalty"])
      expect(features.find(({ feature }) => feature === name).effect).toBeGreaterThan(0);
    expect(
      (await explain("doc-281", space)).features.find(({ feature }) => feature === "local").effect,
    ).toBeLessThan(0);
  });

  it("scores alike from the stored scores and from the stored model", async () => {
    const stored = await score(space);
    expect(space.query("DELETE FROM scores").changes).toBe(300);
    expect(await score(space)).toEqual(stored);
  });

  it("is the same bytes in any row order, and learns nothing from the test period or other fields", async () => {
    const body = await bodyOf(corpus());
    const altered = corpus().map((row) =>
      row.year === 2034
        ? { ...row, text: "brand new words", positive: !row.positive }
        : { ...row, truth: true },
    );
    expect(await bodyOf(altered.reverse())).toBe(body);
    expect(await bodyOf(corpus(), { seed: 2 })).not.toBe(body);
  });

  it("learns from text or categories alone", async () => {
    const columnsFor = async (features) =>
      (await train({ db: (await storeOf(corpus())).db, ...settings, features })).columns;
    expect(await columnsFor("text")).toEqual({ ...card.columns, kind: 0, categories: 0 });
    expect(await columnsFor("categories")).toEqual({
      text: 0,
      title: 0,
      opening: 0,
      kind: 0,
      categories: card.columns.categories,
    });
  });
});

it("rocchio-svm is the same on one thread as on three, two of them workers", async () => {
  const { db } = await storeOf(corpus());
  let workers = 0;
  const count = () => workers++;
  process.on("worker", count);
  const checksumOn = async (threads) =>
    (await train({ db, method: "rocchio-svm", models: 6, threads })).checksum;
  const alone = await checksumOn(1);
  expect(workers).toBe(0);
  expect(await checksumOn(3)).toBe(alone);
  process.off("worker", count);
  expect(workers).toBe(2);
});

it("keeps another collection's model of the same name", async () => {
  const space = workspace({ "papers.jsonl": jsonLines(corpus()), "bills.jsonl": jsonLines(corpus(100)) });
  await ingest([space.path("papers.jsonl")], space);
  await ingest([space.path("bills.jsonl")], space);
  await train({ db: space.db, corpus: "papers", name: "mine" });
  await expect(train({ db: space.db, corpus: "bills", name: "mine" })).rejects.toThrow('a model of "papers"');
  await train({ db: space.db, corpus: "papers", name: "mine", seed: 2 });
  expect(space.query("SELECT collection, card ->> '$.settings.seed' AS seed FROM models")).toEqual([
    { collection: "papers", seed: 2 },
  ]);
});

it("lets others write while it fits, and keeps nothing once it is stopped", async () => {
  const space = await storeOf(corpus());
  const stop = new AbortController();
  const progress = (task, done) => {
    if (task !== "Fitting regressions" || done < 2) return;
    space.query("UPDATE runs SET command = command");
    stop.abort();
  };
  await expect(
    train({ db: space.db, signal: stop.signal, reporter: { note() {}, progress } }),
  ).rejects.toMatchObject({
    name: "AbortError",
  });
  expect(space.query("SELECT name FROM models")).toEqual([]);
});

it("repeats a build in a new store, and refuses a store with other rows", async () => {
  const space = await storeOf(corpus());
  const settings = { train: "2031-2033", test: "2034", seed: 7, without: ["local"] };
  const from = space.path("build");
  await build(from, { db: space.db, ...settings });
  const { checksum } = await train({ db: space.db, ...settings });
  const referee = { db: space.path("referee.db"), from };
  expect(await train(referee)).toMatchObject({ checksum, settings });
  expect((await train({ ...referee, seed: 8 })).checksum).not.toBe(checksum);
  await expect(train({ ...referee, test: "2033" })).rejects.toThrow('has its own "test"');
  const other = await storeOf(corpus().slice(1));
  await expect(train({ db: other.db, from })).rejects.toThrow("are not those of");
  expect(other.query("SELECT name FROM models")).toEqual([]);
});

it("gives a model of the first release the scores that it gave then", async () => {
  const space = workspace({
    "sigleg.db": gunzipSync(readFileSync(join(ROOT, "test/fixtures/store-1.db.gz"))),
  });
  const then = space.query("SELECT id, score FROM scores JOIN documents ON key = document");
  space.query("DELETE FROM scores");
  const { ranked } = await score({ db: space.db, model: "kept" });
  expect(then.length).toBeGreaterThan(30);
  expect(ranked.map(({ id, score }) => ({ id, score }))).toEqual(expect.arrayContaining(then));
});

describe("training on instruments", () => {
  let space;
  beforeAll(async () => {
    const assessment = `<ukm:ImpactAssessments><ukm:ImpactAssessment URI="${SITE}/ukia/2031/1" Stage="Final"/></ukm:ImpactAssessments>`;
    const files = corpus(80).map(({ text }, i) => [
      `in/${i}.xml`,
      clml({
        id: `uksi/2031/${i + 1}`,
        note: text,
        preamble: `in exercise of the powers conferred by the ${i === 1 ? "Odd Act 2029" : "Education Act 2002"}`,
        signature: i === 2 ? "" : undefined,
        subject: i === 1 ? "ODDITIES" : undefined,
        metadata: i % 5 === 0 ? assessment : "",
      }),
    ]);
    space = workspace({
      ...Object.fromEntries(files),
      "in/pdf.xml": clml({ id: "uksi/2031/101", pdfOnly: true }),
      "in/revised.xml": clml({ id: "uksi/2031/102", status: "revised", note: "hindsight hindsight" }),
      "in/scottish.xml": clml({ id: "ssi/2031/1" }),
      "p.csv": `ukia_uri,instrument\n${[1, 11, 21, 31, 41, 102].map((number) => `${SITE}/id/ukia/2031/${number},SI 2031/${number}\n`).join("")}`,
    });
    await ingest([space.path("in")], space);
    await importPositives(space.path("p.csv"), space);
  });

  it("takes the deepest view that covers the period, and says what it left out", async () => {
    const card = await train(space);
    expect(card).toMatchObject({ view: "full", coverage: 80 / 81, settings: { train: "2031" } });
    expect(card.leftOut.map(({ reason, count, positives }) => [reason, count, positives])).toEqual([
      ["not of type uksi (see --types)", 1, 0],
      ["published only as a PDF", 1, 0],
      ["the full text as made is not in the store", 1, 1],
    ]);
    expect((await score(space)).unscored.map(({ id }) => id)).toEqual(["uksi/2031/101", "uksi/2031/102"]);
    expect((await show("uksi/2031/102", space)).scores[0]).toMatchObject({
      score: null,
      unscored: expect.stringContaining("full text as made"),
    });
  });

  it("refuses a signal that is no feature, and a cut for a model with no held-out scores", async () => {
    await expect(importPositives(space.path("p.csv"), { db: space.db, signal: "memorandm" })).rejects.toThrow(
      'Did you mean "memorandum"?',
    );
    const { db } = await storeOf(corpus());
    await train({ db, method: "rocchio-svm", models: 1 });
    await expect(score({ db, cut: "90%" })).rejects.toThrow("--cut model");
  });

  it("keeps from the learner the signal that the labels came from", async () => {
    await train(space);
    expect((await show("uksi/2031/1", space)).features.impactAssessment).toBe(true);
    expect((await explain("uksi/2031/1", space)).features.map(({ feature }) => feature)).not.toContain(
      "impactAssessment",
    );
    expect(space.query("SELECT body FROM models")[0].body).not.toContain("impactAssessment");
  });

  it("drops instruments that lack a category only to replicate", async () => {
    const { leftOut, metrics } = await train({ db: space.db, replicate: true });
    expect(leftOut.slice(3).map(({ reason, count }) => [reason, count])).toEqual([
      ["no topic (--replicate)", 1],
      ["no department (--replicate)", 1],
    ]);
    expect(metrics.train.rows).toBe(78);
  });

  it("scores afresh an instrument that was corrected", async () => {
    await train(space);
    const before = (await explain("uksi/2031/4", space)).score;
    await ingest(
      [
        space.write(
          "fix.xml",
          clml({ id: "uksi/2031/4", modified: "2031-09-09", note: "employers face a civil penalty" }),
        ),
      ],
      space,
    );
    expect((await explain("uksi/2031/4", space)).score).toBeGreaterThan(before);
  });
});

describe("mistakes get a message that says what to do", () => {
  let space;
  beforeAll(async () => {
    space = await storeOf(corpus().map((row) => ({ ...row, positive: row.positive && row.year > 2031 })));
  });

  it.each([
    [{ labels: "none" }, "TOO_LITTLE_DATA", 'no positives in the label set "none". Add some with'],
    [{ train: "2031" }, "TOO_LITTLE_DATA", "hold no positives, and ranker needs 2. Add more"],
    [
      { train: "1990-1995" },
      "TOO_LITTLE_DATA",
      "nothing in 1990-1995; the store holds the years 2031 to 2034",
    ],
    [{ train: "2032-2033", test: "2040" }, "TOO_LITTLE_DATA", "nothing in 2040"],
    [{ train: "2031-2033", test: "2033" }, "USAGE", "overlap"],
    [{ train: "last-year" }, "USAGE", "is not a period"],
    [{ method: "forest" }, "USAGE", "Use ranker, rocchio-svm"],
    [{ without: ["subjcet"] }, "USAGE", 'Did you mean "subject"?'],
    [{ features: "txt" }, "USAGE", "choose among text, categories, both"],
    [{ models: 0 }, "USAGE", "from 1 to"],
    [{ train: 2032 }, "USAGE", "give text"],
    [{ name: " " }, "USAGE", "give a name"],
    [{ prior: "nothing" }, "NOT_FOUND", 'There is no model "nothing"'],
    [{ method: "rocchio-svm", models: 1, prior: "starter" }, "USAGE", "held-out scores"],
  ])("train(%j)", async (options, code, message) => {
    await expect(train({ db: space.db, threads: 1, ...options })).rejects.toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
  });

  it.each([
    ["train --sead 1", 2, "Did you mean --seed?"],
    ["score", 1, 'Make one with "sigleg train"'],
    ["show doc-999", 1, 'has no "doc-999". Look for it with "sigleg search"'],
    ["export --out a.docx", 2, "must end in"],
  ])("%s", async (command, code, message) => {
    expect(await space.run(...command.split(" "))).toMatchObject({
      code,
      stderr: expect.stringContaining(message),
    });
  });
});

describe("export", () => {
  it("writes a corpus that trains the same model", async () => {
    const first = await storeOf(corpus());
    await exportDocuments(first.path("out.jsonl"), first);
    const rows = first
      .read("out.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(rows[0].lemmas.slice(0, 3)).toEqual(["employer", "face", "civil"]);
    expect((await train(await storeOf(rows))).name).toBe((await train(first)).name);
  });

  it("keeps a formula as text in CSV", async () => {
    const space = await storeOf([{ id: "a", title: "=1+1", text: '@x, "y"' }]);
    await exportDocuments(space.path("out.csv"), space);
    expect(parse(space.read("out.csv"), { bom: true, columns: true })).toMatchObject([
      { title: "'=1+1", text: `'@x, "y"` },
    ]);
  });
});

it("the demo runs the whole flow in a store of its own, and says that it is invented", async () => {
  const space = workspace();
  const { code, stdout } = await space.run("demo", "--out", "d");
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^Every instrument, firm and citation here is invented[\s\S]*600 added[\s\S]*5 firms; 4 of them rate[\s\S]*new citations[\s\S]*Test 2095[\s\S]*1\. 0\.\d\d\* The Invented/,
  );
  expect((await space.json("demo", "--out", "d")).ingested).toMatchObject({ added: 0, unchanged: 600 });
  expect((await space.run("status")).stderr).toContain("There is no store");
});
