import fc from "fast-check";
import { exportDocuments, importFirms, importPositives, show } from "sigleg";
import { beforeEach, describe, expect, it } from "vitest";
import { loadPositives } from "../../../pipelines/labels/positives.ts";
import { reading } from "../../../pipelines/runtime/job.ts";
import { labelling } from "../../support/tables.ts";
import { workbook } from "../../support/workbook.ts";
import { positivesOf } from "../../support/workspace.ts";

let space;
beforeEach(async () => {
  space = await labelling();
});

it("takes ids, addresses and citations, and lists the rows that match nothing", async () => {
  space.write(
    "p.csv",
    "Instrument\nuksi/2021/1\nhttps://www.legislation.gov.uk/uksi/2021/2/made\nS.I. 2021 No. 40\nSI 2021/99\nthe hats one\n",
  );
  const { code, stdout, stderr } = await space.run("positives", "import", "p.csv", "--json");
  expect([code, JSON.parse(stdout)]).toMatchObject([3, { read: 5, added: 3, failed: 2 }]);
  expect(stderr).toMatch(
    /p\.csv, line 5: "SI 2021\/99" is not in the store\np\.csv, line 6: "the hats one" is not an id/,
  );
  expect(space.evidence()).toBe("1 2 40");
  expect(space.query("SELECT excerpt FROM rejects ORDER BY source")).toEqual([
    { excerpt: "SI 2021/99" },
    { excerpt: "the hats one" },
  ]);
  expect(await importPositives(space.path("p.csv"), space.options)).toMatchObject({ added: 0, unchanged: 3 });
});

it("applies the threshold of distinct raters on reading", async () => {
  await space.import("si\tfirm\n2021/1\tAsh\n2021/1\tBirch\n2021/2\tBéranger\n2021/2\tBERANGER LLP \n");
  expect(await positivesOf(space)).toEqual(["uksi/2021/1"]);
  expect(await positivesOf(space, "--min-raters", "1")).toEqual(["uksi/2021/1", "uksi/2021/2"]);
});

it("keeps to some raters by their names as well as their IDs", async () => {
  await space.import("id,rater\n2021/1,Ash Law LLP\n2021/2,Elm\n2021/3,Oak");
  const only = (...raters) =>
    reading(space.options, (store) => [...loadPositives(store, "legislation", { minRaters: 1 }, raters).ids]);
  expect(await only("Ash Law", "elm")).toEqual(["uksi/2021/1", "uksi/2021/2"]);
  expect(await only("ash-law")).toEqual(["uksi/2021/1"]);
});

it("keeps the source, rater and date as evidence", async () => {
  await space.import("id,case,date\n2021/1,A v B,01/02/2022\n2021/2,C v D,28/02/2022\n2021/3,E v F,44593", {
    raterColumn: "case",
    labels: "courts",
  });
  expect((await show("SI 2021/1", space.options)).evidence).toMatchObject([
    { set: "courts", source: "p.csv", rater: "A v B", date: "2022-02-01" },
  ]);
  expect((await show("SI 2021/3", space.options)).evidence).toMatchObject([{ date: "2022-02-01" }]);
});

