import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import {
  digest,
  formatDigest,
  importPositives,
  ingest,
  listModels,
  loadSettings,
  train,
  useModel,
} from "sigleg";
import { describe, expect, it } from "vitest";
import { childAt, childrenOf, parseXml, textOf } from "../../../transforms/xml/tree.ts";
import { jsonLines, SITE } from "../../support/invented.ts";
import { morning } from "../../support/morning.ts";
import { DAY, SLIGHT, WEIGHTY } from "../../support/publisher.ts";
import { ROOT, workspace } from "../../support/workspace.ts";

const DRAFT = "ukdsi/2031/9780000000001";

describe("the digest", () => {
  it("ranks a new store's first instruments with what they do, links and dates, and says what its model is", async () => {
    const { site, space, run } = await morning();
    site.issue("uksi/2031/1", SLIGHT);
    site.issue("uksi/2031/2", { ...WEIGHTY, made: "2031-06-10", inForce: "2031-10-01" });
    site.issue(DRAFT, WEIGHTY);
    site.issue("uksi/2031/3", { ...WEIGHTY, pdfOnly: true });
    const result = await run();
    expect(formatDigest(result.digest, "text")).toMatch(
      /Worth reading\s+The Invented Employment.*\s+SI 2031\/2 · made 10 June 2031 · Employment and equality · Department for Business and Trade\s+These Regulations implement.*\s+In force: 1 October 2031\s+https:\/\/www\.legislation\.gov\.uk\/uksi\/2031\/2\s+The Invented.*\s+SI 2031\/3 .* no text yet[\s\S]*Drafts[\s\S]*Also new[\s\S]*uksi\/2031\/1[\s\S]*model-labelled.* In a forecast/,
    );
    expect(result.digest.entries.find(({ provisional }) => provisional)).toMatchObject({ significant: true });
    expect(readdirSync(space.path("sigleg-digest")).sort()).toEqual([
      "calendar.ics",
      "digest-0001.md",
      "feed.atom",
      "latest.html",
      "latest.json",
      "latest.md",
    ]);
    expect(JSON.parse(space.read("sigleg-digest/latest.json"))).toEqual(result.digest);
  });

  it("shows a title at once, and again only if its text lifts it over the cut-off", async () => {
    const { site, run } = await morning();
    const title = "The Invented (No. 2) Regulations";
    for (const number of [1, 2]) site.issue(`uksi/2031/${number}`, { title, pdfOnly: true });
    expect((await run()).digest.entries).toMatchObject(
      [1, 2].map(() => ({ kind: "new", provisional: true, significant: false })),
    );
    site.time += DAY;
    site.hold("uksi/2031/1", { ...WEIGHTY, title });
    site.hold("uksi/2031/2", SLIGHT);
    expect((await run()).digest.entries).toMatchObject([
      { id: "uksi/2031/1", kind: "update", provisional: false, significant: true },
    ]);
    expect((await run()).announced).toBe(0);
  });

  it("tells of a draft and then of its making, but not of a mere change of number", async () => {
    const { site, told } = await morning();
    const unnumbered = "uksi/2031/9780000000002";
    for (const id of [DRAFT, unnumbered]) site.issue(id);
    expect(await told()).toEqual([DRAFT, unnumbered]);
    for (const [i, earlier] of [DRAFT, unnumbered].entries())
      site.issue(`uksi/2031/${i + 1}`, {
        ...SLIGHT,
        metadata: `<ukm:Supersedes URI="${SITE}/id/${earlier}"/>`,
      });
    expect(await told()).toEqual(["uksi/2031/1"]);
  });

  it("counts nothing as told until it is delivered", async () => {
    const { site, space, run, told } = await morning();
    site.issue("uksi/2031/1");
    await expect(run({ digestDir: join(space.write("a-file", ""), "below") })).rejects.toThrow(
      "could not be written",
    );
    await expect(run({ onDigest: () => Promise.reject(new Error("no mail today")) })).rejects.toThrow(
      "no mail today",
    );
    site.issue("uksi/2031/2");
    expect(await told()).toEqual(["uksi/2031/1", "uksi/2031/2"]);
    expect(await told()).toEqual([]);
    expect(readdirSync(space.path("sigleg-digest")).filter((name) => name.startsWith("digest"))).toEqual([
      "digest-0001.md",
    ]);
    expect(space.read("sigleg-digest/latest.md")).toContain("uksi/2031/2");
  });

  it("numbers a new store's digests after those already in the folder", async () => {
    const { site, space, run } = await morning();
    const files = ["digest-0001.md", "tax/digest-0002.md"].map((name) => `sigleg-digest/${name}`);
    for (const file of files) space.write(file, "Another store wrote this.");
    site.issue("uksi/2031/1");
    expect((await run({ profiles: { tax: {} } })).digest.number).toBe(3);
    expect(files.map(space.read)).toEqual(files.map(() => "Another store wrote this."));
  });

  it("goes on telling news, with a period that makes sense, after one run with the clock a year ahead", async () => {
    const { site, space, run } = await morning();
    site.issue("uksi/2031/1");
    await run();
    site.issue("uksi/2031/2");
    await run({ now: () => new Date(site.time + 365 * DAY) });
    site.time += DAY;
    site.issue("uksi/2031/3");
    expect((await run()).digest).toMatchObject({
      since: "2031-06-16T07:00:00.000Z",
      entries: [{ id: "uksi/2031/3" }],
    });
    expect(space.read("sigleg-digest/feed.atom")).not.toContain("<updated>2032");
  });

  it("prints a digest of the first store format in every format, and tells none of it again", async () => {
    const { site, space, job, told } = await morning();
    space.write("sigleg.db", gunzipSync(readFileSync(join(ROOT, "test/fixtures/store-1.db.gz"))));
    const kept = await digest(job);
    for (const format of ["text", "markdown", "html", "atom"])
      expect(formatDigest(kept, format)).toContain(WEIGHTY.title);
    expect(formatDigest(kept, "ics")).toContain("BEGIN:VCALENDAR");
    expect(
      await digest({ ...job, profile: "work", profiles: { work: { areas: ["employment"] } } }),
    ).toMatchObject({
      number: 1,
      entries: [{ id: "uksi/2031/41" }],
    });
    site.issue("uksi/2031/41", WEIGHTY);
    site.issue("uksi/2031/42");
    expect(await told()).toEqual(["uksi/2031/42"]);
    expect((await digest(job)).number).toBe(2);
  });

  it("can be repeated, or worked out for any period, without changing what is told", async () => {
    const { site, job, run, told } = await morning();
    site.issue("uksi/2031/1", SLIGHT, { at: site.time - 5 * DAY });
    site.issue("uksi/2031/2");
    const first = (await run()).digest;
    await run();
    expect(await digest(job)).toEqual(first);
    expect((await digest({ ...job, since: "10 June 2031", until: "2031-06-12" })).entries).toMatchObject([
      { id: "uksi/2031/1" },
    ]);
    await expect(digest({ ...job, since: "2031-02-30" })).rejects.toThrow("names no single day");
    expect(await told()).toEqual([]);
  });

  it("keeps a title as text in Markdown and Atom, and the feed keeps earlier entries", async () => {
    const { site, space, run } = await morning();
    const title = "The <b>[Hats](x)</b> & *Caps* ]]> Order";
    site.issue("uksi/2031/1", { ...SLIGHT, title });
    await run();
    expect(space.read("sigleg-digest/latest.md")).toContain(
      String.raw`The \<b\>\[Hats\](x)\</b\> \& \*Caps\* \]\]\> Order`,
    );
    site.issue("uksi/2031/2", WEIGHTY);
    await run();
    const entries = childrenOf(parseXml(space.read("sigleg-digest/feed.atom")), "entry");
    expect(entries.map((entry) => textOf(childAt(entry, "title")))).toEqual([
      `[worth reading] ${WEIGHTY.title}`,
      title,
    ]);
  });

  it("filters by profile, and keeps what is unknown, marked", async () => {
    const { site, space, job, run } = await morning();
    const profiles = {
      work: { words: ["Employer"], departments: ["BEIS"] },
      councils: { subjects: ["local government"] },
    };
    site.issue("uksi/2031/1", WEIGHTY);
    site.issue("uksi/2031/2", SLIGHT);
    site.issue("uksi/2031/3", { ...SLIGHT, pdfOnly: true });
    site.issue("uksi/2031/4", { ...WEIGHTY, signature: "" });
    await run({ profiles });
    const kept = ({ entries }) =>
      Object.fromEntries(entries.map(({ id, unchecked }) => [id.slice(-1), unchecked]));
    expect(kept(JSON.parse(space.read("sigleg-digest/work/latest.json")))).toEqual({
      1: [],
      3: ["department", "words"],
      4: ["department"],
    });
    expect(kept(await digest({ ...job, profiles, profile: "councils" }))).toEqual({ 2: [], 3: ["subject"] });
    expect(space.read("sigleg-digest/councils/latest.md")).toContain("its subject could not be checked");
    await expect(digest({ ...job, profiles, profile: "tax" })).rejects.toThrow(
      "The settings have: work, councils",
    );
  });
});

