/** What a scheduled job meets: overlaps, Ctrl-C and monitors. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { harvest, importFirms, ingest, refresh, status } from "sigleg";
import { describe, expect, it, vi } from "vitest";
import { corpus, jsonLines } from "../../support/invented.ts";
import { morning } from "../../support/morning.ts";
import { DAY, HOUR, publisher, SLIGHT, WEIGHTY } from "../../support/publisher.ts";
import { serve } from "../../support/server.ts";
import { ROOT, workspace } from "../../support/workspace.ts";

const YEAR = new Date().getUTCFullYear();

/** Holds back answers until it is opened. */
function gate() {
  const controls = {};
  controls.reached = new Promise((resolve) => Object.assign(controls, { reach: resolve }));
  const opened = new Promise((resolve) => Object.assign(controls, { open: resolve }));
  controls.wait = () => {
    controls.reach();
    return opened;
  };
  return controls;
}

it("of two overlapping refreshes the second says so and leaves, while readers work", async () => {
  const { site, space, job, run } = await morning();
  site.issue("uksi/2031/1");
  const midway = gate();
  site.fault = ({ path }) => (path.endsWith(".xml") ? midway.wait() : undefined);
  const first = run();
  await midway.reached;
  site.drain();
  expect(await space.run("refresh", "--source", site.url)).toMatchObject({
    code: 75,
    stderr: expect.stringContaining("Another run of refresh"),
  });
  expect(site.drain()).toEqual([]);
  expect((await status(job)).pending).toBe(1);
  midway.open();
  expect((await first).digest.entries).toMatchObject([{ title: SLIGHT.title }]);
});

describe("a refresh writes its digest", () => {
  it("during yesterday's long harvest, starts no second one, and both end well", async () => {
    const { site, space, job, run } = await morning();
    const slow = gate();
    const firm = await serve(async ({ path }) => {
      if (path !== "/") return { status: 404 };
      await slow.wait();
      return {
        body: "<html><title>News</title><p>Invented news.</p></html>",
        headers: { "content-type": "text/html" },
      };
    });
    await importFirms([space.write("firms.csv", `name,website\nInvented LLP,${firm.url}\n`)], job);
    const notes = [];
    const reporter = { note: (message) => notes.push(message), progress: () => undefined };
    const options = { crawl: true, allFirms: true, allowPrivateHosts: true, crawlDelaySeconds: 0, reporter };
    site.issue("uksi/2031/2");
    const yesterday = run(options);
    await Promise.race([slow.reached, yesterday]);

    site.time += DAY;
    site.issue("uksi/2031/1");
    expect(await run(options)).toMatchObject({ announced: 1, harvest: undefined });
    expect(space.read("sigleg-digest/latest.md")).toContain("uksi/2031/1");
    expect(notes).toContain("Another harvest is still running, so none was started.");
    await expect(harvest({ ...job, ...options })).rejects.toMatchObject({ code: "BUSY" });
    slow.open();
    expect((await yesterday).harvest).toMatchObject({ sites: 1, failed: 0 });
    expect(space.query("SELECT outcome FROM runs WHERE outcome IS NOT 'done'")).toEqual([]);
  });

  it("during a training by another process, and starts no second one", async () => {
    const { site, space, job, run } = await morning();
    const rows = space.write("rows.jsonl", jsonLines(corpus()));
    await ingest([rows], { ...job, corpus: "papers" });
    // The learner's process stands still in the middle of its run, as it would for an hour's computing.
    const program = space.write(
      "train.mjs",
      `import { readSync, writeSync } from "node:fs";
       import { train } from ${JSON.stringify(pathToFileURL(join(ROOT, "dist/index.cjs")).href)};
       let isHeld = false;
       const hold = () => isHeld || ((isHeld = true), writeSync(1, "training"), readSync(0, Buffer.alloc(1)));
       await train({ corpus: "papers", reporter: { note() {}, progress: hold } });`,
    );
    const training = space.start(process.execPath, [program]);
    await once(training.child.stdout, "data");
    site.issue("uksi/2031/1");
    expect(await run({ retrainDays: 7 })).toMatchObject({ announced: 1, retraining: undefined });
    training.child.stdin.end("go");
    expect(await training.ended).toMatchObject({ code: 0, stderr: "" });
    expect(
      space.query("SELECT command FROM runs WHERE outcome = 'done' ORDER BY end_order").slice(1),
    ).toEqual([{ command: "refresh" }, { command: "train" }]);
  });
});

