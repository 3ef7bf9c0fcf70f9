import { renameSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { ingest, ingestRows, show, storedDocuments } from "sigleg";
import { describe, expect, it } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { clml, corpus, jsonLines } from "../../support/invented.ts";
import { workspace } from "../../support/workspace.ts";

async function rowsIn({ db }, corpus) {
  const positives = new Set();
  const rows = [];
  for await (const { id, year, date, facts, link, features } of storedDocuments({ db, corpus }))
    rows.push({ id, year, date, title: facts.title, text: facts.summary, link, features });
  for (const { id } of rows) if ((await show(id, { db, corpus })).evidence.length > 0) positives.add(id);
  return rows.map((row) => ({ ...row, positive: positives.has(row.id) }));
}

async function ingested(files, options = {}) {
  const space = workspace(files);
  const notes = [];
  const job = { db: space.db, reporter: { note: (note) => notes.push(note), progress() {} }, ...options };
  const again = (...names) => ingest(names.map(space.path), job);
  const ledger = await again(...Object.keys(files));
  return { space, ledger, again, notes, reasons: ledger.failures.map(({ reason }) => reason) };
}

describe("rows that share an id", () => {
  const first = { id: "a", year: 2031, text: "the longer, first wording", positive: true };
  const last = { id: "a", text: "second" };

  it.each([0, 9000])("give the last, whole, on every run, with %i rows between", async (between) => {
    const { space, again, notes } = await ingested({
      "a.jsonl": jsonLines([first, ...corpus(between), last]),
    });
    const history = () => space.query("SELECT (SELECT count(*) FROM records), (SELECT count(*) FROM labels)");
    const before = history();
    expect(notes.at(-1)).toMatch(new RegExp(`such as "a" .*line ${between + 2}`));
    expect(await again("a.jsonl")).toMatchObject({
      added: 0,
      updated: 0,
      unchanged: between + 1,
      skipped: 1,
    });
    expect(history()).toEqual(before);
    expect(await show("a", space)).toMatchObject({ year: null, summary: "second", evidence: [] });
    space.write("a.jsonl", jsonLines([first]));
    await again("a.jsonl");
    expect(await show("a", space)).toMatchObject({ year: 2031, evidence: [expect.anything()] });
  });

  it("give the last in any stream of editions", async () => {
    const row = fc.record({
      id: fc.constantFrom("a", "b", "c"),
      text: fc.constantFrom("x", "y"),
      positive: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(row, { minLength: 1 }), { minLength: 1, maxLength: 3 }),
        async (editions) => {
          const space = workspace();
          for (const rows of editions)
            expect(await ingestRows(rows, { db: space.db, corpus: "c" })).toMatchObject({
              read: rows.length,
              failed: 0,
            });
          const latest = [...new Map(editions.flat().map((one) => [one.id, one])).values()];
          expect(await rowsIn(space)).toMatchObject(latest.sort((a, b) => a.id.localeCompare(b.id)));
        },
      ),
      { seed: 1, numRuns: 12 },
    );
  });

  it("are not overwritten by a file of the same name, unless the corpus is named or the file has moved", async () => {
    const { space, ledger, again, notes, reasons } = await ingested({
      "2031/bills.jsonl": jsonLines([{ id: 1, text: "old" }]),
      "2032/bills.jsonl": jsonLines([
        { id: 1, text: "new" },
        { id: 2, text: "other" },
      ]),
    });
    const text = async () => (await show("1", space)).summary;
    expect([ledger.added, reasons, await text()]).toEqual([
      2,
      [expect.stringContaining("2031/bills.jsonl")],
      "old",
    ]);
    expect(await again("2032/bills.jsonl")).toMatchObject({ failed: 1, unchanged: 1 });
    await ingest([space.path("2032/bills.jsonl")], { db: space.db, corpus: "bills" });
    expect(await text()).toBe("new");
    renameSync(space.path("2032"), space.path("gone"));
    await again("2031/bills.jsonl");
    expect([await text(), notes.at(-1)]).toEqual(["old", expect.stringContaining("which is gone")]);
  });
});

