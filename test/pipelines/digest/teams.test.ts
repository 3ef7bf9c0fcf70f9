import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { digest, formatDigest, importPositives, ingest, mark } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { jsonLines } from "../../support/invented.ts";
import { morning } from "../../support/morning.ts";
import { DAY, SLIGHT, WEIGHTY } from "../../support/publisher.ts";
import { hasShared, shared, workspace } from "../../support/workspace.ts";

const numbers = ({ entries }) => entries.map(({ id }) => Number(id.split("/")[2])).sort((a, b) => a - b);

describe("a profile, over invented listings", () => {
  const space = workspace();
  const teamDigest = (team, options = {}) =>
    digest({
      db: space.db,
      since: "2031-06-01",
      until: "2031-06-16",
      profile: "team",
      profiles: { team },
      ...options,
    });

  beforeAll(async () => {
    const news = [
      [WEIGHTY.title, `${WEIGHTY.note} They come into force on 20th June 2031.`],
      [`${WEIGHTY.title} (Scotland)`, WEIGHTY.note],
      ["The Air Navigation (Restriction of Flying) (Workers’ Employment Rally) Regulations 2031", null],
      [
        "The Kites (Amendment) Order 2031",
        "This Order amends the Kites, Tails and Strings (Fees) Order 2017 (S.I. 2017/6).",
      ],
      ["The Tails Order 2031", "This Order revokes the Kites, Tails and Strings (Fees) Order 2017."],
      ["The Gales Order 2031", "This Order is made under the Winds and Gales Act 2030 (c. 4) to name gales."],
      ["The Winds and Gales Act 2030 (Commencement No. 1) Regulations 2031", null],
      [
        "The Lamps Order 2031",
        "This Order lights kites that are licensed under the Kites, Tails and Strings (Fees) Order 2017.",
      ],
      ["The Transfers Order 2031", "This Order amends S.I. 2006/246 and the UK GDPR."],
    ].map(([title, summary], i) => ({ id: `uksi/2031/${i + 1}`, title, summary, made: "2031-06-10" }));
    const old = { id: "uksi/2017/6", title: "The Kites, Tails and Strings (Fees) Order 2017" };
    await ingest([space.write("rows.jsonl", jsonLines([...news, old]))], { db: space.db });
  });

  it.each([
    [{ areas: ["Employment"], exclude: ["transfer"] }, [1, 2]],
    [{ areas: ["employment"], exclude: ["Scotland", "transfer"] }, [1]],
    [{ words: ["employer"] }, [1, 2, 7]],
    [{ watch: ["SI 2017/6"] }, [4, 5]],
    [{ watch: ["https://www.legislation.gov.uk/uksi/2017/6/contents"] }, [4, 5]],
    [{ watch: ["the kites, tails and strings (fees) order 2017"] }, [4, 5]],
    [{ watch: ["Kites", "Tails and Strings (Fees) Order 2017"] }, [4, 5]],
    [{ watch: ["Winds and Gales Act 2030"] }, [6, 7]],
    [{ watch: ["WGA 2030"] }, [6, 7]],
    [{ watch: ["2030 c. 4"] }, [6, 7]],
    [{ watch: ["Winds and Gales Act 1990"] }, []],
    [{ watch: ["s. 2 of the wga2030 (c. 4)"] }, [6, 7]],
    [{ watch: ["legislation.gov.uk/ukpga/2030/4?view=plain"] }, [6, 7]],
    [{ watch: ["TUPE"] }, [9]],
    [{ watch: ["UK GDPR", "2030 c. 4"] }, [6, 7, 9]],
    [{ watch: ["SI 2017/6"], words: ["employer"], exclude: ["kites", "winds"] }, [1, 2, 4, 5]],
  ])("%j", async (team, expected) => expect(numbers(await teamDigest(team))).toEqual(expected));

  it.each([
    [{ areas: ["employmnet"] }, 'Did you mean "employment"?'],
    [{ watch: ["kite law"] }, '"kite law" names no one Act or instrument'],
    [{ cut: "lots" }, "is not a cut"],
  ])("refuses %j", (team, problem) => expect(teamDigest(team)).rejects.toThrow(problem));

  it("says why, and links what is affected by its number", async () => {
    const { entries } = await teamDigest({ watch: ["SI 2017/6"] });
    const title = "Kites, Tails and Strings (Fees) Order 2017";
    expect(entries.find(({ id }) => id === "uksi/2031/5")).toMatchObject({
      watched: true,
      reasons: [`Revokes the ${title}, which you watch.`],
      affects: [{ relation: "revokes", title, id: "uksi/2017/6" }],
    });
  });

  it.each([
    ["Winds and Gaels Act 2030", [6, 7], "is taken to mean the Winds and Gales Act 2030"],
    ["Wind and Gales Act", [6, 7], "is taken to mean the Winds and Gales Act 2030"],
    ["Winds and Gales Act 2003", [], "If that watch is misspelt"],
    ["Lanterns Regulations", [], "If that watch is misspelt"],
    ["XQZ", [], "If that watch is misspelt"],
    ["SI 2071/6", [], "If that watch is misspelt"],
  ])("warns of the watch %s", async (written, expected, warning) => {
    const told = await teamDigest({ watch: [written] });
    expect(numbers(told)).toEqual(expected);
    expect(formatDigest(told, "markdown")).toContain(warning);
  });

  it("has its own cut, in which a budget counts only its own instruments", async () => {
    const worthReading = async (team, cut) =>
      (await teamDigest({ words: ["kites"], exclude: ["winds"], ...team }, { cut })).entries.filter(
        (entry) => entry.significant,
      );
    expect(await worthReading({}, "1/week")).toHaveLength(0);
    expect(await worthReading({ cut: "2/week" }, "1/week")).toHaveLength(2);
    expect(await worthReading({ cut: "top 30%" })).toHaveLength(1);
  });

  it("lists what is about to come into force, though it was issued before the period", async () => {
    const later = (until) => teamDigest({ areas: ["employment"] }, { since: until, until });
    expect(await later("2031-06-20")).toMatchObject({
      entries: [],
      comingIntoForce: [{ id: "uksi/2031/1", date: "2031-06-20" }],
    });
    expect((await later("2031-06-21")).comingIntoForce).toEqual([]);
  });

  it("gives citing firms and the profile's own marks as reasons", async () => {
    await importPositives(space.write("p.csv", "id,rater\nuksi/2031/8,Invented LLP\n"), { db: space.db });
    await mark("uksi/2031/8", "important", { db: space.db, profile: "team", profiles: { team: {} } });
    const lamps = async (options) =>
      (await teamDigest({}, options)).entries.find(({ id }) => id === "uksi/2031/8");
    expect(await lamps()).toMatchObject({
      significant: true,
      reasons: ["You marked it important.", "Cited by Invented LLP."],
    });
    expect((await lamps({ profile: undefined })).reasons).toEqual(["Cited by Invented LLP."]);
  });
});

