import { explainFirm, importFirms, listFirms } from "sigleg";
import { describe, expect, it, vi } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { serve } from "../../support/server.ts";
import { workbook } from "../../support/workbook.ts";
import { hasShared, shared, workspace } from "../../support/workspace.ts";

const raters = async (options) => (await listFirms(options)).flatMap(({ fid, rater }) => (rater ? fid : []));

describe("directories", () => {
  it("list no firm in a year that does not list it", async () => {
    const space = workspace({
      "long.csv": "firm,year,ranked\nAsh,2030,yes\nElm,2030,no",
      "wide.csv": "firm,2030,2031\nAsh,x,x\nElm,x,",
    });
    const options = { db: space.db };
    expect(await importFirms([space.path("long.csv")], options)).toMatchObject({ added: 1, skipped: 1 });
    await expect(importFirms([space.path("wide.csv")], options)).rejects.toThrow("each of 2030, 2031");
  });

  it("are read from CSV, XLSX and JSON, with the edition from the rows or the file's name", async () => {
    const space = workspace({
      "a.csv":
        "Our list\nWeb Address;Directory;Edition;Firm Name;No. of partners\nwww.ash.example;The Legal 500;2030.0;Ash LLP;c. 1,200+\n;legal500;2030/31;Birch;\n;legal500;soon;Cedar;\n",
      "legal500-2031.xlsx": await writeExcelFile([
        ["Firm", "URL"],
        ["ASH", "ash.example"],
      ]).toBuffer(),
      "c.json": JSON.stringify({
        count: 1,
        firms: [{ name: "Birch", year: 2031, source: "Chambers UK", offices: ["Leeds", "York"] }],
      }),
      "broken.json": '[{"name": ',
    });
    const { code, stdout, stderr } = await space.run(
      "firms",
      "import",
      "a.csv",
      "legal500-2031.xlsx",
      "c.json",
      "broken.json",
      "--json",
    );
    expect([code, JSON.parse(stdout)]).toMatchObject([3, { read: 6, added: 4, failed: 2, firms: 2 }]);
    expect(stderr).toMatch(/a\.csv, line 5: "soon" is not a year\nbroken\.json: /);
    expect(await space.json("firms", "list")).toEqual([
      { fid: "ash", names: ["ASH", "Ash LLP"], websites: ["ash.example"], rater: true },
      { fid: "birch", names: ["Birch"], websites: [], rater: true },
    ]);
    expect((await explainFirm("https://ash.example/news", space))[0].decisions).toMatchObject([
      { year: 2030, source: "Legal 500", partners: 1200, because: "new" },
      { year: 2031, source: "Legal 500", because: "same name" },
    ]);
    expect(await raters({ db: space.db, raterYears: "2030-2031" })).toEqual(["ash"]);
    expect(await raters({ db: space.db, raterYears: "2029-2031", allFirms: true })).toEqual(["ash", "birch"]);
    expect(await space.json("firms", "assign", "Birch", "ash")).toMatchObject([
      { fid: "ash", names: ["Birch", "ASH", "Ash LLP"] },
    ]);
  });

  it("take the year from a sheet's name, and the website from behind a link", async () => {
    const space = workspace();
    const header = ["firm", "website"];
    const bytes = await workbook(
      {
        name: "2030",
        rows: [header, ["Béranger LLP", "Visit"], ["Gone", "gone.example"]],
        links: { B2: "https://beranger.example/" },
      },
      { name: "Edition 2031", rows: [header, ["Beranger", ""], ["New", ""]] },
    );
    expect(await importFirms([space.write("legal500-1999.xlsx", bytes)], space)).toMatchObject({
      added: 4,
      firms: 3,
      raters: 1,
    });
    expect(await explainFirm("beranger.example", space)).toMatchObject([
      { fid: "béranger", decisions: [{ source: "Legal 500", year: 2030 }, { year: 2031 }] },
    ]);
  });

  it("do not join firms whose links all lead to the directory", async () => {
    const space = workspace();
    const links = { A2: "https://guide.example/ash", A3: "https://guide.example/elm" };
    const path = space.write("f.xlsx", await workbook({ rows: [["firm"], ["Ash"], ["Elm"]], links }));
    expect(await importFirms([path], space)).toMatchObject({ firms: 2 });
  });

  it("keep their raters when a list is corrected or another is added after the first harvest", async () => {
    const space = workspace();
    const notes = [];
    const options = { db: space.db, reporter: { note: (note) => notes.push(note) } };
    const load = (name, content, more) =>
      importFirms([space.write(name, `firm,year\n${content}`)], { ...options, ...more });
    await load("legal500.csv", "Ash,2003\nAsh,2031\nElm,2031");
    space.query(`INSERT INTO milestones VALUES ('rater window', 1, '{"Legal 500":[2003,2031]}')`);
    await load("legal500.csv", "Ash,2030\nAsh,2031\nElm,2031\nOak,2032", { replace: true });
    await load("chambers.csv", "Yew,2031");
    expect(await raters(space)).toEqual(["ash", "elm", "yew"]);
    await load("chambers.csv", "Yew,2031\nFir,2032");
    expect(notes.at(-1)).toMatch(/lost 1 firm: a rater is listed in .*all of Chambers 2031, 2032/);
  });

  it("include the SRA's register, from its API", async () => {
    const organisation = (PracticeName, AuthorisationStatus, Website) => ({
      PracticeName,
      AuthorisationStatus,
      Websites: null,
      WorkArea: null,
      Offices: [{ OfficeType: "HO", Town: "Leeds", Website }],
    });
    const body = JSON.stringify({
      Count: 2,
      Organisations: [organisation("Ash", "YES", "www.ash.example"), organisation("Birch", "CEASE", null)],
    });
    const { url } = await serve(({ headers }) =>
      headers["ocp-apim-subscription-key"] === "hunter2" ? { body } : { status: 401 },
    );
    const space = workspace();
    vi.stubEnv("SIGLEG_SRA_KEY", "wrong");
    await expect(importFirms([], { db: space.db, sra: true, sraUrl: url })).rejects.toThrow(
      "Check SIGLEG_SRA_KEY",
    );
    vi.stubEnv("SIGLEG_SRA_KEY", "hunter2");
    expect(await importFirms([], { db: space.db, sra: true, sraUrl: url })).toMatchObject({
      added: 1,
      skipped: 1,
    });
    expect(await listFirms(space)).toEqual([
      { fid: "ash", names: ["Ash"], websites: ["ash.example"], rater: true },
    ]);
  });

  it.skipIf(!hasShared)("of real names keep each company whole (needs ../shared)", async () => {
    const space = workspace();
    expect(await importFirms([shared("firms/uk-law-firms.tsv")], space)).toMatchObject({
      added: 794,
      failed: 0,
      firms: 167,
    });
    expect(await explainFirm("BDB Pitmans", space)).toMatchObject([{ fid: "bircham-dyson-bell" }]);
    expect(await explainFirm("Moore Barlow LLP", space)).toMatchObject([{ fid: "moore-blatch" }]);
    expect(await importFirms([shared("responses/sra/organisation-redacted.json")], space)).toMatchObject({
      added: 1,
    });
  });
});