describe("JSON Lines", () => {
  it("keep every digit of an id that is a number", async () => {
    const ids = ["1.1", "1.10", "1234567890123456789", "1234567890123456790"];
    const { space } = await ingested({
      "a.jsonl": ids
        .map((id) => `{"x": {"id": 5}, "id": ${id}, "text": "t", "features": {"pages": 2.5}}\n`)
        .join(""),
    });
    expect(await rowsIn(space)).toMatchObject(ids.map((id) => ({ id, features: { pages: 2.5 } })));
  });

  it("go on after a line that is too long, wherever it stands", async () => {
    const long = JSON.stringify({ id: "long", text: "x".repeat(17 << 20) });
    const { ledger } = await ingested({
      "a.jsonl": `${long}\n${jsonLines(corpus(2))}${long}\n{oops\n{"id": "z"}`,
    });
    expect(ledger).toMatchObject({ read: 6, added: 3, failures: [{ line: 1 }, { line: 4 }, { line: 5 }] });
  });

  it("keep only a link that is a web address", async () => {
    const { space } = await ingested({
      "a.jsonl": jsonLines([
        { id: "a", text: "t", link: "javascript:alert(1)" },
        { id: "b", url: "https://example.org/b" },
      ]),
    });
    expect((await rowsIn(space)).map(({ link }) => link)).toEqual([undefined, "https://example.org/b"]);
  });
});

