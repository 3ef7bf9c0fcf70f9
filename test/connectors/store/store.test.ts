import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { MIGRATIONS } from "../../../connectors/store/schema.ts";
import { Store } from "../../../connectors/store/store.ts";
import { clml } from "../../support/invented.ts";
import { ROOT, workspace } from "../../support/workspace.ts";

const PAGE = 16_384;

function damage(space, change) {
  Store.forWriting(space.db).close();
  space.write("sigleg.db", change(readFileSync(space.db)));
}

describe("the store", () => {
  it.each([
    ["another program's database", (space) => space.query("CREATE TABLE theirs (x)"), /not a sigleg store/],
    [
      "a file that is no database",
      (space) => space.write("sigleg.db", "Dear diary, ".repeat(100)),
      /sigleg\.db failed: file is not a database/,
    ],
    [
      "a store from a newer version",
      (space) => {
        Store.forWriting(space.db).close();
        space.query("PRAGMA user_version = 999");
      },
      /newer sigleg/,
    ],
    [
      "a store that is cut short",
      (space) => damage(space, (bytes) => bytes.subarray(0, 100_000)),
      /is damaged.*backup/,
    ],
    [
      "a store with one bad page, in a table that the command never reads",
      (space) =>
        damage(space, (bytes) => {
          const [{ rootpage }] = space.query("SELECT rootpage FROM sqlite_schema WHERE name = 'digests'");
          return bytes.fill(7, (rootpage - 1) * PAGE, rootpage * PAGE);
        }),
      /is damaged.*backup/,
    ],
  ])("refuses %s untouched", async (_, make, message) => {
    const space = workspace({ "a.xml": clml() });
    make(space);
    const state = () => [readFileSync(space.db).toString("hex"), readdirSync(space.folder)];
    const before = state();
    expect(await space.run("ingest", "a.xml")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
    expect(state()).toEqual(before);
  });

  it.each(MIGRATIONS.map((_, i) => i + 1))("opens a store of format %i, whole", async (format) => {
    const space = workspace({
      "sigleg.db": gunzipSync(readFileSync(join(ROOT, `test/fixtures/store-${format}.db.gz`))),
    });
    expect(space.query("PRAGMA user_version")).toEqual([{ user_version: format }]);
    expect(await space.json("status")).toMatchObject({
      instruments: 41,
      models: ["kept"],
      labels: [{ rows: 8 }],
    });
    expect(await space.json("show", "uksi/2031/1")).toMatchObject({
      made: "2031-03-04",
      evidence: [{ source: "p.csv" }],
    });
    expect(await space.json("search", "penalty")).toHaveLength(9);
    expect((await space.json("digest")).entries).toMatchObject([{ id: "uksi/2031/41" }]);
    const stored = await space.json("score", "--years", "2031");
    space.query("DELETE FROM scores");
    expect(await space.json("score", "--years", "2031")).toEqual(stored);
    expect(await space.json("ingest", space.write("new.xml", clml({ id: "uksi/2031/99" })))).toMatchObject({
      added: 1,
    });
  });

  it("is not blocked by a torn lock file", async () => {
    const space = workspace({ "a.xml": clml(), "sigleg.db-lock": Buffer.alloc(4096) });
    expect(await space.json("ingest", "a.xml")).toMatchObject({ added: 1 });
  });

  it("is upgraded whole or not at all", () => {
    const space = workspace();
    Store.forWriting(space.db).close();
    const state = () => [space.query("SELECT name FROM sqlite_schema"), space.query("PRAGMA user_version")];
    const before = state();
    try {
      MIGRATIONS.push("CREATE TABLE later (x)", "DROP TABLE missing");
      expect(() => Store.forReading(space.db)).toThrow("no such table");
      expect(state()).toEqual(before);
      MIGRATIONS.splice(-1, 1, "INSERT INTO later VALUES (1)");
      Store.forReading(space.db).close();
      expect(space.query("SELECT * FROM later")).toEqual([{ x: 1 }]);
    } finally {
      MIGRATIONS.splice(-2);
    }
  });

  it("is made only by commands that fill it, and announced", async () => {
    const space = workspace({ "a.xml": clml() });
    for (const command of ["status", "train", "score"]) {
      expect(await space.run(command)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining("There is no store at sigleg.db"),
      });
    }
    expect(readdirSync(space.folder)).toEqual(["a.xml"]);
    expect((await space.run("ingest", "a.xml")).stderr).toBe("Made a new store at sigleg.db.\n");
    expect((await space.run("ingest", "a.xml")).stderr).toBe("");
  });
});

describe("settings", () => {
  it("resolve paths beside their file, and give way to flags", async () => {
    const space = workspace({ "a.xml": clml(), "etc/mine.yaml": "DB:\u00a0../var/laws.db\rmin-raters: 1\r" });
    await space.run("ingest", "a.xml", "--config", "etc/mine.yaml");
    expect(await space.json("status", "--db", "var/laws.db")).toMatchObject({ instruments: 1 });
    expect((await space.run("status", "--config", "etc/mine.yaml", "--db", "other.db")).stderr).toContain(
      "no store at other.db",
    );
  });

  it.each([
    ["minRatres: 2", 'sigleg.yaml: there is no setting "minRatres". Did you mean "minRaters"?'],
    ["minRaters: 0", "sigleg.yaml: minRaters:"],
    ["db: [", "sigleg.yaml: "],
  ])("refuse %s", async (text, message) => {
    expect(await workspace({ "sigleg.yaml": text }).run("status")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
