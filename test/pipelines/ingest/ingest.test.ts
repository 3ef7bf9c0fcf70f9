import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { ingest, ingestRows, search, show, status } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { clml, corpus, feed, jsonLines, listingEntry, SITE, zipOf } from "../../support/invented.ts";
import { countingThreads } from "../../support/invented-threads.ts";
import { contentsOf, workspace } from "../../support/workspace.ts";

const numbered = (number, fields = {}) => clml({ id: `uksi/2031/${number}`, ...fields });

describe("ingest", () => {
  it("reads every kind of source from a folder and a ZIP64 archive, and accounts for each record", async () => {
    const listing = feed(
      "/uksi/data.feed",
      listingEntry({ id: "uksi/2031/3", title: "C" }) + listingEntry({ id: "ukpga/2031/1", title: "An Act" }),
    );
    const members = {
      "2031/misleading-name.xml": numbered(5),
      "rows.jsonl": jsonLines([{ id: "uksi/2031/6", title: "F" }]),
      "__MACOSX/._a.xml": "\0",
      "read.me": "",
    };
    const space = workspace({
      "in/a.xml": numbered(1),
      "in/deeper/b.XML.gz": gzipSync(numbered(2)),
      "in/page.feed": listing,
      "in/catalogue.jsonl.gz": gzipSync(
        jsonLines([
          { id: "uksi/2031/4", title: null, made: "2031-02-30" },
          { id: "uksi/2031/1", published: "2031-03-06" },
        ]),
      ),
      "in/bulk.zip": await zipOf(members, { forceZip64Format: true }),
      "in/act.xml": clml({ id: "ukpga/2031/2" }),
      "in/pom.xml": "<project/>",
    });
    expect(await space.json("ingest", "in")).toMatchObject({
      read: 12,
      added: 6,
      updated: 1,
      unchanged: 0,
      skipped: 5,
      failed: 0,
    });
    const before = contentsOf(space);
    expect(await space.json("ingest", "in")).toMatchObject({
      read: 12,
      added: 0,
      updated: 0,
      unchanged: 7,
      skipped: 5,
    });
    expect(contentsOf(space)).toEqual(before);
  });

  it("names each bad file and its cause, takes the rest, and exits with 3", async () => {
    const zip = await zipOf({ "a.xml": numbered(2) }, { compress: false });
    const bad = {
      "truncated.xml": [numbered(3).slice(0, -200), "truncated"],
      "malformed.xml": [numbered(4, { body: "<P1>" }), "malformed on line"],
      "empty.xml": ["", "it is empty"],
      "empty.jsonl": ["\n", "it is empty"],
      "page.html": ["<!doctype html><html><p>Hello", "root is <html>"],
      "photo.png": [Buffer.from([0x89, 0x50, 0x4e, 0x47]), "not CLML"],
      "act.xml": [clml({ id: "ukpga/2031/2" }), "not a statutory instrument"],
      "news.xml": ["<feed><id>urn:blog</id></feed>", "not a listing"],
      "other.jsonl": [jsonLines([{ colour: "red" }]), "neither a catalogue nor a corpus"],
      "cut.zip": [zip.subarray(0, -30), "truncated or not a ZIP"],
      "flipped.zip": [Buffer.from(zip.toString("latin1").replace("dark", "dawn"), "latin1"), "checksum"],
      "cut.xml.gz": [gzipSync(numbered(5)).subarray(0, 200), "truncated"],
      "missing.xml": [undefined, "no such file"],
    };
    const space = workspace({ "good.xml": numbered(1) });
    for (const [name, [content]] of Object.entries(bad))
      if (content !== undefined) space.write(name, content);
    const { code, stdout, stderr } = await space.run("ingest", ...Object.keys(bad), "good.xml", "--json");
    expect(code).toBe(3);
    expect(JSON.parse(stdout)).toMatchObject({ read: 14, added: 1, failed: 13 });
    for (const [name, [, cause]] of Object.entries(bad))
      expect(stderr.split("\n").find((line) => line.startsWith(name))).toContain(cause);
    expect(space.query("SELECT * FROM rejects")).toHaveLength(13);
  });

  it("keeps bad lines aside with their numbers, and the lines before a break in the file", async () => {
    const space = workspace();
    const lines = [
      '{"id": "a", "text": "fine"}',
      "",
      "{oops",
      '{"text": "no id"}',
      '{"id": "b", "year": "soon"}',
      '{"ID": 7, "Text": "fine", "year": "2031.0"}',
    ];
    const ledger = await ingest([space.write("papers.jsonl", `\ufeff${lines.join("\r\n")}`)], space);
    expect(ledger).toMatchObject({ read: 5, added: 2, failed: 3 });
    expect(ledger.failures.map(({ line }) => line)).toEqual([3, 4, 5]);
    expect(await show("7", space)).toMatchObject({ year: 2031, summary: "fine" });

    const packed = gzipSync(jsonLines(corpus(6000)));
    const cut = await ingest([space.write("cut.jsonl.gz", packed.subarray(0, packed.length >> 1))], space);
    expect(cut.added).toBeGreaterThan(1000);
    expect(cut.failures).toEqual([
      { source: space.path("cut.jsonl.gz"), reason: expect.stringContaining("truncated") },
    ]);
  });

  describe("on worker threads", () => {
    // Enough bytes to be worth threads. Later members correct earlier ones.
    const padding = `<!--${"padding ".repeat(16_000)}-->`;
    const space = workspace();
    beforeAll(async () => {
      const members = Array.from({ length: 600 }, (_, i) => [
        `${i}.xml`,
        numbered(1 + (i % 400), { note: `Note ${i}. ${"More. ".repeat(1500)}`, body: padding }),
      ]);
      space.write(
        "a.zip",
        await zipOf(
          { ...Object.fromEntries(members), "rows.jsonl": jsonLines(corpus(500)) },
          { compress: false },
        ),
      );
      await ingest([space.path("a.zip")], { db: space.db, threads: 1 });
    });

    it("makes the same store as one thread does", async () => {
      const three = workspace();
      const { result, threads } = await countingThreads(() =>
        ingest([space.path("a.zip")], { db: three.db, threads: 3 }),
      );
      expect([threads, result.read, result.added]).toEqual([3, 1100, 900]);
      expect(contentsOf(three)).toEqual(contentsOf(space));
    });

    it("loses nothing to a kill, and leaves what it had saved searchable", async () => {
      const killed = workspace();
      const program = `import { ingest } from ${JSON.stringify(import.meta.resolve("sigleg"))};
        let workers = 0;
        process.on("worker", () => workers++);
        const progress = () => workers > 0 && process.kill(process.pid, "SIGKILL");
        await ingest([process.argv[2]], { threads: 2, reporter: { note() {}, progress } });`;
      const { signal } = await killed.start(process.execPath, [
        killed.write("a.mjs", program),
        space.path("a.zip"),
      ]).ended;
      const saved = contentsOf(killed);
      expect([signal, saved.indexed]).toEqual(["SIGKILL", [{ count: saved.documents.length }]]);
      expect(saved.documents.length).toBeGreaterThan(0);
      expect((await ingest([space.path("a.zip")], { db: killed.db, threads: 1 })).added).toBeGreaterThan(0);
      expect(contentsOf(killed)).toEqual(contentsOf(space));
    });
  });

  it("makes the same store whatever the order of files, and however they are dealt into runs", async () => {
    const number = fc.constantFrom(1, 2);
    const title = fc.constantFrom("The Kites Order 2031", "The Hats Order 2031 (revoked)");
    const note = fc.constantFrom("Grounds kites.", "Bans hats.");
    const modified = fc.constantFrom("2031-03-05", "2031-04-01");
    const file = fc.oneof(
      fc
        .tuple(
          number,
          fc.record({
            title,
            note,
            modified,
            status: fc.constantFrom("final", "revised"),
            pdfOnly: fc.boolean(),
          }),
        )
        .map(([n, fields]) => numbered(n, fields)),
      fc
        .tuple(number, fc.record({ title, note }))
        .map(([n, fields]) => feed("/uksi/data.feed", listingEntry({ id: `uksi/2031/${n}`, ...fields }))),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(file, fc.nat(2)), { minLength: 2, maxLength: 6 }), async (files) => {
        const [whole, dealt] = [workspace(), workspace()];
        const paths = files.map(([xml], i) => whole.write(`${i}.xml`, xml));
        await ingest(paths, whole);
        for (const run of [0, 1, 2])
          await ingest(paths.filter((_, i) => files[i][1] === run).reverse(), dealt);
        expect(contentsOf(dealt)).toEqual(contentsOf(whole));
      }),
      { seed: 1, numRuns: 12 },
    );
  });

  it("takes rows from a source of the user's own, and keeps those before a failure", async () => {
    const space = workspace();
    const options = { db: space.db, corpus: "mine" };
    const ledger = await ingestRows(Readable.from([...corpus(600), { id: "bad", year: "soon" }]), options);
    expect(ledger).toMatchObject({ read: 601, added: 600, failures: [{ source: "mine", line: 601 }] });
    async function* breaking() {
      yield { id: "late", text: "kept" };
      throw new Error("the source went away");
    }
    await expect(ingestRows(breaking(), options)).rejects.toThrow("went away");
    expect((await show("late", space)).summary).toBe("kept");
    await expect(ingestRows([], { db: space.db, corpus: "legislation" })).rejects.toThrow("cannot be");
  });

  it("counts a draft once, as the instrument that it became", async () => {
    const draft = "ukdsi/2031/9780000000001";
    const space = workspace({
      "draft.xml": clml({ id: draft }),
      "made.xml": numbered(1, { metadata: `<ukm:Supersedes URI="${SITE}/id/${draft}"/>` }),
    });
    await ingest([space.path("draft.xml")], space);
    expect((await show(draft, space)).id).toBe(draft);
    await ingest([space.path("made.xml")], space);
    expect(await show(draft, space)).toMatchObject({ id: "uksi/2031/1", replaces: [draft] });
    expect((await status(space)).instruments).toBe(1);
    expect(await search("kites", space)).toHaveLength(1);
  });

  it("keeps a corpus apart from legislation, and follows its owner's edits", async () => {
    const space = workspace({ "a.xml": numbered(1) });
    const edition = async (text, positive) => {
      await ingest(
        [space.write("mine.jsonl", jsonLines([{ id: "uksi/2031/1", text, positive }])), space.path("a.xml")],
        space,
      );
      const { summary, evidence } = await show("uksi/2031/1", { db: space.db, corpus: "mine" });
      return [summary, evidence.length];
    };
    expect(await edition("the first wording", true)).toEqual(["the first wording", 1]);
    expect(await edition("second", false)).toEqual(["second", 0]);
    expect(await edition("the first wording", true)).toEqual(["the first wording", 1]);
    expect(await space.run("show", "uksi/2031/1")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--corpus: legislation, mine"),
    });
  });
});

describe("search", () => {
  it("finds words as words, and forgets text that was corrected", async () => {
    const space = workspace({
      "a.xml": numbered(1),
      "b.xml": numbered(2, { note: "Balloons OR gliders near airports." }),
    });
    await ingest([space.folder], space);
    const found = async (words) => (await search(words, space)).map(({ id }) => id);
    expect(await found("balloon airport")).toEqual(["uksi/2031/2"]);
    expect(await found("night OR balloons")).toEqual([]);
    expect(await found('"gliders near" (airports* - ^')).toEqual(["uksi/2031/2"]);
    const syntax = fc.string({
      unit: fc.constantFrom(..."\"'*^:(){}+-,\\\0 é", "NEAR", "NOT", "AND", "title"),
    });
    await fc.assert(
      fc.asyncProperty(syntax, async (words) => (await found(`${words} absent`)).length === 0),
      { seed: 1, numRuns: 100 },
    );
    await ingest([space.write("c.xml", numbered(2, { modified: "2031-04-01", note: "Airships." }))], space);
    expect([await found("balloon"), await found("airship")]).toEqual([[], ["uksi/2031/2"]]);
  });
});
