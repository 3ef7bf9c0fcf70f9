/** What a scheduled job meets: kills, full disks, overlaps and monitors. These run the real command line. */
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ingest, refresh } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { seededRandom, uniform } from "../../../models/solvers/random.ts";
import { jsonLines } from "../../support/invented.ts";
import { DAY, HOUR, publisher, SLIGHT, WEIGHTY } from "../../support/publisher.ts";
import { BIN, contentsOf, workspace } from "../../support/workspace.ts";

const YEAR = new Date().getUTCFullYear();
const start = (space, ...args) => space.start(process.execPath, [BIN, ...args]);
/** No file may grow past the limit, which is how a full disk looks to the program. */
const onSmallDisk = (space, kilobytes, ...args) =>
  space.start("bash", ["-c", `ulimit -f ${kilobytes}; exec "$@"`, "-", process.execPath, BIN, ...args]).ended;

describe("an interrupted ingest, run again, equals one that was not", () => {
  const whole = workspace();
  // Enough for several transactions, with each instrument's two records in different ones.
  const rows = Array.from({ length: 3000 }, (_, i) => ({
    id: `uksi/2031/${i + 1}`,
    title: `Invented ${i}`,
    summary: `${i} ${"x".repeat(2500)}`,
  }));
  const input = whole.write(
    "rows.jsonl",
    jsonLines([...rows, ...rows.map((row) => ({ ...row, made: "2031-01-01" }))]),
  );
  let duration;
  let expected;
  beforeAll(async () => {
    const started = performance.now();
    await whole.run("ingest", input);
    duration = performance.now() - started;
    expected = JSON.stringify(contentsOf(whole));
  });
  const expectWholeAfterRerun = async (space) => {
    expect(await ingest([input], { db: space.db, threads: 1 })).toMatchObject({ read: 6000, failed: 0 });
    expect(JSON.stringify(contentsOf(space)) === expected).toBe(true);
    expect(space.query("PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
  };

  it("after SIGKILL at 20 random points", async () => {
    const random = seededRandom("ingest kills");
    for (let kills = 0; kills < 20; ) {
      const space = workspace();
      const { child, ended } = start(space, "ingest", input);
      await sleep(uniform(random) * duration);
      child.kill("SIGKILL");
      if ((await ended).signal) kills++;
      await expectWholeAfterRerun(space);
    }
  }, 300_000);

  it.each([40, 20_000])("after the disk fills at %i kB", async (kilobytes) => {
    const space = workspace();
    expect(await onSmallDisk(space, kilobytes, "ingest", input)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("full disk"),
    });
    await expectWholeAfterRerun(space);
  });
});

describe("an interrupted refresh, run again, equals one that was not", () => {
  const options = { backfill: `${YEAR - 1}` };
  let site;
  let expected;
  let requests;
  const flags = () => ["refresh", "--source", site.url, "--backfill", options.backfill];
  /** The store, and every id in every digest that was written. */
  const outcome = (space) => ({
    ...contentsOf(space),
    wanted: space.query("SELECT id FROM wanted ORDER BY id"),
    told: readdirSync(space.path("sigleg-digest"))
      .filter((name) => /^digest-\d+\.md$/.test(name))
      .flatMap((name) => space.read(`sigleg-digest/${name}`).match(/(?<=gov\.uk\/)uk\w+\/\d+\/\d+/g))
      .sort(),
  });
  beforeAll(async () => {
    site = await publisher();
    site.listingPage = 4;
    for (let i = 1; i <= 24; i++)
      site.issue(
        `uksi/${YEAR}/${i}`,
        { ...(i % 3 ? SLIGHT : WEIGHTY), pdfOnly: i % 4 === 0 },
        { at: site.time - (2 + (i >> 1)) * HOUR },
      );
    site.issue(`ukdsi/${YEAR}/9780000000001`, WEIGHTY, { at: site.time - DAY });
    for (let i = 1; i <= 9; i++) site.hold(`uksi/${YEAR - 1}/${i}`);
    const whole = workspace();
    await whole.run(...flags());
    requests = site.drain().length;
    expected = outcome(whole);
    expect(expected.told).toHaveLength(25);
  });
  const expectWholeAfterRerun = async (space) => {
    site.fault = () => undefined;
    await refresh({ db: space.db, source: site.url, ...options });
    expect(outcome(space)).toEqual(expected);
  };

  it("after SIGKILL at 30 random points", async () => {
    const random = seededRandom("refresh kills");
    for (let kills = 0; kills < 30; ) {
      const space = workspace();
      const { child, ended } = start(space, ...flags());
      let left = Math.ceil(uniform(random) * requests);
      const delay = uniform(random) * 12;
      site.fault = () => void (--left === 0 && setTimeout(() => child.kill("SIGKILL"), delay));
      if ((await ended).signal) kills++;
      await expectWholeAfterRerun(space);
    }
  }, 300_000);

  it.each([1000, 3000, 7000])("after the disk fills at %i kB", async (kilobytes) => {
    const space = workspace();
    expect(await onSmallDisk(space, kilobytes, ...flags())).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("full disk"),
    });
    await expectWholeAfterRerun(space);
  });
});