describe("a column that says yes or no", () => {
  it.each([
    ["id,positive\n2021/1,TRUE\n2021/2,FALSE\n2021/3,", "1"],
    ["id,rater,Significant?\n2021/1,A,0\n2021/1,B,0\n2021/2,A,1.0", "2:A"],
    ["id,verdict\n2021/1,mattered\n2021/2,noise\n2021/3,Not important", "1"],
    ["id,positive,significant,withdrawn,raters\n2021/1,true,false,false,2\n2021/2,false,true,false,0", "1"],
    ["id,checked,pages\n2021/1,yes,0\n2021/2,yes,3", "1 2"],
    ["id,Is this significant? (Y/N)\n2021/1,Yes - a reform\n2021/2,No (technical)", "1"],
    ["id,assessment\n2021/1,https://papers.example/1\n2021/2,https://papers.example/2", "1 2"],
    ["id,note\n2021/1,y\n2021/2,z", "1 2"],
    ["id,isPositive\n2021/1,1\n2021/2,0", "1"],
    [
      "id,Subject,Why it is important,Revoked\n2021/1,Tax,A reform,no\n2021/2,Social exclusion,New,yes",
      "1 2",
    ],
    ["id,important\n2021/1,x\n2021/2,", "1"],
    ["id,Exclude\n2021/1,\n2021/2,x\n2021/3,no\n2021/4,duplicate", "1 3"],
    ["id,positive,false_positive\n2021/1,1,0\n2021/2,1,1\n2021/3,0,0", "1"],
    ["Significant,Not significant\n2021/1,2021/2\n2021/3,2021/4", "1 3"],
    ["id,procedure\n2021/1,Affirmative\n2021/2,Negative", "1 2"],
  ])("is obeyed in %j", async (table, evidence) => {
    await space.import(table);
    expect(space.evidence()).toBe(evidence);
  });

  it.each([
    "id,worth reading\n2021/1,yes\n2021/2,no",
    "id,next step\n2021/1,Keep\n2021/2,Drop",
    "id,wichtig\n2021/1,WAHR\n2021/2,FALSCH",
    "id,c\n2021/1,1\n2021/2,-1",
    "id,view\n2021/1,★\n2021/2,",
    "id,size\n2021/1,High\n2021/2,Low",
    "id,Significance (1-5)\n2021/1,5\n2021/2,2",
    "id,n_firms\n2021/1,3\n2021/2,0",
    "id,date,\n2021/1,,yes\n2021/2,,no",
    "id,top\n2021/1,x\n2021/2,",
    "id,verdict\n2021/1,yes\n2021/2,maybe",
    "id,grade\n2021/1,4\n2021/2,0",
    "id,important,relevant\n2021/1,1,0\n2021/2,0,1",
    `id,ok\n${"2021/1,yes\n".repeat(500)}2021/2,no`,
  ])("is asked about where it is unclear (%#)", async (table) => {
    await expect(space.import(table)).rejects.toMatchObject({
      code: "USAGE",
      message: expect.stringMatching(/p\.csv: .*--where/),
    });
    expect(space.evidence()).toBe("");
    await space.import(table, { allRows: true });
    expect(space.evidence()).toBe("1 2");
  });

  it.each(["id\nSignificant\n2021/1\nNot significant\n2021/2", "Key,Rejected\n2021/1,2021/2\n,2021/3"])(
    "is asked for where instruments stand under a heading that says no (%#)",
    (table) => expect(space.import(table)).rejects.toThrow("lists instruments under"),
  );

  it("is chosen with --where", async () => {
    space.write("p.csv", "id,Grade,area\n2021/1,4,Tax\n2021/2,3.0,tax\n2021/3,0,tax\n2021/4,4,hats");
    const where = ["grade=4", "grade=3", "area=TAX"].flatMap((condition) => ["--where", condition]);
    expect(await space.json("positives", "import", "p.csv", ...where)).toMatchObject({
      read: 4,
      added: 2,
      skipped: 2,
    });
    expect(space.evidence()).toBe("1 2");
    await expect(space.import("id,a\n2021/1,1", { where: "b=1" })).rejects.toThrow("no such column");
  });

  it("still holds when --where is about another", async () => {
    await space.import("id,positive,area\n2021/1,yes,tax\n2021/2,no,tax", { where: "area=tax" });
    expect(space.evidence()).toBe("1");
  });

  it.each(["csv", "jsonl", "parquet"])(
    "gives back the positives of sigleg's own export as %s",
    async (format) => {
      await space.import("2021/2\n2021/5");
      const out = space.path(`all.${format}`);
      await exportDocuments(out, space.options);
      const result = await importPositives(out, { ...space.options, labels: "again" });
      expect(result).toMatchObject({ read: 10, added: 2, skipped: 8 });
      expect(space.query("SELECT date FROM labels WHERE date IS NOT NULL")).toEqual([]);
    },
  );

  it.each([
    [
      "p.jsonl",
      '{"id":"2021/1","raters":["Ash","Elm"]}\n{"id":"2021/2","raters":["Ash"],"exclude":true}',
      "1:Ash 1:Elm",
    ],
    ["p.json", '[{"id":"2021/1","positive":false},{"id":"2021/2","positive":true}]', "2"],
    ["p.json", '["SI 2021/1","SI 2021/3"]', "1 3"],
  ])("is obeyed in %s", async (name, content, evidence) => {
    await space.import(content, {}, name);
    expect(space.evidence()).toBe(evidence);
  });

  it("corrects a file even where every row now says no", async () => {
    await space.import("id,positive\n2021/1,yes");
    await expect(space.import("id,positive\n2021/1,no")).rejects.toThrow("--replace");
    expect(await space.import("id,positive\n2021/1,no", { replace: true })).toMatchObject({ withdrawn: 1 });
  });
});

