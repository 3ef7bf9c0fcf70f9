import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import {
  assignFirm,
  build,
  diff,
  harvest,
  importFirms,
  importPositives,
  ingest,
  score,
  search,
  show,
  train,
  verify,
} from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { seededRandom, uniform } from "../../../models/solvers/random.ts";
import { article } from "../../support/firm-site.ts";
import { clml, corpus, jsonLines, SITE } from "../../support/invented.ts";
import { morning } from "../../support/morning.ts";
import { DAY, SLIGHT } from "../../support/publisher.ts";
import { BIN, workspace } from "../../support/workspace.ts";

const PERIODS = { train: "2021-2022", test: "2023" };
const DRAFT = "ukdsi/2021/9780000000001";
const idOf = (i) => `uksi/${2021 + (i % 3)}/${i + 1}`;
const SOURCES = {
  ...Object.fromEntries(
    corpus(60).map(({ text }, i) => [
      `xml/${i}.xml`,
      clml({
        id: idOf(i),
        note: text,
        title: `${i === 1 ? "=1+1 " : ""}Café ${i} Order`,
        body: `<Text>${"word ".repeat(i)}</Text>`,
      }),
    ]),
  ),
  "xml/draft.xml": clml({ id: DRAFT, metadata: `<ukm:SupersededBy URI="${SITE}/id/${idOf(15)}"/>` }),
  "xml/revised.xml": clml({ id: "uksi/2021/100", status: "revised" }),
  "listing.jsonl": jsonLines([
    ...corpus(60).map((_, i) => ({
      id: idOf(i),
      published: `${2021 + (i % 3)}-04-01`,
      summary: "Other\u2028words.",
    })),
    { id: "uksi/2022/101", has_clml: false },
  ]),
  "p.csv": `id,rater\n${DRAFT},Ash LLP\n${DRAFT},Birch & Co\n${[0, 5, 10, 20, 25, 30, 35].flatMap((i) => [`${idOf(i)},Ash LLP\n`, `${idOf(i)},Birch & Co\n`]).join("")}${idOf(1)},Ash\n`,
  "topics.csv": "act,topic\nKites Act 2029,10\n",
};

async function filled(order = ["xml", "listing.jsonl"]) {
  const space = workspace(SOURCES);
  for (const source of order) await ingest([space.path(source)], space);
  await importPositives(space.path("p.csv"), space);
  return space;
}
/** Every file of a build but its provenance. */
const bytesOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder)
      .filter((name) => name !== "provenance.json")
      .map((name) => [name, readFileSync(`${folder}/${name}`, "base64")]),
  );
const rowsOf = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

