import { readdirSync, readFileSync } from "node:fs";
import { citationsWith, cite, importPositives, ingest } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { jsonLines } from "../../support/invented.ts";
import { docx, pagedPdf, pdf, wordFile } from "../../support/office.ts";
import { hasShared, shared, workspace } from "../../support/workspace.ts";

const ADDRESS = "https://www.legislation.gov.uk/uksi/2031/1/made";

describe("cite", () => {
  const space = workspace();
  beforeAll(async () => {
    const titles = [
      "The Kite Safety Regulations 2031",
      "The Bee Keeping (England) Rules 2031",
      "The Bee Keeping (Wales) Rules 2031",
    ];
    await ingest(
      [space.write("c.jsonl", jsonLines(titles.map((title, i) => ({ id: `uksi/2031/${i + 1}`, title }))))],
      space,
    );
  });

  it.each([
    ["a.txt", async () => Buffer.from("\ufeffthe Kite Safety Regulations 2031", "utf16le")],
    ["a.html", async () => "<script>SI 2031/2</script><p>the Kite <b>Safety</b> Regulations&nbsp;2031"],
    ["b.html", async () => '<a href="https://www.legislation.gov.uk/uksi/2031/1/made">the new rules</a>'],
    ["a.pdf", async () => pdf(["See the Kite Safety Regulations", "2031 for more."])],
    ["a.docx", () => docx("<w:r><w:t>S.I. 20</w:t></w:r><w:r><w:t>31/1</w:t></w:r>")],
    ["cp1252.txt", async () => Buffer.from("\x93the Kite Safety Regulations\xa02031\x94", "latin1")],
    [
      "mark.docx",
      () =>
        docx(
          '<w:r><w:t>SI 2031/1</w:t></w:r><w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>2</w:t></w:r>',
        ),
    ],
    [
      "link.docx",
      () =>
        wordFile(
          '<w:p><w:hyperlink r:id="a"><w:r><w:t>here</w:t></w:r></w:hyperlink></w:p>',
          {},
          { a: ADDRESS },
        ),
    ],
    [
      "note.docx",
      () =>
        wordFile("<w:p/>", {
          footnotes: "<w:footnote><w:p><w:r><w:t>SI 2031/1</w:t></w:r></w:p></w:footnote>",
        }),
    ],
    ["mark.pdf", async () => pagedPdf([{ lines: ["See SI 2031/1^2^ for more."] }])],
    ["link.pdf", async () => pagedPdf([{ lines: ["Read them here."], link: ADDRESS }])],
    ["late.pdf", async () => Buffer.concat([Buffer.from("\r\n\r\n"), pdf(["SI 2031/1"])])],
    [
      "pages.pdf",
      async () =>
        pagedPdf([
          {
            lines: ["Kites are in the news.^1^", "Much has changed.", "Fliers must now heed the Kite"],
            notes: ["1 Or soon will be."],
            footer: "Invented LLP, page 1",
          },
          { lines: ["Safety Regulations 2031."], footer: "Invented LLP, page 2" },
        ]),
    ],
    [
      "header.pdf",
      async () =>
        pagedPdf([1, 2].map((page) => ({ lines: ["Kites."], footer: `A guide to SI 2031/1, page ${page}` }))),
    ],
  ])("reads %s", async (name, content) => {
    expect(await cite(space.write(name, await content()), space)).toMatchObject([{ id: "uksi/2031/1" }]);
  });

  it.each([
    ["bad.pdf", "%PDF-1.4 and no more", "bad.pdf: it is damaged or not a PDF"],
    ["scan.pdf", pdf([]), "may be a scan"],
    ["a.png", "\x89PNG\0\0", "not text, HTML, PDF or DOCX"],
  ])("names the trouble with %s", (name, content, message) =>
    expect(cite(space.write(name, content), space)).rejects.toThrow(message),
  );

  it("lists what it resolved, reports what is ambiguous, and takes the user's aliases", async () => {
    space.write("aliases.csv", "Short name,SI\nKSR,SI 2031/1\n");
    space.write("note.txt", "KSR and the Bee Keeping Rules 2031");
    const { stdout, stderr } = await space.run("cite", "note.txt", "--aliases", "aliases.csv", "--json");
    expect(JSON.parse(stdout)).toMatchObject([{ id: "uksi/2031/1", start: 0, end: 3, text: "KSR" }]);
    expect(stderr).toContain("ambiguous: uksi/2031/2 or uksi/2031/3");
  });

  it("lets positives be given by title", async () => {
    const result = await importPositives(
      space.write("p.csv", "Title\nkite safety regulations 2031\nBee Keeping Rules 2031\n"),
      space,
    );
    expect(result).toMatchObject({
      added: 1,
      failures: [{ line: 3, reason: expect.stringContaining("could mean uksi/2031/2 or uksi/2031/3") }],
    });
  });
});

