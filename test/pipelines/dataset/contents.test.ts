import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { build, diff, exportDocuments, importGrades, ingest, ingestRows, train, verify } from "sigleg";
import { expect, it } from "vitest";
import { corpus, jsonLines } from "../../support/invented.ts";
import { countingThreads } from "../../support/invented-threads.ts";
import { workspace } from "../../support/workspace.ts";

const manifestOf = (space, name) => JSON.parse(space.read(`${name}/datapackage.json`));

it("a corpus's build and export have its own fields, link, source and licence, and nothing of the UK", async () => {
  const rows = corpus(60).map((row, i) => ({
    ...row,
    link: `https://example.org/${i}`,
    features: { ...row.features, "a|b": i },
  }));
  const space = workspace({ "papers.jsonl": jsonLines(rows) });
  await ingest([space.path("papers.jsonl")], {
    db: space.db,
    credit: "The <Invented> Register",
    licence: "CC BY 4.0",
  });
  const { id } = await build(space.path("one"), space);
  expect(space.read("one/instruments.csv")).toMatch(
    /^id,year,date,title,positive,link,text,features,split\ndoc-0,.*,https:\/\/example.org\/0,/,
  );
  expect(space.read("one/CODEBOOK.md")).toMatch(
    /\| a\\\|b \| number \| 60 \|.*\| local \| yes or no \| 48 \|/s,
  );
  expect(space.read("one/ATTRIBUTION.md")).toContain(
    "Source: The \\<Invented\\> Register\n\nLicence: CC BY 4.0",
  );
  expect(manifestOf(space, "one").licenses).toEqual([{ name: "CC-BY-4.0", title: "CC BY 4.0" }]);
  for (const name of ["CODEBOOK.md", "ATTRIBUTION.md", "datapackage.json"])
    expect(space.read(`one/${name}`)).not.toMatch(/UK|Crown|[Pp]arliament|statutory|Acts\b/);

  await ingest([space.path("papers.jsonl")], { db: space.db, licence: "CC0" });
  const empty = workspace();
  await ingest([space.path("one")], empty);
  for (const { db, path } of [space, empty])
    expect((await build(path("again"), { db, from: space.path("one") })).id).toBe(id);
  expect((await ingest([space.folder], workspace())).skips).toMatchObject({
    "a build, which is loaded only if you name it to ingest": 2,
  });

  const { name } = await train(space);
  for (const format of ["csv", "parquet", "jsonl"]) {
    const copy = workspace();
    await exportDocuments(copy.path(`papers.${format}`), space);
    await ingest([copy.path(`papers.${format}`)], copy);
    expect((await train(copy)).name, format).toBe(name);
  }
});

it("grades are built, exported, loaded and kept as of their time, as positives are", async () => {
  const rows = corpus(100);
  const space = workspace();
  const at = (day) => ({ db: space.db, now: () => new Date(day) });
  const grades = (top) =>
    `id,grade,area\n${rows
      .slice(0, 90)
      .map(({ id }, i) => `${id},${i % 5 ? 0 : top},${i % 5 ? "roads" : "work"}\n`)
      .join("")}`;
  await ingestRows(rows, { ...at("2031-01-01"), corpus: "papers" });
  await importGrades(space.write("grades.csv", grades(4)), at("2031-01-01"));
  const settings = { method: "graded", test: "2034" };
  const card = await train({ ...at("2031-01-01"), ...settings });
  const then = await build(space.path("then"), { db: space.db, ...settings });
  expect(manifestOf(space, "then").sigleg.trainingData).toBe(card.trainingData);

  await importGrades(space.write("grades.csv", grades(3)), { ...at("2031-02-01"), replace: true });
  await build(space.path("now"), { db: space.db, ...settings });
  expect((await diff(space.path("then"), space.path("now"))).grades).toEqual({ added: 18, removed: 18 });
  expect((await build(space.path("past"), { db: space.db, ...settings, asOf: "2031-01-15" })).id).toBe(
    then.id,
  );
  await exportDocuments(space.path("out.jsonl"), space);
  expect(JSON.parse(space.read("out.jsonl").split("\n")[0])).toMatchObject({ grade: 3, area: "work" });

  const empty = workspace();
  await ingest([space.path("then")], empty);
  expect((await train({ db: empty.db, ...settings })).name).toBe(card.name);
});

it("a large build and export are the same bytes with a worker thread as without", async () => {
  const space = workspace();
  await ingestRows(corpus(10_000), { db: space.db, corpus: "papers" });
  await train({ db: space.db, train: "2031" });
  const written = (threads) =>
    countingThreads(async () => {
      const { id } = await build(space.path(`built-${threads}`), { db: space.db, train: "2031", threads });
      await exportDocuments(space.path("out.csv"), { db: space.db, threads });
      return id + space.read("out.csv");
    });
  const [one, two] = [await written(1), await written(2)];
  expect([one.threads, two.threads, one.result === two.result]).toEqual([0, 2, true]);
});

it("a build of the first release verifies, loads and repeats", async () => {
  // The files, in base 64, that release wrote for twenty invented rows.
  const files = JSON.parse(gunzipSync(readFileSync(new URL("first-release.json.gz", import.meta.url))));
  const space = workspace();
  for (const [name, bytes] of Object.entries(files)) space.write(`old/${name}`, Buffer.from(bytes, "base64"));
  const { ok, id } = await verify(space.path("old"));
  expect(await ingest([space.path("old")], space)).toMatchObject({ added: 20, failed: 0 });
  expect([ok, await build(space.path("new"), { db: space.db, from: space.path("old") })]).toMatchObject([
    true,
    { id, matches: true },
  ]);
});