describe("a build", () => {
  let space;
  let options;
  let built;
  beforeAll(async () => {
    space = await filled();
    options = { db: space.db, ...PERIODS, actTopics: space.path("topics.csv") };
    built = await build(space.path("one"), options);
  });

  it("holds the same rows, with their types, in every format and in the matrix", async () => {
    const jsonl = rowsOf(space.read("one/instruments.jsonl"));
    const csv = parse(space.read("one/instruments.csv"), { columns: true });
    const parquet = await parquetReadObjects({
      file: await asyncBufferFromFile(space.path("one/instruments.parquet")),
    });
    expect(built.rows).toBe(62);
    for (const rows of [csv, parquet]) expect(rows.map(({ id }) => id)).toEqual(jsonl.map(({ id }) => id));
    const row = jsonl.findIndex(({ id }) => id === idOf(1));
    expect(parquet[row]).toMatchObject({
      year: 2022,
      date: new Date("2022-03-04"),
      title: "=1+1 Café 1 Order",
      positive: false,
      laid: null,
      split: "train",
    });
    expect(csv[row]).toMatchObject({ date: "2022-03-04", title: "'=1+1 Café 1 Order", positive: "FALSE" });
    expect(jsonl.filter(({ positive }) => positive)).toHaveLength(8);
    expect(jsonl.filter(({ split }) => split === null).map(({ id }) => id)).toEqual([
      "uksi/2021/100",
      "uksi/2022/101",
    ]);

    const vocabulary = rowsOf(space.read("one/vocabulary.jsonl"));
    const [, size, ...entries] = space
      .read("one/matrix.mtx")
      .trim()
      .split("\n")
      .map((line) => line.split(" ").map(Number));
    expect(size).toEqual([62, vocabulary.length, entries.length]);
    const counts = Object.fromEntries(
      entries
        .filter(([i]) => i === row + 1)
        .map(([, column, count]) => [vocabulary[column - 1].feature, count]),
    );
    expect(counts).toMatchObject({
      "text: the": 2,
      "text: the bridge": 1,
      "title: café order": 1,
      "topic: transport": 1,
    });
  });

  it("keeps paths and times in the provenance alone", () => {
    expect(JSON.parse(space.read("one/provenance.json")).files).toContainEqual({
      path: space.path("p.csv"),
      bytes: SOURCES["p.csv"].length,
      sha256: expect.stringMatching(/^\w{64}$/),
      command: "positives import",
    });
    for (const name of Object.keys(bytesOf(space.path("one"))))
      expect(space.read(`one/${name}`)).not.toMatch(
        new RegExp(`${space.folder}|${new Date().toISOString().slice(0, 10)}`),
      );
  });

  it("is the same bytes in another ingest order, folder, time zone and locale", async () => {
    const other = await filled(["listing.jsonl", "xml"]);
    const flags = [
      "--out",
      "two",
      "--train",
      PERIODS.train,
      "--test",
      PERIODS.test,
      "--act-topics",
      "topics.csv",
    ];
    await other.start(process.execPath, [BIN, "build", ...flags], {
      TZ: "Pacific/Kiritimati",
      LC_ALL: "tr_TR.UTF-8",
    }).ended;
    expect(bytesOf(other.path("two"))).toEqual(bytesOf(space.path("one")));
  });

  it("loads into an empty store, which trains the same model and builds the same bytes", async () => {
    const empty = workspace();
    expect(await empty.json("ingest", space.path("one"))).toMatchObject({ added: 62, failed: 0 });
    const there = await train({ ...options, db: empty.db, actTopics: space.path("one/act-topics.csv") });
    const here = await train(options);
    expect([there.name, there.trainingData]).toEqual([
      here.name,
      JSON.parse(space.read("one/datapackage.json")).sigleg.trainingData,
    ]);
    expect(await score(empty)).toEqual(await score(space));
    expect(await build(empty.path("again"), { db: empty.db, from: space.path("one") })).toMatchObject({
      id: built.id,
      matches: true,
    });
  });

  it("is not made again while nothing that it depends on has changed", async () => {
    await ingest([space.path("listing.jsonl")], space);
    expect(await build(space.path("one"), options)).toEqual({ ...built, unchanged: true });
    await build(space.path("other"), options);
    expect(await build(space.path("other"), { ...options, minRaters: 1 })).toMatchObject({
      unchanged: false,
    });
    expect(await diff(space.path("one"), space.path("other"))).toMatchObject({
      same: false,
      settings: [{ name: "minRaters", from: 2, to: 1 }],
      instruments: { added: [], removed: [], changed: [{ id: idOf(1), fields: ["positive"] }] },
    });
  });

  it("fails verification on one changed byte in any file, and names the file", async () => {
    const random = seededRandom("bytes");
    for (const name of readdirSync(space.path("one"))) {
      const path = space.path(`one/${name}`);
      const whole = readFileSync(path);
      for (const at of [0, Math.floor(uniform(random) * whole.length), whole.length - 1]) {
        writeFileSync(
          path,
          whole.map((byte, i) => (i === at ? byte ^ 7 : byte)),
        );
        expect(await verify(space.path("one"))).toMatchObject({
          ok: false,
          problems: [expect.stringContaining(name)],
        });
      }
      writeFileSync(path, whole);
    }
    expect((await space.run("verify", "one")).code).toBe(0);
    await build(space.path("spoilt"), options);
    renameSync(space.path("spoilt/matrix.mtx"), space.path("spoilt/notes.txt"));
    expect(await space.run("verify", "spoilt")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/matrix\.mtx: it is missing\n.*notes\.txt: it is no part/),
    });
    await expect(build(space.path("spoilt"), options)).rejects.toThrow(
      "notes.txt, which is no part of a build and would be lost",
    );
    await expect(ingest([space.path("spoilt")], workspace())).rejects.toThrow("not an intact build");
  });
});

it("an as-of build, and a repeat, equal the build made then, after corrections, withdrawals and harvests", async () => {
  const { site, space, job, run } = await morning();
  const pages = (firm, ...numbers) =>
    numbers.map((number) => space.write(`saved/${firm}/${number}.txt`, `On SI 2031/${number}.`));
  const collect = () => harvest({ ...job, savedPages: [space.path("saved")] });
  const options = { ...job, minAgeMonths: 0 };
  for (let number = 1; number <= 8; number++)
    site.issue(`uksi/2031/${number}`, { ...SLIGHT, note: `Note on wards ${"and wards ".repeat(number)}` });
  await run();
  await importFirms([space.write("legal500-2031.csv", "firm\nAsh\nBirch\nCedar\n")], job);
  pages("Ash", 1, 2, 3);
  pages("Birch", 1, 2);
  await collect();
  await importPositives(space.write("p.csv", "SI 2031/4"), job);
  const then = site.now().toISOString();
  const first = await build(space.path("then"), options);

  site.time += 40 * DAY;
  site.issue("uksi/2031/9", {
    ...SLIGHT,
    metadata: `<ukm:Supersedes URI="${SITE}/id/ukdsi/2031/9780000000001"/>`,
  });
  site.hold("uksi/2031/5", { ...SLIGHT, note: "Corrected." });
  site.log("uksi/2031/5");
  site.instruments.delete("uksi/2031/6");
  site.log("uksi/2031/6", { event: "withdrawn" });
  await run();
  pages("Cedar", 3, 9);
  await collect();
  await assignFirm("Birch", "ash", job);
  await importPositives(space.write("p.csv", "SI 2031/7"), { ...job, replace: true });

  await build(space.path("now"), options);
  const { instruments } = await diff(space.path("then"), space.path("now"));
  expect([instruments.added, instruments.changed.map(({ id }) => id.at(-1)).join("")]).toEqual([
    ["uksi/2031/9"],
    "1234567",
  ]);
  for (const [name, how] of Object.entries({
    instant: { asOf: then },
    day: { asOf: then.slice(0, 10) },
    repeat: { from: space.path("then/datapackage.json") },
  })) {
    expect((await build(space.path(name), { ...options, ...how })).id).toBe(first.id);
    expect(bytesOf(space.path(name))).toEqual(bytesOf(space.path("then")));
  }
  await expect(build(space.path("never"), { ...job, asOf: "2031-01-01" })).rejects.toThrow(
    "held nothing at 2031-01-01",
  );
  expect((await show("uksi/2031/5", job)).note).toBe("Corrected.");
});

