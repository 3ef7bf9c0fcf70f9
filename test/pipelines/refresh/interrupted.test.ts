/** Kills and full disks, met by the real command line. */
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ingest, refresh } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { seededRandom, uniform } from "../../../models/solvers/random.ts";
import { jsonLines } from "../../support/invented.ts";
import { DAY, HOUR, publisher, SLIGHT, WEIGHTY } from "../../support/publisher.ts";
import { newIn } from "../../support/refresh.ts";
import { BIN, contentsOf, workspace } from "../../support/workspace.ts";

const YEAR = new Date().getUTCFullYear();
const start = (space, ...args) => space.start(process.execPath, [BIN, ...args]);
/** No file may grow past the limit, which is how a full disk looks to the program. */
const onSmallDisk = (space, kilobytes, ...args) =>
  space.start("bash", ["-c", `ulimit -f ${kilobytes}; exec "$@"`, "-", process.execPath, BIN, ...args]).ended;
const isRunning = ({ exitCode, signalCode }) => exitCode === null && signalCode === null;

/**
 * A copy of a stopped process's files is what SIGKILL would have left at that instant, so one process can be
 * killed many times for the price of one start.
 */
async function remainsOf(child, space) {
  child.kill("SIGSTOP");
  const stat = `/proc/${child.pid}/stat`;
  do await sleep(2);
  while (isRunning(child) && existsSync(stat) && !/\) [TZ] /.test(readFileSync(stat, "utf8")));
  const copy = workspace();
  cpSync(space.folder, copy.folder, { recursive: true });
  child.kill("SIGCONT");
  return copy;
}

describe("an interrupted ingest, run again, equals one that was not", () => {
  const whole = workspace();
  // Enough for several transactions, with each instrument's two records in different ones.
  const rows = Array.from({ length: 250 }, (_, i) => ({
    id: `uksi/2031/${i + 1}`,
    title: `Invented ${i}`,
    summary: `${i} ${"x".repeat(6000)}`,
  }));
  const input = whole.write(
    "rows.jsonl",
    jsonLines([...rows, ...rows.map((row) => ({ ...row, made: "2031-01-01" }))]),
  );
  let expected;
  beforeAll(async () => {
    await ingest([input], { db: whole.db });
    expected = JSON.stringify(contentsOf(whole));
  });
  /** Returns how many records the interrupted run had kept. */
  const expectWholeAfterRerun = async (space) => {
    const result = await ingest([input], { db: space.db });
    expect(result).toMatchObject({ read: 500, failed: 0 });
    expect(JSON.stringify(contentsOf(space)) === expected).toBe(true);
    expect(space.query("PRAGMA quick_check")).toEqual([{ quick_check: "ok" }]);
    return result.unchanged;
  };

  it("after a kill at 20 random points", async () => {
    const random = seededRandom("ingest kills");
    const remains = [];
    while (remains.length < 20) {
      const space = workspace();
      const { child, ended } = start(space, "ingest", input);
      // A point counts only if something has been written since the last.
      const written = () => statSync(`${space.db}-wal`, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      for (let last = 0; isRunning(child); await sleep(uniform(random) * 10)) {
        if (written() === last) continue;
        remains.push(await remainsOf(child, space));
        last = written();
      }
      await ended;
    }
    const kept = [];
    for (const space of remains.slice(0, 20)) kept.push(await expectWholeAfterRerun(space));
    expect(kept.some((count) => count > 0 && count < 500)).toBe(true);
  }, 120_000);

  it.each([40, 4000])("after the disk fills at %i kB", async (kilobytes) => {
    const space = workspace();
    expect(await onSmallDisk(space, kilobytes, "ingest", input)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("full disk"),
    });
    await expectWholeAfterRerun(space);
  });
});

describe("an interrupted refresh, run again, equals one that was not", () => {
  const backfill = `${YEAR - 1}`;
  let site;
  let expected;
  let requests;
  const flags = () => ["refresh", "--source", site.url, "--backfill", backfill];
  /** The store, and every id that a digest told as new. */
  const outcome = (space) => ({
    ...contentsOf(space),
    queue: space.query("SELECT id FROM wanted ORDER BY id"),
    told: space
      .query("SELECT body FROM digests")
      .flatMap(({ body }) => newIn(JSON.parse(body)))
      .sort(),
    hasEachFile:
      readdirSync(space.path("sigleg-digest")).filter((name) => /^digest-\d+\.md$/.test(name)).length ===
      space.query("SELECT number FROM digests").length,
  });
  beforeAll(async () => {
    site = await publisher();
    site.listingPage = 6;
    for (let i = 1; i <= 12; i++)
      site.issue(
        `uksi/${YEAR}/${i}`,
        { ...(i % 3 ? SLIGHT : WEIGHTY), pdfOnly: i % 4 === 0 },
        { at: site.time - (2 + (i >> 1)) * HOUR },
      );
    site.issue(`ukdsi/${YEAR}/9780000000001`, WEIGHTY, { at: site.time - DAY });
    for (let i = 1; i <= 7; i++) site.hold(`uksi/${YEAR - 1}/${i}`);
    const whole = workspace();
    ({ requests } = await refresh({ db: whole.db, source: site.url, backfill }));
    expected = outcome(whole);
    expect(expected.told).toHaveLength(13);
  });
  const expectWholeAfterRerun = async (space) => {
    await refresh({ db: space.db, source: site.url, backfill });
    expect(outcome(space)).toEqual(expected);
  };

  it("after a kill at 30 random points", async () => {
    const random = seededRandom("refresh kills");
    const space = workspace();
    const { child, ended } = start(space, ...flags());
    const remains = [];
    expect(requests).toBeGreaterThan(30);
    // Each point falls a random while after an answer, and the next answer waits for it. The last is a real kill.
    let copying;
    site.fault = async () => {
      await copying;
      copying = sleep(uniform(random) * 8).then(async () => {
        if (remains.length < 29) remains.push(await remainsOf(child, space));
        else child.kill("SIGKILL");
      });
    };
    expect((await ended).signal).toBe("SIGKILL");
    site.fault = () => undefined;
    for (const left of [...remains, space]) await expectWholeAfterRerun(left);
  }, 120_000);

  it.each([700, 2500])("after the disk fills at %i kB", async (kilobytes) => {
    const space = workspace();
    expect(await onSmallDisk(space, kilobytes, ...flags())).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("full disk"),
    });
    await expectWholeAfterRerun(space);
  });
});