describe.skipIf(!hasShared)("real citations against the whole catalogue (need ../shared)", () => {
  const rowsOf = (path) =>
    readFileSync(shared(path), "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split("\t"));
  let idsIn;
  let titles;
  beforeAll(async () => {
    const space = workspace();
    await ingest([shared("uk/catalogue.jsonl.gz")], space);
    titles = new Map(
      space.query("SELECT id, title FROM documents ORDER BY id").map(({ id, title }) => [id, title]),
    );
    const find = await citationsWith(space);
    idsIn = (text) => [...new Set(find(text).flatMap(({ id }) => id ?? []))].sort();
  });

  it("resolves every spelling in the catalogue but two short names, with no wrong id and no look-alike", () => {
    const missed = rowsOf("citations/spellings.tsv").flatMap(([text, ids]) => {
      const expected = ids.split(" ").filter((id) => titles.has(id));
      expect(expected, text).toEqual(expect.arrayContaining(idsIn(text)));
      return idsIn(text).length < expected.length ? text : [];
    });
    // The first is no part of the title, and the second fits two instruments.
    expect(missed).toEqual([
      "Anti-Money Laundering Regulations 2017",
      "Public Sector Bodies Accessibility Regulations 2018",
    ]);
  });

  it("resolves 95% of the spellings on firms' pages, and none wrongly", () => {
    const spellings = new Map(rowsOf("signals/firm-citations.tsv").map(([id, written]) => [written, id]));
    const found = [...spellings].map(([written, id]) => ({ written, id, ids: idsIn(`See ${written} now.`) }));
    expect(found.filter(({ id, ids }) => ids.some((other) => other !== id))).toEqual([]);
    expect(found.filter(({ ids }) => ids.length > 0).length / found.length).toBeGreaterThan(0.95);
  });

  it("finds in the judgments every known citation that is in the catalogue", () => {
    const found = new Map(
      readdirSync(shared("citations/pages")).map((name) => [
        name.slice(0, -4),
        idsIn(readFileSync(shared("citations/pages", name), "utf8")),
      ]),
    );
    const known = rowsOf("signals/supreme-court-citations.tsv").filter(
      ([id, judgment]) => found.has(judgment) && titles.has(id),
    );
    expect(known).toHaveLength(86);
    expect(known.filter(([id, judgment]) => !found.get(judgment).includes(id))).toEqual([]);
  });

  it("finds the catalogue's own titles in running text", () => {
    const sample = [...titles]
      .filter((_, i) => i % 20 === 0)
      .map(([id, title]) => ({ id, found: idsIn(`We advise on ${title.replace(/^The/, "the")} and more.`) }));
    const share = (test) => sample.filter(test).length / sample.length;
    expect(share(({ id, found }) => found.includes(id))).toBeGreaterThan(0.99);
    expect(share(({ id, found }) => found.some((other) => other !== id))).toBe(0);
  });
});