it("an abort ends the wait between requests, is no failed record, and loses nothing", async () => {
  const { site, space, run, told } = await morning();
  site.issue("uksi/2031/1");
  const stop = new AbortController();
  site.fault = ({ path }) => {
    if (!path.endsWith(".xml")) return undefined;
    setTimeout(() => stop.abort(), 20);
    return { status: 429, headers: { "retry-after": "100" } };
  };
  await expect(run({ signal: stop.signal })).rejects.toMatchObject({ name: "AbortError" });
  expect(space.query("SELECT * FROM rejects")).toEqual([]);
  site.fault = () => undefined;
  expect(await told()).toEqual(["uksi/2031/1"]);
});

it("a monitor sees a refusal, and a last good run that is too old", async () => {
  const site = await publisher();
  site.issue(`uksi/${YEAR}/1`, SLIGHT, { at: site.time - 2 * DAY });
  const space = workspace();
  const isStale = async (maxAge) => (await status({ db: space.db, maxAge })).stale;
  await refresh({ db: space.db, source: site.url, now: () => new Date(Date.now() - 27 * HOUR) });
  site.fault = () => ({ status: 437 });
  expect(
    await space.run("refresh", "--source", site.url.replace("//", "//me:hunter2@"), "--quiet"),
  ).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/^(?!.*hunter2).*HTTP 437/s),
  });
  expect(site.requests.at(-1).headers.authorization).toBe(`Basic ${btoa("me:hunter2")}`);
  expect(readFileSync(space.db, "latin1")).not.toContain("hunter2");
  expect(await space.run("status", "--max-age", "26h")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no refresh has ended well"),
  });
  expect(await isStale("2d")).toBe(false);
  site.fault = () => undefined;
  expect(await space.run("refresh", "--source", site.url, "--quiet")).toMatchObject({
    code: 0,
    stdout: "",
    stderr: "",
  });
  expect(await isStale("26h")).toBe(false);
});

it("a failed delivery fails the run and the monitor, but only after the rest is fetched", async () => {
  const { site, job, run } = await morning();
  const hook = { status: 404 };
  vi.stubEnv("INVENTED_HOOK", (await serve(() => hook)).url);
  const options = { profiles: { all: { webhook: "INVENTED_HOOK" } } };
  const monitor = () => status({ ...job, maxAge: "26h" });
  site.issue("uksi/2031/1", WEIGHTY);
  await expect(run(options)).rejects.toMatchObject({ code: "NETWORK" });
  expect(await monitor()).toMatchObject({
    stale: true,
    listingsLeft: 0,
    failedDeliveries: [{ profile: "all" }],
  });
  hook.status = 200;
  await run(options);
  expect(await monitor()).toMatchObject({ stale: false, failedDeliveries: [] });
});

it("a run that fails after its digest still gives a reader of JSON that digest", async () => {
  const site = await publisher();
  site.issue(`uksi/${YEAR}/1`);
  site.fault = ({ path }) => (path.endsWith(".xml") ? { status: 504 } : undefined);
  const { code, stdout } = await workspace().run("refresh", "--json", "--source", site.url);
  expect([code, JSON.parse(stdout)]).toMatchObject([
    1,
    { error: expect.stringContaining("504"), digest: { entries: [{ id: `uksi/${YEAR}/1` }] } },
  ]);
});