describe("a table", () => {
  const HEADER = [
    "No.",
    "Issued",
    "Name",
    "Abstract",
    "Action",
    "Major",
    "Pages",
    "Agency",
    "Code",
    "Urgent",
    "URL",
    "Notes",
  ];
  const CELLS = [
    [
      "1234567890123456789",
      "2031-01-02",
      "Kites",
      "Grounds kites,\nat night.",
      "Final.",
      "1",
      "12.5",
      "Air; Sea",
      "7",
      "yes",
      "https://example.org/1",
      "x",
    ],
    ["r2", "", "Hats", "NA", "", ".", "", "Air", "12", "no", "", ""],
  ];
  const columns = {
    id: "no",
    date: "issued",
    text: ["Abstract", "Action"],
    positive: "Major",
    feature: ["Pages", "Agency", "Urgent"],
    category: ["Code"],
  };
  const csv = (separator) =>
    [HEADER, ...CELLS].map((row) => `${row.map((cell) => `"${cell}"`).join(separator)}\r\n`).join("");
  const typed = {
    "No.": { data: [CELLS[0][0], "r2"] },
    Issued: { data: [new Date("2031-01-02"), null], type: "TIMESTAMP" },
    Major: { data: [true, null] },
    Pages: { data: [12.5, null], type: "DOUBLE" },
    Code: { data: [7n, 12n] },
  };

  it.each([
    ["a.csv", () => `\ufeff${csv(",")}`],
    ["a.csv.gz", () => gzipSync(`Invented rules\n\n${csv(";")}`)],
    ["a.xlsx", () => writeWorkbook([HEADER, ...CELLS]).toBuffer()],
    [
      "a.parquet",
      () =>
        Buffer.from(
          parquetWriteBuffer({
            rowGroupSize: 1,
            columnData: HEADER.map((name, place) => ({
              name,
              data: CELLS.map((row) => row[place]),
              ...typed[name],
            })),
          }),
        ),
    ],
  ])("gives the same corpus as %s", async (name, content) => {
    const { space, notes, reasons } = await ingested({ [name]: await content() }, columns);
    expect(reasons).toEqual([]);
    expect(await rowsIn(space, "a")).toEqual([
      {
        id: "r2",
        year: null,
        date: null,
        title: "Hats",
        features: { Agency: ["Air"], Code: "12", Urgent: false },
        positive: false,
      },
      {
        id: "1234567890123456789",
        year: 2031,
        date: "2031-01-02",
        title: "Kites",
        text: "Grounds kites,\nat night.\nFinal.",
        link: "https://example.org/1",
        features: { Agency: ["Air", "Sea"], Code: "7", Pages: 12.5, Urgent: true },
        positive: true,
      },
    ]);
    expect(notes.at(-1)).toMatch(/feature "Pages" \(number\).* Not used: "Notes"\.$/);
  });

  it.each([
    [
      ["1,300", "950", "-2"],
      [1300, 950, -2],
    ],
    [
      ["1.300", "2,5"],
      [1300, 2.5],
    ],
    [
      ["$40", "12%", "1e3"],
      [40, 12, 1000],
    ],
    [
      ["0", "1"],
      [false, true],
    ],
    [
      ["0", "1", "2"],
      [0, 1, 2],
    ],
    [
      ["01", "02", "10"],
      ["01", "02", "10"],
    ],
  ])("reads the feature %j as %j", async (cells, values) => {
    const table = `id,text,f\n${cells.map((cell, id) => `${id},t,"${cell}"\n`).join("")}`;
    const { space } = await ingested({ "a.csv": table }, { feature: ["f"] });
    expect((await rowsIn(space)).map(({ features }) => features.f)).toEqual(values);
  });

  it.each([
    [
      ["01/02/2031", "13/02/2031"],
      ["2031-02-01", "2031-02-13"],
    ],
    [
      ["01/02/2031", "02/13/2031"],
      ["2031-01-02", "2031-02-13"],
    ],
    [
      ["01/02/2031", "2031", "20310304"],
      [null, null, "2031-03-04"],
    ],
  ])("reads the dates %j as %j", async (cells, dates) => {
    const { space } = await ingested({
      "a.csv": `id,text,date\n${cells.map((cell, id) => `${id},t,${cell}\n`).join("")}`,
    });
    expect(await rowsIn(space)).toMatchObject(dates.map((date) => ({ date, year: 2031 })));
  });

  it("fails a row that it cannot read, by its line and heading, and takes the rest", async () => {
    const good = Array.from({ length: 30 }, (_, i) => `r${i},t,0,${i},2031`);
    const bad = ["x,t,maybe,1,2031", "y,t,1,many,2031", ",t,1,1,2031", "1.2E+18,t,1,1,2031", "z,t,1,1,soon"];
    const { ledger, reasons } = await ingested(
      { "a.csv": ["id,text,label,pages,date", ...bad, ",,.,,", ...good].join("\n") },
      { feature: ["pages"] },
    );
    expect(ledger).toMatchObject({
      read: 36,
      added: 30,
      skipped: 1,
      failures: [2, 3, 4, 5, 6].map((line) => ({ line })),
    });
    expect(reasons.map((reason) => reason.split('"')[1])).toEqual(["label", "pages", "id", "id", "date"]);
  });

  it("refuses columns that are missing or contradict each other", async () => {
    const files = { "a.csv": "id,words,significant\n1,t,1\n" };
    expect((await ingested(files)).reasons).toEqual([expect.stringContaining("--text: id, words")]);
    expect((await ingested(files, { text: ["body"] })).reasons).toEqual([
      expect.stringMatching(/^it has no column headed "body"/),
    ]);
    await expect(
      ingested(files, { positive: "significant", feature: ["Significant"] }),
    ).rejects.toMatchObject({ code: "USAGE" });
    expect((await ingested({ "a.parquet": "id,text\n1,t\n" })).reasons).toEqual([
      expect.stringContaining("not Parquet"),
    ]);
  });

  it("is a stray inside a folder, even in a Data Package", async () => {
    const space = workspace({
      "in/datapackage.json": '{"name": "laws", "resources": [{"path": "a.csv"}]}',
      "in/a.csv": "id,text\n1,t\n",
      "in/a.xml": clml(),
    });
    expect(await ingest([space.path("in")], space)).toMatchObject({ read: 3, added: 1, skipped: 2 });
  });
});
