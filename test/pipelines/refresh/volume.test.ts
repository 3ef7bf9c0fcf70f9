/** The morning job against a real day's volume, and the faults that must not jam it. */
import { search, show, status } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { seededRandom, uniform } from "../../../models/solvers/random.ts";
import { morning } from "../../support/morning.ts";
import { DAY, HOUR } from "../../support/publisher.ts";
import { correctOld, counting, newIn, passDays } from "../../support/refresh.ts";

const eventsIn = (space, since) =>
  space.query(
    `SELECT count(DISTINCT event) AS count FROM events WHERE at > '${new Date(since).toISOString()}'`,
  )[0].count;
const eventsOn = (site, since) => site.events.filter(({ at }) => at > since).length;

describe("the requests before the digest", () => {
  let day;
  beforeAll(async () => {
    day = await morning();
  });

  it("are at most 25 on a first run, which then takes two years' listings and every text", async () => {
    const { site, job, run } = day;
    site.hold("uksi/2030/7", { title: "The Invented Gondolas Order", note: "Gondolas." });
    passDays(site, 7);
    const issued = passDays(site, 14);
    const { before, ids, digest, listingsLeft } = await counting(site, run);
    expect(before).toBeLessThanOrEqual(25);
    expect([ids, listingsLeft]).toEqual([issued, 0]);
    expect(digest.entries.filter(({ significant }) => significant).length).toBeGreaterThan(5);
    const fetched = site.drain().filter((path) => path.endsWith(".xml"));
    expect(fetched).toHaveLength(issued.length);
    expect((await search("gondolas", job)).map(({ id }) => id)).toEqual(["uksi/2030/7"]);
  });

  it("are at most 10 on a weekday, and no text is fetched twice", async () => {
    const { site, run } = day;
    const issued = passDays(site, 1);
    const { before, ids, logDaysLeft } = await counting(site, run);
    expect(before).toBeLessThanOrEqual(10);
    expect([ids, logDaysLeft]).toEqual([issued, 0]);
    passDays(site, 1);
    await counting(site, run);
    const again = site
      .drain()
      .filter((path) => issued.some((id) => path.startsWith(`/${id}/`) && !site.instruments.get(id).pdfOnly));
    expect(again).toEqual([]);
  });

  it("are no more for 600 corrections, which are taken afterwards within the budget", async () => {
    const { site, job, run } = day;
    const issued = passDays(site, 1);
    correctOld(site, 600);
    const { before, ids, corrections } = await counting(site, run, { maxRequests: 26 });
    expect(before).toBeLessThanOrEqual(10);
    expect([ids, corrections]).toEqual([issued, 580]);
    expect((await show("uksi/1988/1", job)).view).toBe("full");
  });

  it("are at most 60 after 30 days off, and the whole log is read afterwards", async () => {
    const { site, space, run } = day;
    const left = site.time;
    const issued = passDays(site, 30);
    const { before, ids, logDaysLeft } = await counting(site, run, { maxRequests: 60 });
    expect(before).toBeLessThanOrEqual(60);
    expect([ids, logDaysLeft]).toEqual([issued, 0]);
    expect(eventsIn(space, left)).toBe(eventsOn(site, left));
  });
});

