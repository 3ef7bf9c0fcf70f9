import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { loadSettings, score, train } from "sigleg";
import { describe, expect, it } from "vitest";
import { clml } from "../../support/invented.ts";
import { ROOT, workspace } from "../../support/workspace.ts";

describe("options", () => {
  it.each([
    [{ features: "txt" }, "features: choose among text, categories, both."],
    [{ models: 0 }, "models: give a whole number from 1 to 10000."],
    [{ threads: "2" }, "threads: give a whole number from 1 to 64."],
    [{ parts: { learners: [{ name: "mine" }] } }, '"mine" needs a function "fit"'],
  ])("%j is refused by the library", async (options, message) => {
    await expect(train({ db: workspace().db, ...options })).rejects.toMatchObject({
      code: "USAGE",
      message: expect.stringContaining(message),
    });
  });

  it("are refused in the same words on the command line", async () => {
    const { code, stdout } = await workspace().run("train", "--min-raters", "0", "--json");
    expect([code, JSON.parse(stdout)]).toEqual([
      2,
      { error: "--min-raters: give a whole number of at least 1.", code: "USAGE" },
    ]);
  });

  it("are read from settings as people type them", async () => {
    const space = workspace({
      "s.yaml": 'Types: UKSI, wsi\nall_firms: "Yes"\nmax-requests: "7"\nbackfill: 2020\ncut:\n',
    });
    expect(await loadSettings(space.path("s.yaml"))).toMatchObject({
      types: ["uksi", "wsi"],
      allFirms: true,
      maxRequests: 7,
      backfill: "2020",
    });
  });

  it("stop a job whose signal has aborted, before it makes a store", async () => {
    const { db } = workspace();
    await expect(train({ db, signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
    await expect(score({ db })).rejects.toMatchObject({ code: "NOT_FOUND" });
  });
});

describe("settings that name no store", () => {
  it("keep it beside them", async () => {
    const space = workspace({ "a.xml": clml(), "srv/sigleg.yaml": "" });
    await space.run("ingest", "a.xml", "--config", "srv/sigleg.yaml");
    expect([existsSync(space.path("srv/sigleg.db")), existsSync(space.db)]).toEqual([true, false]);
  });

  it("stop where there is one only in the working folder", async () => {
    const space = workspace({ "a.xml": clml(), "srv/sigleg.yaml": "" });
    await space.run("ingest", "a.xml");
    const ingest = (...flags) => space.run("ingest", "a.xml", "--config", "srv/sigleg.yaml", ...flags);
    expect(await ingest()).toMatchObject({ code: 2, stderr: expect.stringMatching(/Move it.*into .*srv/) });
    expect(readdirSync(space.path("srv"))).toEqual(["sigleg.yaml"]);
    expect((await ingest("--db", space.path("srv/sigleg.db"))).code).toBe(0);
  });
});

it("a user who may not write a store can read it, even in an older format", () => {
  const stored = gunzipSync(readFileSync(join(ROOT, "test/fixtures/store-1.db.gz")));
  const space = workspace({ "sigleg.db": stored });
  // Root may write anything, so it loads the code and then becomes nobody.
  const program = `import { ingest, search } from "sigleg";
    import "./dist/rederive.cjs";
    const job = { db: ${JSON.stringify(space.db)} };
    if (process.getuid() === 0) process.setuid(65534);
    console.log((await search("penalty", job)).length, await ingest([], job).catch(({ code }) => code));`;
  chmodSync(space.db, 0o444);
  chmodSync(space.folder, 0o555);
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", program], {
    cwd: ROOT,
    encoding: "utf8",
  });
  chmodSync(space.folder, 0o755);
  expect(stdout, stderr).toBe("9 STORE\n");
  expect(readdirSync(space.folder)).toEqual(["sigleg.db"]);
  expect(readFileSync(space.db).equals(stored)).toBe(true);
});
