import { renameSync, rmSync } from "node:fs";
import Database from "better-sqlite3";
import { importFirms, importHits, importPositives, ingest, listFirms, show } from "sigleg";
import { beforeEach, describe, expect, it } from "vitest";
import { FORMAT_1 } from "../../../connectors/store/migrations/format-1.ts";
import { APPLICATION_ID } from "../../../connectors/store/schema.ts";
import { labelling } from "../../support/tables.ts";

let space;
beforeEach(async () => {
  space = await labelling();
});
const list = (...numbers) => numbers.map((number) => `2021/${number}\n`).join("");
const fids = async () => (await listFirms(space.options)).map(({ fid }) => fid);
const firms = (name, content, more) =>
  importFirms([space.write(name, content)], { ...space.options, ...more });

describe("a file that comes again", () => {
  it("may grow without a word", async () => {
    await space.import(list(1));
    expect(await space.import(list(1, 2))).toMatchObject({ added: 1, unchanged: 1, withdrawn: 0 });
  });

  it("lacks nothing when a draft that it named has since been made", async () => {
    const draft = "ukdsi/2021/9780000000001";
    await ingest([space.write("d.jsonl", JSON.stringify({ id: draft, title: "Invented" }))], space.options);
    await space.import(draft);
    space.query(`INSERT INTO successions VALUES ('${draft}', 'uksi/2021/1', 1)`);
    expect(await space.import(draft)).toMatchObject({ read: 1, failed: 0, withdrawn: 0 });
  });

  it("must say what it means by lacking rows", async () => {
    await space.import("id,firm\n2021/1,Ashbyy");
    const corrected = "id,firm\n2021/1,Ashby";
    await expect(space.import(corrected)).rejects.toMatchObject({
      code: "USAGE",
      message: expect.stringMatching(/--replace.*--add/),
    });
    expect(space.evidence()).toBe("1:Ashbyy");
    await space.import(corrected, { add: true });
    expect(space.evidence()).toBe("1:Ashby 1:Ashbyy");
    expect(await space.import(corrected, { replace: true })).toMatchObject({ unchanged: 1, withdrawn: 1 });
    expect(space.evidence()).toBe("1:Ashby");
    expect(space.query("SELECT * FROM labels")).toHaveLength(2);
  });

  it("replaces neither its namesake nor another label set", async () => {
    await space.import(list(1, 2), { replace: true }, "a/p.csv");
    await space.import(list(2, 3), { replace: true }, "b/p.csv");
    await space.import(list(5), { labels: "other" }, "b/p.csv");
    await space.import(list(4), { replace: true }, "b/p.csv");
    expect(space.evidence()).toBe("1 2 4 5");
  });

  it.each(["id,rater\n,A", "id\n2021/99", "id\n", `id,rater\n${"2021/2,A\n".repeat(300)}2021/3,"A`])(
    "withdraws nothing if it is unusable (%#)",
    async (content) => {
      await space.import(list(1));
      await expect(space.import(content, { replace: true })).rejects.toMatchObject({ code: "BAD_INPUT" });
      expect(space.evidence()).toBe("1");
    },
  );

  it("is found after a move, or asked about", async () => {
    await space.import(list(1, 2, 3), {}, "a/p.csv");
    renameSync(space.path("a"), space.path("b"));
    expect(await space.import(list(1, 2), { replace: true }, "b/p.csv")).toMatchObject({
      unchanged: 2,
      withdrawn: 1,
    });
    rmSync(space.path("b/p.csv"));
    await expect(space.import(list(7), { replace: true }, "c/p.csv")).rejects.toThrow(/--was ".*b\/p\.csv"/);
    await space.import(list(2, 7), { replace: true, was: space.path("b/p.csv") }, "c/renamed.csv");
    expect(space.evidence()).toBe("2 7");
  });

  it("leaves a firm that another file lists", async () => {
    await firms("london.csv", "firm,year\nAsh,2030\nBirch,2030");
    await firms("north.csv", "firm,year\nAsh,2030\nCedar,2030");
    await firms("london.csv", "firm,year\nElm,2030", { replace: true });
    expect(await fids()).toEqual(["ash", "cedar", "elm"]);
  });

  it("updates its hit counts, and accounts for each row", async () => {
    const hits = (content, more) => importHits(space.write("h.csv", content), { ...space.options, ...more });
    expect(await hits("id,hits\n2021/1,5\n2021/2,7\n2021/3,\n2021/4,many\n2021/1,6")).toMatchObject({
      read: 5,
      added: 2,
      skipped: 1,
      failed: 2,
      counts: 2,
    });
    expect(space.query("SELECT * FROM rejects")).toHaveLength(2);
    expect(await hits("id,hits\n2021/1,5\n2021/2,8")).toMatchObject({ unchanged: 1, updated: 1 });
    expect(await hits("id,hits\n2021/2,8", { replace: true })).toMatchObject({ withdrawn: 1 });
    const held = async (id) => (await show(id, space.options)).hitCounts.map(({ hits }) => hits);
    expect([await held("2021/1"), await held("2021/2")]).toEqual([[], [8]]);
  });
});

describe("rows from a store of format 1", () => {
  /** Each import is `[path, numbers]`. */
  function formerStore(...imports) {
    const old = space.path("old.db");
    const database = new Database(old).exec(
      `${FORMAT_1}; PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = 1`,
    );
    const columns = database
      .prepare("SELECT group_concat(name) FROM pragma_table_info('documents')")
      .pluck()
      .get();
    database.exec(`ATTACH '${space.db}' AS now; INSERT INTO documents SELECT ${columns} FROM now.documents`);
    for (const [run, [name, numbers]] of imports.entries()) {
      database.exec(`INSERT INTO runs VALUES (${run + 1}, 'positives import', '2030-01-01', '2030-01-01', 'done', '{}');
        INSERT INTO sources VALUES ('${space.write(name, list(...numbers))}', '${run}', 1, ${run + 1});
        INSERT INTO labels (document, label_set, source, run) SELECT key, 'default', 'p.csv', ${run + 1} FROM documents
          WHERE id IN (${numbers.map((number) => `'uksi/2021/${number}'`)})`);
    }
    database.close();
    renameSync(old, space.db);
  }

  it("are unchanged by their own file, and replaced by its correction", async () => {
    formerStore(["p.csv", [1, 2]]);
    expect(await importPositives(space.path("p.csv"), space.options)).toMatchObject({ unchanged: 2 });
    await space.import(list(3), { replace: true });
    expect(space.evidence()).toBe("3");
  });

  it("are told from a namesake's", async () => {
    formerStore(["a/p.csv", [1]], ["b/p.csv", [2]]);
    await space.import(list(3), { replace: true }, "b/p.csv");
    expect(space.evidence()).toBe("1 3");
  });

  it("are still their own file's after a namesake is added", async () => {
    formerStore(["a/p.csv", [1, 2]]);
    await space.import(list(5), { add: true }, "b/p.csv");
    await space.import(list(3), { replace: true }, "a/p.csv");
    expect(space.evidence()).toBe("3 5");
  });

  it("are asked about while the first file is still there, and found once it has moved", async () => {
    formerStore(["a/p.csv", [1, 2, 3]]);
    await expect(space.import(list(1, 2), { replace: true }, "b/p.csv")).rejects.toThrow("--was");
    rmSync(space.path("a/p.csv"));
    await space.import(list(1, 2), { replace: true }, "b/p.csv");
    expect(space.evidence()).toBe("1 2");
  });
});