describe("the digest's model", () => {
  /** Years of instruments in which those about one thing are positive. */
  const teach = async ({ space, job }, years, matters) => {
    const rows = years.flatMap((year) =>
      Array.from({ length: 60 }, (_, i) => {
        const { title, note } = i % 4 === 0 ? SLIGHT : WEIGHTY;
        return { id: `uksi/${year}/${i + 1}`, title, summary: note, made: `${year}-05-01` };
      }),
    );
    await ingest([space.write("rows.jsonl", jsonLines(rows))], job);
    await importPositives(
      space.write("p.csv", rows.flatMap(({ id, title }) => (title === matters.title ? id : [])).join("\n")),
      { ...job, add: true },
    );
  };

  it("changes when it is chosen, never by an experiment", async () => {
    const day = await morning();
    const { site, job, run } = day;
    await teach(day, [2029], SLIGHT);
    await train({ ...job, name: "parishes" });
    site.issue("uksi/2031/1", SLIGHT);
    expect((await run()).digest).toMatchObject({
      model: { name: "starter" },
      entries: [{ significant: false }],
    });
    await useModel("parishes", job);
    site.issue("uksi/2031/2", SLIGHT);
    const { model, entries } = (await run()).digest;
    expect([model.name, entries[0].score > 0.5]).toEqual(["parishes", true]);
    await expect(train({ ...job, name: "parishes", seed: 2 })).rejects.toThrow("never replaces");
    await expect(useModel("nothing", job)).rejects.toThrow("There are: parishes, starter");
    expect((await listModels(job)).map(({ name, writesDigest }) => [name, writesDigest])).toEqual([
      ["parishes", true],
      ["starter", false],
    ]);
  });

  it("is replaced on schedule by one that is no worse on held-out data", async () => {
    const day = await morning();
    await teach(day, [2028, 2029, 2030], SLIGHT);
    expect((await day.run({ retrainDays: 30 })).retraining).toMatchObject({
      tookOver: true,
      account: expect.stringContaining("AUC 1.000"),
    });
    expect((await day.run({ retrainDays: 30 })).retraining).toBeUndefined();
    expect((await listModels(day.job))[0]).toMatchObject({
      writesDigest: true,
      settings: { train: "2028-01-01..2029-05-01" },
    });
  });

  it("is kept when the new one is worse, or there is no fair test", async () => {
    const day = await morning();
    await teach(day, [2028, 2029], SLIGHT);
    await teach(day, [2030], WEIGHTY);
    expect((await day.run({ retrainDays: 30 })).retraining).toMatchObject({
      tookOver: false,
      account: expect.stringMatching(/^starter stays: .*AUC 0\.000/),
    });
    await train({ ...day.job, name: "seen-it-all" });
    await useModel("seen-it-all", day.job);
    day.site.time += 30 * DAY;
    expect((await day.run({ retrainDays: 30 })).retraining).toMatchObject({
      tookOver: false,
      account: expect.stringContaining("no fair test"),
    });
  });
});

it("init writes settings that are valid both as they are and with every line switched on, and never overwrites", async () => {
  const space = workspace();
  expect((await space.run("init")).code).toBe(0);
  expect(await loadSettings(space.path("sigleg.yaml"))).toEqual({ db: space.db, defaultDb: space.db });
  space.write("parts.mjs", "export const features = [];\n");
  const everything = space.read("sigleg.yaml").replace(/^# (?= *\w+:)/gm, "");
  expect(await loadSettings(space.write("sigleg.yaml", everything))).toMatchObject({
    db: space.db,
    retrainDays: 30,
    profiles: { tax: { departments: ["HM Treasury", "HMRC"] } },
  });
  expect(await space.run("init")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("already there"),
  });
  expect(space.read("sigleg.yaml")).toBe(everything);
});