describe("raters", () => {
  it.each([
    ["id,rater\n2021/1,Ash\n2021/2,N/A\n2021/3,#REF!\n2021/4,", "1:Ash", 3],
    ["id,firms\n2021/1,Ash; Birch | Cedar\n2021/2,Ash", "1:Ash 1:Birch 1:Cedar 2:Ash", 0],
    ['id,firm\n2021/1,"Ash\nBirch"', "1:Ash 1:Birch", 0],
    [
      'id,firms\n2021/1,"Ash, Birch"\n2021/2,"Elm, LLP"\n2021/3,Oak & Yew',
      "1:Ash 1:Birch 2:Elm, LLP 3:Oak & Yew",
      0,
    ],
    ['id,firm\n2021/1,"Ash, Böhm & Co"', "1:Ash, Böhm & Co", 0],
    ["id,firm\n2021/1,Ash and Birch\n2021/2,Ash\n2021/3,Birch", "1:Ash 1:Birch 2:Ash 3:Birch", 0],
    ['id,firms\n2021/1,"Ash, Birch & Cedar"\n2021/2,3 firms\n2021/3,Elm', "3:Elm", 2],
    [
      'id,firm\n2021/1,"Ash\nLLP"\n2021/2,Oak &amp; Yew\n2021/3,"Elm &\nFir"',
      "1:Ash LLP 2:Oak & Yew 3:Elm & Fir",
      0,
    ],
    ["id,cited by\n2021/1,none\n2021/2,?\n2021/3,Ash; unknown\n2021/4,ditto", "3:Ash", 3],
    [`id,raters\n2021/1,"['Ash', 'Elm, LLP']"\n2021/2,[]`, "1:Ash 1:Elm, LLP", 1],
    ["id,Firm 1,Firm 2\n2021/1,Ash,Elm\n2021/2,Ash,\n2021/3,,", "1:Ash 1:Elm 2:Ash", 1],
    ["id,Law firm name\n2021/1,Ash / Elm", "1:Ash 1:Elm", 0],
    ["id,firm,reviewed by\n2021/1,Ash,Jo", "1:Ash", 0],
    [
      'id,rater\n2021/1,"Ash, Elm"\n2021/2,Ash\n2021/3,"Oak, Yew"\n2021/4,"Fir, J"',
      "1:Ash 1:Elm 2:Ash 4:Fir, J",
      1,
    ],
    ["id,rater\n2021/1,12\n2021/1,7", "1:12 1:7", 0],
  ])("are read from %j", async (table, evidence, failed) => {
    expect(await space.import(table)).toMatchObject({ failed });
    expect(space.evidence()).toBe(evidence);
  });

  it("are not counts", () =>
    expect(space.import("id,firms\n2021/1,12\n2021/2,7")).rejects.toThrow("holds counts"));

  it("are found wherever a column or the sheets name listed firms", async () => {
    await importFirms([space.write("f.csv", "firm\nAsh\nElm")], space.options);
    await space.import("id,Source\n2021/1,Ash\n2021/2,Elm LLP");
    await space.import(
      await workbook(...["Ash", "Oak"].map((name) => ({ name, rows: [["id"], ["2021/3"]] }))),
    );
    expect(space.evidence()).toBe("1:Ash 2:Elm LLP 3:Ash 3:Oak");
  });

  it("keep a name whole that a directory lists", async () => {
    await importFirms([space.write("f.csv", 'firm\n"Ash, Birch"\nElm')], space.options);
    await space.import('id,firms\n2021/1,"Ash, Birch"');
    expect(space.evidence()).toBe("1:Ash, Birch");
  });
});

