import { build, ingestRows, status } from "sigleg";
import { expect, it } from "vitest";
import { corpus, jsonLines } from "../../support/invented.ts";
import { workspace } from "../../support/workspace.ts";

/** A run that has committed some rows, and goes on when told. */
async function pausedIngest(job, before, after) {
  const gate = {};
  const reached = new Promise((resolve) => Object.assign(gate, { reach: resolve }));
  const opened = new Promise((resolve) => Object.assign(gate, { open: resolve }));
  async function* rows() {
    yield* before;
    gate.reach();
    await opened;
    yield* after;
  }
  const ended = ingestRows(rows(), job);
  await reached;
  return () => {
    gate.open();
    return ended;
  };
}

const rows = corpus(2400);

it("a second run of one job leaves with BUSY, and another job takes its turn", async () => {
  const space = workspace({ "bills.jsonl": jsonLines(rows.slice(0, 10)) });
  const job = { db: space.db, corpus: "bills" };
  const finish = await pausedIngest(job, rows.slice(10, 20), rows.slice(20, 30));
  await expect(ingestRows([], job)).rejects.toMatchObject({ code: "BUSY" });
  expect(await space.json("ingest", "bills.jsonl")).toMatchObject({ added: 10 });
  expect(await finish()).toMatchObject({ added: 20 });
  expect((await status(job)).runs.map(({ outcome }) => outcome)).toEqual(["done", "done"]);
});

it("a build made while runs overlap leaves out the unfinished one, and repeats afterwards", async () => {
  const space = workspace({ "bills.jsonl": jsonLines(rows.slice(0, 100)) });
  const job = { db: space.db, corpus: "bills" };
  const corrections = rows.slice(0, 50).map((row) => ({ ...row, title: "Corrected" }));
  const finish = await pausedIngest(job, rows.slice(100, 2300), [...rows.slice(2300), ...corrections]);
  await space.run("ingest", "bills.jsonl");
  expect(space.query("SELECT 1 FROM records WHERE run = 1")).not.toEqual([]);

  const during = await build(space.path("during"), job);
  expect(during.rows).toBe(100);
  await finish();
  expect(await build(space.path("again"), { ...job, from: during.out })).toMatchObject({
    id: during.id,
    matches: true,
  });
  expect((await build(space.path("after"), job)).rows).toBe(2400);
});

it("a killed run's rows join builds once another run has begun", async () => {
  const space = workspace({ "bills.jsonl": jsonLines(rows.slice(0, 100)) });
  const job = { db: space.db, corpus: "bills" };
  await space.run("ingest", "bills.jsonl");
  await ingestRows(rows.slice(100, 150), job);
  space.query("UPDATE runs SET finished = NULL, outcome = NULL, end_order = NULL WHERE id = 2");
  expect((await build(space.path("a"), job)).rows).toBe(100);
  await space.run("ingest", "bills.jsonl");
  expect((await build(space.path("b"), job)).rows).toBe(150);
});
