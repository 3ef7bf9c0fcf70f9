import { explainFirm, importFirms, listFirms } from "sigleg";
import { describe, expect, it, vi } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { serve } from "../../support/server.ts";
import { hasShared, shared, workspace } from "../../support/workspace.ts";

const raters = async (options) => (await listFirms(options)).flatMap(({ fid, rater }) => (rater ? fid : []));

describe("directories", () => {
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
