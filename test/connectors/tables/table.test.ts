import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, it } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { decodeText } from "../../../connectors/files/decode.ts";
import { readTable } from "../../../connectors/tables/read.ts";
import { workbook } from "../../support/workbook.ts";
import { workspace } from "../../support/workspace.ts";

const COLUMNS = {
  id: { names: ["id", "instrument"], required: true, holds: (cell) => /^SI \d/.test(cell) },
  rater: { names: ["rater", "law firm"] },
};
const EXPECTED = [
  { id: "SI 2031/1", rater: "Ash, Böhm & Co" },
  { id: "SI 2031/2", rater: "Birch" },
];
const CLEAN = 'id,rater\nSI 2031/1,"Ash, Böhm & Co"\nSI 2031/2,Birch\n';
const cellsOf = async (content, name = "t.csv") =>
  (await readTable(workspace().write(name, content), COLUMNS)).rows.map(({ cells }) => cells);

describe("the table reader", () => {
  it.each([
    ["a clean file", CLEAN],
    ["semicolons", "id;rater\nSI 2031/1;Ash, Böhm & Co\nSI 2031/2;Birch"],
    ["tabs and other headings", "Law_Firm\tINSTRUMENT\nAsh, Böhm & Co\tSI 2031/1\nBirch\tSI 2031/2"],
    ["a byte-order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
    ["mixed line ends", CLEAN.replace("\n", "\r\n")],
    ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
    ["Windows-1252", Buffer.from(CLEAN, "latin1")],
    ["a title and empty rows", `Instruments\n\n${CLEAN.replace("\nSI 2031/2", "\n,\n\nSI 2031/2")}`],
    ["Excel's separator hint", `sep=,\n${CLEAN}`],
    ["padding", 'id , rater\n SI\u00a02031/1 , "Ash, Böhm & Co"\nSI 2031/2 ,Birch '],
    ["a total and a row of blanks", `${CLEAN}NA,#N/A\nTotal,2`],
    ["a repeated header", CLEAN.replace("SI 2031/2", "id,rater\nSI 2031/2")],
    ["row numbers under id", 'id,measure,rater\n1,SI 2031/1,"Ash, Böhm & Co"\n2,SI 2031/2,Birch'],
  ])("reads %s", async (_, content) => expect(await cellsOf(content)).toEqual(EXPECTED));

  it("reads a workbook, past its cover sheet", async () => {
    const data = [["Our list"], ["Instrument", "Rater"], ...EXPECTED.map(Object.values)];
    const bytes = await writeExcelFile([
      { sheet: "About", data: [["Invented"]] },
      { sheet: "List", data },
    ]).toBuffer();
    expect(await cellsOf(bytes, "t.xlsx")).toEqual(EXPECTED);
  });

  it("rounds no long id, and keeps text as written when asked", async () => {
    const bytes = await workbook({
      rows: [
        ["id", "rater"],
        [12345678901234567891n, "NA"],
        [2n, "two\nlines"],
      ],
    });
    const { rows } = await readTable(workspace().write("t.xlsx", bytes), COLUMNS, { verbatim: true });
    expect(rows.map(({ all }) => all)).toEqual([
      ["12345678901234567891", "NA"],
      ["2", "two\nlines"],
    ]);
  });

  it("gives the line on which a row starts, across the pieces of a large file", async () => {
    const content = `id,rater\n${'SI 2031/1,"Bö\nhm"\n\n'.repeat(20_000)}`;
    const { rows } = await readTable(workspace().write("t.csv", content), COLUMNS);
    expect([rows.length, rows.at(-1).line]).toEqual([20_000, 59_999]);
    expect(new Set(rows.map(({ cells }) => cells.rater))).toEqual(new Set(["Bö hm"]));
  });

  it("gives each row of Parquet once, where a row group is too large to read whole", async () => {
    const ids = Array.from({ length: 5000 }, (_, row) => `SI 2031/${row + 1}`);
    const flags = Array.from({ length: 249 }, (_, i) => ({ name: `flag${i}`, data: ids.map(() => true) }));
    const columnData = [{ name: "id", data: ids }, ...flags];
    const content = Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 4500 }));
    const { rows } = await readTable(workspace().write("t.parquet", content), COLUMNS);
    expect(rows.map(({ line, cells }) => [line, cells.id])).toEqual(ids.map((id, row) => [row + 2, id]));
  });

  it("keeps an empty first cell between tabs in its place", async () => {
    expect(await cellsOf("rater\tid\n\tSI 2031/1\nn/a\tSI 2031/2\n")).toEqual(
      EXPECTED.map(({ id }) => ({ id, rater: "" })),
    );
  });

  it("reads a bare list, keeping a mistyped first line", async () => {
    expect((await cellsOf("S1 2031/1\nSI 2031/2\n")).map(({ id }) => id)).toEqual(["S1 2031/1", "SI 2031/2"]);
  });

  it.each([
    ["", "t.csv", /t\.csv: it is empty/],
    ["name,age\nAsh,3", "t.csv", /t\.csv: it has no column headed "id"/],
    ["SI 2031/1,Ash\nSI 2031/2,Birch", "t.csv", /no header row/],
    ['id,rater\nSI 2031/1,"Ash\nSI 2031/2,Birch', "t.csv", /t\.csv: Quote Not Closed/],
    ["id,rater\nSI 2031/1,Ash, Böhm\nSI 2031/2,Birch", "t.csv", /line 2: it has more cells than the header/],
    [CLEAN, "t.xlsx", /not an XLSX workbook/],
  ])("names the cause when it cannot read a file (%#)", (content, name, message) =>
    expect(cellsOf(content, name)).rejects.toThrow(message),
  );
});

it.each(["Peña", "é", "§ 1. Fee £5", "O’Neill – €3"])(
  "%s is decoded from each usual encoding, short as it is",
  (text) => {
    const high = { "’": "\x92", "–": "\x96", "€": "\x80" };
    const windows = Buffer.from(
      text.replace(/[’–€]/g, (character) => high[character]),
      "latin1",
    );
    for (const bytes of [Buffer.from(text), Buffer.from(`\ufeff${text}`, "utf16le"), windows])
      expect(decodeText(bytes)).toBe(text);
  },
);
