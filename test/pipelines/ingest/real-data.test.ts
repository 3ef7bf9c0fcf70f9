import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { ingest, show, train } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { contentsOf, hasShared, shared, workspace } from "../../support/workspace.ts";

describe.skipIf(!hasShared)("real legislation (needs ../shared)", () => {
  let sources;
  let lineCount = 0;
  let space;
  let ledger;
  beforeAll(async () => {
    space = workspace();
    // Every fortieth row, those with hindsight in their titles, and those that are looked at below.
    const NAMED = /\(expired|uksi\/(?:2005\/2044|1950\/1798|1989\/2413|2013\/572)\b/;
    const samples = ["catalogue", "feed-entries-2015"].map((name) => {
      const lines = gunzipSync(readFileSync(shared("uk", `${name}.jsonl.gz`)))
        .toString()
        .trim()
        .split("\n");
      const sample = lines.filter((line, i) => i % 40 === 0 || NAMED.test(line));
      lineCount += sample.length;
      return space.write(`${name}.jsonl`, sample.join("\n"));
    });
    sources = [...samples, shared("uk", "clml"), shared("uk", "feeds", "samples")];
    ledger = await ingest(sources, space);
  });

  it("goes in with no failure, and each record is counted as what the store shows", () => {
    const [stored] = space.query(
      "SELECT count(*) AS documents, (SELECT count(*) FROM records) AS records FROM documents",
    );
    const listed = [
      "all-latest-2015",
      "search-2015-first-page",
      "search-2015-last-page",
      "search-2015-page-845",
      "ukpga-2018",
      "uksi-recent",
    ]
      .map((name) => readFileSync(shared("uk", "feeds", "samples", `${name}.xml`), "utf8"))
      .join()
      .match(/<entry\b/g).length;
    const [clmlFiles, otherFeeds] = [80, 3];
    expect(ledger).toMatchObject({
      read: lineCount + listed + clmlFiles + otherFeeds,
      added: stored.documents,
      failed: 0,
    });
    expect(ledger.updated).toBeGreaterThan(0);
    expect(ledger.added + ledger.updated).toBeLessThanOrEqual(stored.records);
  });

  it("changes nothing on a second run, and comes out the same in the opposite order", async () => {
    const before = contentsOf(space);
    expect(await ingest(sources, space)).toMatchObject({ added: 0, updated: 0, failed: 0 });
    const other = workspace();
    await ingest(sources.toReversed(), other);
    for (const store of [space, other])
      expect(JSON.stringify(contentsOf(store)) === JSON.stringify(before)).toBe(true);
  });

  it.each([
    [
      "uksi/2019/1520",
      {
        made: "2019-11-04",
        laid: "2019-11-04",
        inForce: null,
        subjects: ["Rating And Valuation, England"],
        departments: ["HM Treasury"],
        enablingActs: [{ id: "ukpga/1988/41", title: "Local Government Finance Act 1988" }],
        memoranda: [expect.stringContaining("uksiem_20191520_en.pdf")],
        impactAssessments: [],
        note: expect.stringMatching(/^In relation to England[\s\S]*hm-treasury\.$/),
        features: { type: "order", location: "one", department: ["treasury"], memorandum: true },
      },
    ],
    // The printer's XML: an ISBN for an identifier, and no links.
    [
      "uksi/1999/3320",
      {
        laid: "1999-12-22",
        inForce: "2000-02-01",
        subjects: ["Constitutional Law", "Devolution, Scotland"],
        memoranda: null,
        words: 76,
      },
    ],
    // Its Act is cited in a commentary, not a footnote.
    [
      "uksi/2003/1998",
      {
        enablingActs: [{ id: "ukpga/1988/52", title: "Road Traffic Act 1988" }],
        departments: ["Department for Transport"],
      },
    ],
    // Made under "the said Act".
    ["uksi/1998/2566", { enablingActs: [{ id: "ukpga/1988/1" }], laidBeforeParliament: true }],
    [
      "uksi/2003/1050",
      { enablingActs: ["1991/48", "1992/5", "1998/14", "2000/19"].map((id) => ({ id: `ukpga/${id}` })) },
    ],
    [
      "uksi/2015/1669",
      {
        form: "whole",
        view: "listing",
        extent: "E+W+S+N.I.",
        enablingActs: [{ id: "ukpga/1972/68" }, { id: "ukpga/1973/51" }],
      },
    ],
    [
      "uksi/2013/572",
      { form: "metadata", words: null, extent: "E+W+S", impactAssessments: [{ stage: "Final" }] },
    ],
    ["uksi/2014/448", { form: "contents", words: null, note: null, laid: "2014-03-05" }],
    ["uksi/2004/129", { form: "fragment", words: null }],
    ["ssi/2015/418", { words: null, view: null, hasXml: false }],
    ["wsi/2024/1002", { form: "translation", note: null, made: "2024-10-07" }],
    ["uksi/2005/2044", { made: null, year: 2005 }],
    ["uksi/1950/1798", { made: null }],
    ["uksi/1989/2413", { title: null }],
  ])("knows %s", async (id, expected) => expect(await show(id, space)).toMatchObject(expected));

  it("leaves no hindsight in a title", () => {
    expect(
      space.query("SELECT id FROM documents WHERE title LIKE '%(revoked%' OR title LIKE '%(expired%'"),
    ).toEqual([]);
  });
});

describe.skipIf(!hasShared)("the benchmark corpora (need ../shared)", () => {
  it("the US rules go from their table to a ranking", async () => {
    const space = workspace();
    const options = { db: space.db, id: "document_number", text: ["abstract"], positive: "significant" };
    const ledger = await ingest([shared("benchmark", "us-federal-register.csv.gz")], options);
    expect(ledger.failures).toContainEqual(
      expect.objectContaining({ reason: expect.stringContaining('is "c"') }),
    );
    expect(ledger.read).toBe(9398);
    expect(
      (await train({ db: space.db, train: "2021-2022", test: "2023" })).metrics.test.auc,
    ).toBeGreaterThan(0.955);
  });
});