it.each([
  ["SI 2021/1 and 2021/2", "1 2"],
  ["SI 2021/1, 2 and 3", "1 2 3"],
  ["uksi/2021/1; uksi/2021/2", "1 2"],
  ["2021/1, 2021/2", "1 2"],
  ["SI 2021/1 / 2021/2", "1 2"],
  ["SI 2021/1\n2021/2", "1 2"],
  ["SI 2021/1 + 2", "1 2"],
  ["SI 2021 No. 1 and No. 2", "1 2"],
  ["SI 2021/1, 2021", "1"],
  ["SI 2021/1 2", ""],
  ["SI 2021/1 or 2", ""],
  ["SI 2021 Nos. 1 and 2", "1 2"],
  ["Hat Sizes Regulations 2021 and SI 2021/3", "1 3"],
  ["The Hat Sizes Regulations 2021 (SI 2021/1), reg 4", "1"],
  ["SI 2021/1, 3 March 2021", "1"],
  ["SI 2021/1 (C. 2)", "1"],
  ["SI 2021/1 and 2021/99", ""],
  ["SI 2021/1; Unheard Of Regulations 2020", ""],
  ["SI 2021/1 to 2021/3", ""],
  ["SI 2021/1-3", ""],
])("a cell that reads %j gives all that it cites, or fails", async (cell, evidence) => {
  expect(await space.import(`instrument\n"${cell}"\n`)).toMatchObject({ read: 1, failed: evidence ? 0 : 1 });
  expect(space.evidence()).toBe(evidence);
});

it.each([
  ["Hats\nSI 2021/1\nSI 2021/2", 3, "1 2"],
  ["Hat Regs\nuksi 2021 5\nsi-2021-6\nSI 2021/2", 4, "2"],
  ["SI 2021/1\nreference\nSI 2021/2", 3, "1 2"],
  ["SI ref,Source,Notes\nSI 2021/1,Ash,x\nSI 2021/2,Birch,link\nSI 2021/3,Cedar,z", 3, "1 2 3"],
  ["Measure,Source,Notes\nlost,Ash,x\nmislaid,Elm,link\nSI 2021/3,Cedar,z", 3, "3"],
  ["Key SIs\nSI 2021/1", 1, "1"],
  ["Cited, as in SI 2021/9\n\nid\trater\nSI 2021/1\tAsh\nSI 2021/2\tElm", 2, "1:Ash 2:Elm"],
])("finding the header of %j drops no row", async (table, read, evidence) => {
  expect(await space.import(table)).toMatchObject({ read, skipped: 0 });
  expect(space.evidence()).toBe(evidence);
});

it.each([
  ["Instrument 1,Instrument 2\n2021/1,2021/2\n,2021/3", "1 2 3"],
  ["Year,SI number\n2021,1\n2021,2", "1 2"],
])("the instruments of %j are spread over columns", async (table, evidence) => {
  await space.import(table);
  expect(space.evidence()).toBe(evidence);
});

