import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Store } from "../../connectors/store/store.ts";
import { clml } from "../support/invented.ts";
import { workspace } from "../support/workspace.ts";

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
    const space = workspace({ "a.xml": clml(), "etc/mine.yaml": "DB: ../var/laws.db\nmin-raters: 1\n" });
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
