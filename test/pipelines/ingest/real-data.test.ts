import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { exportDocuments, ingest, show, train } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { hasShared, shared, workspace } from "../../support/workspace.ts";

describe.skipIf(!hasShared)("real legislation (needs ../shared)", () => {
  const sources = ["catalogue.jsonl.gz", "feed-entries-2015.jsonl.gz", "feeds", "clml"].map((name) =>
    shared("uk", name),
  );
  const checksumOf = async (space) => {
    await exportDocuments(space.path("out.jsonl"), space);
    return createHash("sha256")
      .update(readFileSync(space.path("out.jsonl")))
      .update(
        JSON.stringify(space.query("SELECT id, form, subjects, facts, note FROM documents ORDER BY id")),
      )
      .digest("hex");
  };
  let space;
  let ledger;
  beforeAll(async () => {
    space = workspace();
    ledger = await ingest(sources, space);
  });

  it("goes in with no failure", () => {
    expect(ledger).toMatchObject({ read: 109_067 + 75_967 + 36_707 + 80, failed: 0, skipped: 182 });
    expect(ledger.added + ledger.updated + ledger.unchanged + ledger.skipped).toBe(ledger.read);
  });

  it("changes nothing on a second run, and comes out the same in the opposite order", async () => {
    const checksum = await checksumOf(space);
    const records = space.query("SELECT count(*) FROM records");
    expect(await ingest(sources, space)).toMatchObject({ added: 0, updated: 0, failed: 0 });
    expect(space.query("SELECT count(*) FROM records")).toEqual(records);
    const other = workspace();
    await ingest(sources.toReversed(), other);
    expect(await checksumOf(other)).toBe(checksum);
  }, 300_000);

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
    ["uksi/2015/9780111126646", { id: "uksi/2015/135" }],
  ])("knows %s", async (id, expected) => expect(await show(id, space)).toMatchObject(expected));

  it("leaves no hindsight in a title", () => {
    expect(
      space.query("SELECT id FROM documents WHERE title LIKE '%(revoked%' OR title LIKE '%(expired%'"),
    ).toEqual([]);
  });
});

describe.skipIf(!hasShared)("the benchmark corpora (need ../shared)", () => {
  const trained = async (name, settings) => {
    const space = workspace();
    await ingest([shared("benchmark", `${name}.jsonl.gz`)], space);
    return train({ db: space.db, ...settings });
  };

  it.each([
    ["assessed", "2007-2013", "2014-2015", 0.801],
    ["contested", "2005-2011", "2012-2015", 0.729],
  ])("the ranker reaches scikit-learn's AUC on %s", async (name, train, test, baseline) => {
    expect((await trained(name, { train, test })).metrics.test.auc).toBeGreaterThan(baseline - 0.005);
  });

  it("rocchio-svm finds the reliable negatives that the Python baseline finds from the same lemmas", async () => {
    const { fit } = await trained("assessed", { method: "rocchio-svm", train: "2007-2013", models: 2 });
    expect(fit.reliableNegatives).toEqual({ text: 2916, category: 503, both: 219 });
  });
});