it("a corpus builds and loads too, in the edition of the time", async () => {
  const space = workspace();
  const at = (day) => ({ db: space.db, now: () => new Date(day) });
  await ingest([space.write("papers.jsonl", jsonLines(corpus()))], at("2031-01-01"));
  const { name } = await train(at("2031-01-01"));
  await ingest(
    [
      space.write(
        "papers.jsonl",
        jsonLines(corpus().map((row) => ({ ...row, text: "rewritten", positive: false }))),
      ),
    ],
    at("2031-02-01"),
  );
  await build(space.path("then"), { db: space.db, asOf: "2031-01-15" });
  const empty = workspace();
  await ingest([space.path("then")], empty);
  expect(await train(empty)).toMatchObject({ name, collection: "papers" });
});

it("a killed build leaves no folder that looks whole, and never harms an earlier one", async () => {
  const space = workspace({ "papers.jsonl": jsonLines(corpus(3000)) });
  await ingest([space.path("papers.jsonl")], space);
  await space.run("build", "--out", "out/old");
  let unfinished = 0;
  for (let attempt = 0; attempt < 4; attempt++) {
    const out = attempt % 2 ? "old" : `new-${attempt}`;
    const { child, ended } = space.start(process.execPath, [
      BIN,
      "build",
      "--out",
      `out/${out}`,
      "--seed",
      `${attempt + 2}`,
    ]);
    const file = attempt < 2 ? "instruments.csv" : "evidence.csv";
    const isWriting = (name) =>
      name.includes(`${child.pid}`) && existsSync(space.path(`out/${name}/${file}`));
    while (child.exitCode === null && !readdirSync(space.path("out")).some(isWriting)) await sleep(2);
    child.kill("SIGKILL");
    await ended;
    for (const name of readdirSync(space.path("out"))) {
      if (name.startsWith(".") && !existsSync(space.path(`out/${name}/datapackage.json`))) unfinished++;
      else expect(await verify(space.path(`out/${name}`))).toMatchObject({ ok: true });
    }
  }
  expect(unfinished).toBeGreaterThan(0);
  expect((await space.run("build", "--out", "out/old")).code).toBe(0);
  expect(readdirSync(space.path("out")).filter((name) => name.startsWith(".old"))).toEqual([]);
});

describe("what another version derived is derived again", () => {
  const pretendOlder = (space, transform) =>
    space.query(
      `UPDATE cursors SET value = json_set(value, '$.${transform}', 0) WHERE name = 'transform versions'`,
    );

  it("from the records, for lemmas and scores", async () => {
    const space = await filled();
    await train(space);
    const before = await score(space);
    space.query("UPDATE documents SET note_lemmas = 'stale'");
    space.query("UPDATE scores SET score = 0");
    pretendOlder(space, "lemmas");
    expect(await score(space)).toEqual(before);
  });

  it("from kept downloads and local files, for the parser, with no request", async () => {
    const { site, space, job, run } = await morning();
    site.issue("uksi/2031/1", SLIGHT);
    await run();
    await ingest([space.write("a.xml", clml({ id: "uksi/2031/2", note: "Local." }))], job);
    space.query(
      "UPDATE records SET body = json_set(body, '$.parser', 0, '$.facts.note', 'A long and wrong reading of it', '$.facts.extent', 'wrong') WHERE body ->> 'form' = 'whole'",
    );
    space.query("UPDATE documents SET note = 'A long and wrong reading of it'");
    pretendOlder(space, "parser");
    site.drain();
    expect(await show("uksi/2031/1", job)).toMatchObject({
      note: SLIGHT.note,
      extent: null,
      published: "2031-06-16",
    });
    expect(await show("uksi/2031/2", job)).toMatchObject({ note: "Local.", extent: null });
    expect([await search("wrong", job), site.drain()]).toEqual([[], []]);
  });

  it("from the text of pages, for new aliases", async () => {
    const space = await filled();
    space.write("saved/ash/a.html", `${article(4)}<p>KSR matters.</p>`);
    await harvest({ db: space.db, savedPages: [space.path("saved")] });
    const aliases = space.write("aliases.csv", `alias,id\nKSR,${idOf(0)}\n`);
    expect((await harvest({ db: space.db, crawl: false, aliases })).citations).toBe(1);
  });
});