describe("after three weeks off", () => {
  const away = async () => {
    const day = await morning();
    await day.run();
    const left = day.site.time;
    return { ...day, left, issued: passDays(day.site, 21, { revisions: 30 }) };
  };
  /** Runs until nothing is left, and gives every id told. */
  const catchUp = async ({ site, run }, options, runs = 3) => {
    const told = [];
    for (let i = 0; i < runs; i++) {
      const onDigest = (digest) => void told.push(...newIn(digest));
      const result = await run({ ...options, onDigest }).catch((error) => expect(error.code).toBe("NETWORK"));
      if (result?.logDaysLeft === 0) return told.sort();
      site.time += HOUR;
    }
    throw new Error("Catching up did not end.");
  };

  it.each([
    ["a document", /^\/uksi\/2031\/8\//],
    ["the year's listing", /^\/uksi\/2031\/data/],
    ["the first page of news", /^\/update\/legislation.*new=true.*page=1$/],
    ["a later page of news", /^\/update\/legislation.*new=true.*page=3$/],
    ["the first page of drafts", /^\/update\/draft.*page=1$/],
    ["the first page of the whole log", /^\/update\/legislation[^?]*\?sort.*page=1$/],
  ])("all is told once although %s fails for ever", async (_, pattern) => {
    const day = await away();
    let faults = 0;
    day.site.fault = ({ path, query }) =>
      pattern.test(`${path}?${query}`) && ++faults ? { status: 504 } : undefined;
    expect(await catchUp(day, { maxRequests: 25 }, 1)).toEqual(day.issued);
    expect(faults).toBeGreaterThan(0);
    const next = passDays(day.site, 1, { revisions: 30 });
    expect(await catchUp(day, { maxRequests: 0 }, 1)).toEqual(next);
  });

  it("the whole log gives the news when the filter for it is not supported", async () => {
    const day = await away();
    day.site.fault = (request) =>
      request.query.has("new")
        ? day.site.answer({ ...request, path: "/update/2001-01-01/draft/data.feed" })
        : undefined;
    expect(await catchUp(day, { maxRequests: 0 }, 1)).toEqual(day.issued);
  });

  it("catching up ends although one page in ten fails at random", async () => {
    const day = await away();
    const random = seededRandom("faults");
    day.site.fault = () => (uniform(random) < 0.1 ? { status: 504 } : undefined);
    const told = await catchUp(day, { maxRequests: 8 }, 12);
    expect([...told, ...(await catchUp(day, { maxRequests: 0 }, 12))].sort()).toEqual(day.issued);
    expect(eventsIn(day.space, day.left)).toBe(eventsOn(day.site, day.left));
  });

  it("a day that fails for ever is tried less and less, and then given up", async () => {
    const { site, run } = await away();
    site.fault = ({ path, query }) =>
      path.includes("2031-06-18") || (path.startsWith("/update/leg") && query.get("page") === "2")
        ? { status: 504 }
        : undefined;
    const left = [];
    site.drain();
    for (const days of [0, 0, 0, 0, 2, 4, 8, 15]) {
      site.time += days * DAY;
      left.push((await run({ maxRequests: 0 })).logDaysLeft);
    }
    expect(left).toEqual([1, 1, 1, 1, 1, 1, 1, 0]);
    const tries = site.requests.filter(({ path, query }) => path.includes("2031-06-18") && query.has("new"));
    expect(tries).toHaveLength(8);
  });

  it("each run keeps to --max-minutes, and carries on from the last", async () => {
    const day = await away();
    const { site, space, left } = day;
    site.fault = () => {
      site.time += 5000;
    };
    site.drain();
    expect(await catchUp(day, { maxMinutes: 1.5, maxRequests: 0 }, 8)).toEqual(day.issued);
    const starts = site.drain().flatMap((path, i) => (path === "/robots.txt" ? i : []));
    expect(starts.length).toBeGreaterThan(2);
    expect(starts[1]).toBe(18);
    expect(eventsIn(space, left)).toBe(eventsOn(site, left));
  });
});

it.each([
  ["a stated size that is one too high", (site) => void site.totalError++],
  ["a stated size that is one too low", (site) => void site.totalError--],
  ["a repeated entry", (site) => void site.events.push(site.events.at(-50))],
])("%s costs few requests in any run, and then none", async (_, spoil) => {
  const { site, space, run } = await morning();
  passDays(site, 14);
  await run({ maxRequests: 0 });
  const left = site.time;
  const issued = passDays(site, 1);
  const events = eventsOn(site, left);
  spoil(site);
  const { before, requests, ids } = await counting(site, run, { maxRequests: 0 });
  expect([ids, eventsIn(space, left)]).toEqual([issued, events]);
  expect(before).toBeLessThanOrEqual(10);
  expect(requests).toBeLessThanOrEqual(55);
  const later = [];
  while (later.length < 8 && later.at(-1) !== 4) later.push((await run({ maxRequests: 0 })).requests);
  expect(Math.max(...later)).toBeLessThanOrEqual(24);
  expect(later.at(-1)).toBe(4);
});

it("a withdrawal that reaches the log twelve days late is found", async () => {
  const { site, run } = await morning();
  const [id] = passDays(site, 13);
  await run();
  site.instruments.delete(id);
  site.log(id, { event: "withdrawn", at: site.time - 12 * DAY });
  const told = [];
  for (let runs = 0; runs < 8 && told.length === 0; runs++)
    told.push(...(await run()).digest.entries.filter(({ kind }) => kind === "withdrawn"));
  expect(told).toMatchObject([{ id }]);
});

describe("silence", () => {
  it("of a log that says it is empty fails the run, and leaves the cursor", async () => {
    const { site, space, run, told } = await morning();
    await run();
    site.issue("uksi/2031/1");
    const cursors = space.query("SELECT * FROM cursors ORDER BY name");
    const events = site.events.splice(0);
    await expect(run()).rejects.toThrow("never held an event");
    expect(space.query("SELECT * FROM cursors ORDER BY name")).toEqual(cursors);
    site.events = events.filter(({ id }) => !id.includes("dsi"));
    await expect(run()).rejects.toThrow("update/draft");
    expect(space.read("sigleg-digest/latest.md")).toContain("uksi/2031/1");
    site.events = events;
    expect(await told()).toEqual([]);
  });

  it("for a whole working week brings a notice", async () => {
    const { site, job, run } = await morning();
    site.issue("uksi/2031/1");
    const notices = [];
    for (const days of [0, 7, 1]) {
      site.time += days * DAY;
      notices.push((await run()).warnings);
    }
    expect(notices).toEqual([[], [], [expect.stringContaining("for 5 working days, since 2031-06-16")]]);
    expect((await status(job)).warnings).toEqual(notices[2]);
  });

  it.each([
    ["the first", 365, 0],
    ["a later", 365, 1],
    ["a later", -365, 1],
  ])("does not follow %s run with the clock %i days out", async (_, error, earlierRuns) => {
    const { site, job, run } = await morning();
    site.issue("uksi/2031/900", undefined, { at: site.time - 100 * DAY });
    const issued = passDays(site, 2, { revisions: 0 });
    const told = [];
    const onDigest = (digest) => void told.push(...newIn(digest));
    if (earlierRuns) await run({ onDigest });
    await run({ onDigest, now: () => new Date(site.time + error * DAY) });
    issued.push(...passDays(site, 2, { revisions: 0 }));
    expect((await status({ ...job, maxAge: "26h" })).stale).toBe(true);
    await run({ onDigest });
    expect(told.sort()).toEqual(issued.sort());
    expect((await status({ ...job, maxAge: "26h" })).stale).toBe(false);
  });
});

it("a cursor and a queue in the last release's form carry on", async () => {
  const { site, space, job, run } = await morning();
  passDays(site, 3, { revisions: 30 });
  await run({ maxRequests: 0 });
  const through = new Date(Math.max(...site.events.map(({ at }) => at))).toISOString();
  const total = site.events.filter(({ id }) => id.startsWith("uksi")).length;
  const since = "2031-01-01T00:00:00.000Z";
  const old = JSON.stringify({ since, completeFrom: since, through, total, lastKey: 1 });
  space.query("DELETE FROM cursors WHERE name LIKE '%?new%'");
  space.query("DELETE FROM events WHERE stream LIKE '%?new%'");
  space.query(`UPDATE cursors SET value = '${old}' WHERE name = 'log legislation/secondary/uksi uksi'`);
  const issued = passDays(site, 1, { revisions: 30 });
  const { ids, logDaysLeft } = await counting(site, run);
  expect([ids, logDaysLeft]).toEqual([issued, 0]);
  expect(site.drain().filter((path) => path.startsWith("/update")).length).toBeLessThan(12);
  expect((await show("uksi/2031/1", job)).view).toBe("full");
});