describe("a team's morning", () => {
  const toldTo = (space, name) =>
    space
      .query(`SELECT body FROM profile_digests WHERE profile = '${name}' ORDER BY number`)
      .flatMap(({ body }) => JSON.parse(body).entries.map(({ id, kind }) => `${kind} ${id}`));

  it("warns once of a watch that nothing names", async () => {
    const { site, run } = await morning();
    site.issue("uksi/2031/1");
    const profiles = { kites: { watch: ["Kytes Act 1929"] } };
    expect((await run({ profiles })).warnings).toContainEqual(expect.stringContaining("Kytes"));
    expect((await run({ profiles })).warnings).not.toContainEqual(expect.stringContaining("Kytes"));
  });

  it("has an update when a later text meets its watch, which nobody else hears of, and then a withdrawal", async () => {
    const { site, space, job, run, told } = await morning();
    const profiles = { kites: { watch: ["Kites Act 2029"] }, tax: { areas: ["tax"] } };
    site.issue("uksi/2031/1", { ...SLIGHT, pdfOnly: true });
    expect(await told({ profiles })).toEqual(["uksi/2031/1"]);
    site.time += DAY;
    site.hold("uksi/2031/1", { ...SLIGHT, inForce: "2031-06-20" });
    site.log("uksi/2031/1");
    for (let day = 0; day < 3; day++) expect(await told({ profiles })).toEqual([]);
    expect(toldTo(space, "kites")).toEqual(["update uksi/2031/1"]);
    expect(space.read("sigleg-digest/kites/latest.md")).toContain(
      "Made under the Kites Act 2029, which you watch.",
    );
    expect(space.read("sigleg-digest/kites/calendar.ics")).toContain("DTSTART;VALUE=DATE:20310620");
    expect(await digest({ ...job, profiles, profile: "kites" })).toEqual(
      JSON.parse(space.read("sigleg-digest/kites/latest.json")),
    );

    site.time += DAY;
    site.instruments.delete("uksi/2031/1");
    site.log("uksi/2031/1", { event: "withdrawn" });
    await run({ profiles });
    await run({ profiles });
    expect([toldTo(space, "kites"), toldTo(space, "tax")]).toEqual([
      ["update uksi/2031/1", "withdrawn uksi/2031/1"],
      [],
    ]);
    expect(space.read("sigleg-digest/kites/calendar.ics")).not.toContain("VEVENT");
  });
});

it.skipIf(!hasShared)(
  "on the real catalogue of 2025 to July 2026, serves its readers (needs ../shared)",
  async () => {
    const space = workspace();
    const lines = gunzipSync(readFileSync(shared("uk/catalogue.jsonl.gz")))
      .toString()
      .match(/^\{"id": "uksi\/202[56]\/.*\n/gm);
    await ingest([space.write("rows.jsonl", lines.join(""))], { db: space.db });
    const profiles = { employment: { areas: ["employment"] }, laundering: { watch: ["SI 2017/692"] } };
    const [whole, employment, laundering] = await Promise.all(
      [undefined, ...Object.keys(profiles)].map((profile) =>
        digest({ db: space.db, since: "2025-01-01", until: "2026-07-31", profiles, profile }),
      ),
    );
    const worthReading = whole.entries.filter(({ significant }) => significant);
    expect(worthReading.filter(({ summary }) => summary).length / worthReading.length).toBeGreaterThanOrEqual(
      0.95,
    );
    const graded = readFileSync(shared("signals/model-grades.tsv"), "utf8").match(
      /^uksi\/202[56]\/\d+(?=\t[2-4]\temployment$)/gm,
    );
    expect(
      employment.entries.filter(({ id }) => graded.includes(id)).length / graded.length,
    ).toBeGreaterThanOrEqual(0.9);
    expect(formatDigest(employment, "text")).not.toMatch(/flying/i);
    expect(laundering.entries).toMatchObject([{ id: "uksi/2026/621", watched: true }]);
  },
);