describe("a workbook", () => {
  it("gives every visible sheet of data, and says which", async () => {
    const result = await space.import(
      await workbook(
        { name: "Start here", rows: [["How to fill this in"], ["Write each like SI 2021/9"]] },
        {
          name: "Old",
          hidden: true,
          rows: [
            ["id", "rater"],
            ["SI 2021/8", "Ash"],
          ],
        },
        {
          name: "Spring",
          rows: [
            ["id", "rater"],
            ["SI 2021/1", "Ash"],
          ],
        },
        {
          name: "Autumn",
          rows: [
            ["Firm", "Instrument"],
            ["Elm", "SI 2021/2"],
            ["Oak", "SI 2021/99"],
          ],
        },
        {
          name: "Example",
          rows: [
            ["id", "rater"],
            ["SI 2021/7", "Your firm"],
          ],
        },
      ),
    );
    expect(space.evidence()).toBe("1:Ash 2:Elm");
    expect(result).toMatchObject({
      read: 3,
      failures: [{ source: expect.stringMatching(/p\.xlsx\[Autumn]$/), line: 3 }],
    });
    expect(space.notes.join()).toMatch(
      /read the sheets "Spring", "Autumn"\..*"Start here".*"Old": it is hidden/,
    );
  });

  it("takes no positives from a sheet whose name says no", async () => {
    const sheets = ["Important", "Not important"].map((name, i) => ({
      name,
      rows: [["id"], [`SI 2021/${i + 1}`]],
    }));
    expect(await space.import(await workbook(...sheets))).toMatchObject({ read: 2, skipped: 1 });
    expect(space.evidence()).toBe("1");
  });

  it("asks about a sheet that may hold more than positives", async () => {
    const sheets = ["Yes", "Excluded 2021", "All SIs"].map((name, i) => ({
      name,
      rows: [["id"], [`2021/${i + 1}`]],
    }));
    const book = await workbook(...sheets);
    await expect(space.import(book)).rejects.toThrow(/"All SIs".*--where "sheet=Yes"/);
    await space.import(book, { where: "sheet=Yes" });
    expect(space.evidence()).toBe("1");
  });

  it("obeys each sheet's own label", async () => {
    const sheets = ["positive", "Significant"].map((label, i) => ({
      name: `Part ${i}`,
      rows: [
        ["id", label],
        [`2021/${i + 1}`, "yes"],
        ["2021/5", "no"],
      ],
    }));
    await space.import(await workbook(...sheets, { name: "Notes on sources", rows: [["id"], ["2021/6"]] }));
    expect(space.evidence()).toBe("1 2");
  });

  it("loses no row to a formula that was saved without its value", async () => {
    const formulas = ['HYPERLINK("https://www.legislation.gov.uk/uksi/2021/4","Read")', '"SI 2021/"&2'];
    const rows = [["id"], ...formulas.map((formula) => [{ formula }])];
    expect(await space.import(await workbook({ rows }))).toMatchObject({ read: 2, added: 1, failed: 1 });
    expect(space.evidence()).toBe("4");
  });

  it("is refused if a stray cell makes it vast", async () => {
    const rows = [["id"], ["SI 2021/1"]];
    rows[500_000] = [...Array(25).fill(null), "stray"];
    await expect(space.import(await workbook({ rows }))).rejects.toMatchObject({ code: "LIMIT" });
  });

  it("repeats a merged cell, and follows links", async () => {
    const formula = {
      formula: 'HYPERLINK("https://www.legislation.gov.uk/uksi/2021/4","Read")',
      text: "Read",
    };
    await space.import(
      await workbook({
        rows: [
          ["Our list", null],
          ["rater", "link"],
          ["Ash", "SI 2021/1"],
          [null, "SI 2021/2"],
          ["Elm", "here"],
          ["Oak", formula],
          ["Yew", null],
        ],
        merged: ["A1:B1", "A3:A4", "B6:B7"],
        links: { B5: "https://www.legislation.gov.uk/uksi/2021/3/made" },
      }),
    );
    expect(space.evidence()).toBe("1:Ash 2:Ash 3:Elm 4:Oak 4:Yew");
  });
});

it("accounts for every row of any table", async () => {
  const row = fc.record({
    id: fc.constantFrom(
      "SI 2021/1",
      "uksi/2021/2",
      "2021/3, 4",
      "SI 2021/99",
      "link",
      "id",
      "Total",
      "# note",
      "NA",
      "",
    ),
    rater: fc.constantFrom("Ash", "Böhm; Elm", "rater", "reference", '"Q"', "two\nlines", "12", "-", ""),
    note: fc.constantFrom("x y", "link", "a,b;c", "url"),
  });
  const table = fc.record({
    rows: fc.array(row, { maxLength: 12 }),
    heading: fc.constantFrom("id", "Instrument", "SI ref", "Measure"),
    title: fc.constantFrom([], [["Our list"]], [["Instruments"], [""]]),
    format: fc.constantFrom(",", ";", "\t", "xlsx"),
    encoding: fc.constantFrom("utf8", "latin1"),
  });
  let tables = 0;
  await fc.assert(
    fc.asyncProperty(table, async ({ rows, heading, title, format, encoding }) => {
      const written = [...rows, { id: "SI 2021/5", rater: "Yew", note: "last" }].map(
        ({ id, rater, note }) => [id, rater, note],
      );
      const grid = [...title, [heading, "rater", "note"], ...written];
      const csv = grid
        .map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(format))
        .join("\r\n");
      const content = format === "xlsx" ? await workbook({ rows: grid }) : Buffer.from(csv, encoding);
      const { read, added, updated, unchanged, skipped, failed } = await space.import(
        content,
        {},
        `${tables++}.${format === "xlsx" ? format : "csv"}`,
      );
      expect([read, added + updated + unchanged + skipped + failed]).toEqual([
        written.length,
        written.length,
      ]);
      expect(added).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 150 },
  );
});
