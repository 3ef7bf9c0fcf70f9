import { importPositives, ingest, show } from "sigleg";
import { beforeEach, describe, expect, it } from "vitest";
import { jsonLines } from "../../support/invented.ts";
import { positivesOf, workspace } from "../../support/workspace.ts";

describe("positives import", () => {
  let space;
  const positives = (...flags) => positivesOf(space, ...flags);
  beforeEach(async () => {
    space = workspace({
      "c.jsonl": jsonLines(
        ["uksi/2021/1", "uksi/2021/2", "uksi/2021/3", "wsi/2021/4"].map((id) => ({ id, title: "Invented" })),
      ),
    });
    await ingest([space.path("c.jsonl")], space);
  });

  it("takes ids, addresses and citations, and lists the rows that match nothing", async () => {
    space.write(
      "p.csv",
      "Instrument\nuksi/2021/1\nhttps://www.legislation.gov.uk/uksi/2021/2/made\nS.I. 2021 No. 4\nSI 2021/99\nthe hats one\n",
    );
    const { code, stdout, stderr } = await space.run("positives", "import", "p.csv", "--json");
    expect([code, JSON.parse(stdout)]).toMatchObject([3, { read: 5, added: 3, failed: 2 }]);
    expect(stderr).toMatch(
      /p\.csv, line 5: "SI 2021\/99" is not in the store\np\.csv, line 6: "the hats one" is not one id/,
    );
    expect(await positives()).toEqual(["wsi/2021/4", "uksi/2021/1", "uksi/2021/2"]);
    expect(await space.json("positives", "import", "p.csv")).toMatchObject({ added: 0, unchanged: 3 });
  });

  it("applies the threshold of distinct raters on reading", async () => {
    await importPositives(
      space.write("p.tsv", "si\tfirm\n2021/1\tAsh\n2021/1\tBirch\n2021/2\tAsh\n2021/2\tASH \n2021/3\t\n"),
      space,
    );
    expect(await positives()).toEqual(["uksi/2021/1", "uksi/2021/3"]);
    expect(await positives("--min-raters", "1")).toEqual(["uksi/2021/1", "uksi/2021/2", "uksi/2021/3"]);
    expect(await positives("--min-raters", "3")).toEqual(["uksi/2021/3"]);
  });

  it("keeps the source, rater and date as evidence", async () => {
    await importPositives(
      space.write("p.csv", "id,case,date\n2021/1,A v B,01/02/2022\n2021/2,C v D,28/02/2022\n"),
      { db: space.db, raterColumn: "case", labels: "courts" },
    );
    expect((await show("SI 2021/1", space)).evidence).toMatchObject([
      { set: "courts", source: "p.csv", rater: "A v B", date: "2022-02-01" },
    ]);
    expect(await positives("--min-raters", "1")).toEqual([]);
  });

  it("replaces a file's earlier rows when asked, without erasing them", async () => {
    await importPositives(space.write("p.csv", "2021/1\n2021/2\n"), space);
    await importPositives(space.write("p.csv", "2021/2\n2021/3\n"), { db: space.db, replace: true });
    expect(await positives()).toEqual(["uksi/2021/2", "uksi/2021/3"]);
    expect(space.query("SELECT * FROM labels")).toHaveLength(4);
  });
});