it("of two overlapping runs the second says so and leaves, while readers work", async () => {
  const site = await publisher();
  site.issue(`uksi/${YEAR}/1`);
  const space = workspace();
  let release;
  const isMidway = new Promise((arrived) => {
    site.fault = ({ path }) =>
      path.endsWith(".xml")
        ? new Promise((resolve) => {
            release = resolve;
            arrived();
          })
        : undefined;
  });
  const first = space.run("refresh", "--source", site.url);
  await isMidway;
  site.drain();
  expect(await space.run("refresh", "--source", site.url)).toMatchObject({
    code: 75,
    stderr: expect.stringContaining("Another run is writing"),
  });
  expect(site.drain()).toEqual([]);
  for (const command of [
    "status",
    "search parish",
    `show uksi/${YEAR}/1`,
    "score",
    "digest",
    "models list",
    "export --out a.csv",
  ]) {
    expect((await space.run(...command.split(" "))).code, command).toBe(0);
  }
  release();
  expect(await first).toMatchObject({ code: 0, stdout: expect.stringContaining(SLIGHT.title) });
});

it("a monitor sees a refusal, and a last good run that is too old", async () => {
  const site = await publisher();
  const space = workspace();
  await refresh({ db: space.db, source: site.url, now: () => new Date(Date.now() - 27 * HOUR) });
  site.fault = () => ({ status: 437 });
  expect(await space.run("refresh", "--source", site.url, "--quiet")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("HTTP 437"),
  });
  expect(await space.run("status", "--max-age", "26h")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no refresh has ended well"),
  });
  expect((await space.run("status", "--max-age", "2d")).code).toBe(0);
  site.fault = () => undefined;
  expect(await space.run("refresh", "--source", site.url, "--quiet")).toMatchObject({
    code: 0,
    stdout: "",
    stderr: "",
  });
  expect((await space.run("status", "--max-age", "26h")).code).toBe(0);
  expect((await space.json("status")).runs.map(({ outcome, summary }) => [outcome, summary.read])).toEqual([
    ["done", 0],
    ["failed", 0],
    ["done", 0],
  ]);
});

it("a password in the source reaches the site, and neither the output nor the store", async () => {
  const site = await publisher();
  site.issue(`uksi/${YEAR}/1`);
  site.fault = ({ path }) => (path.endsWith(".xml") ? { status: 403 } : undefined);
  const space = workspace();
  const { stderr } = await space.run("refresh", "--source", site.url.replace("//", "//me:hunter2@"));
  expect(site.requests.at(-1).headers.authorization).toBe(`Basic ${btoa("me:hunter2")}`);
  expect(stderr).toContain("HTTP 403");
  expect(stderr + readFileSync(space.db, "latin1")).not.toContain("hunter2");
});
