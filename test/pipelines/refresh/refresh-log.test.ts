import { readFileSync } from "node:fs";
import { show, status } from "sigleg";
import { describe, expect, it } from "vitest";
import { ids, morning } from "../../support/morning.ts";
import { DAY, HOUR, SLIGHT, WEIGHTY } from "../../support/publisher.ts";
import { contentsOf, hasShared, shared } from "../../support/workspace.ts";

const isLogPage = (request, page) =>
  request.path.startsWith("/update/legislation") && request.query.get("page") === `${page}`;

/** A store that is up to date with a log of several pages. */
async function settled() {
  const day = await morning();
  for (const [i, id] of ids(100, 139).entries())
    day.site.issue(id, SLIGHT, { at: day.site.time - (i + 1) * HOUR });
  expect(await day.told()).toEqual(ids(100, 139));
  day.site.time += DAY;
  day.site.drain();
  return day;
}

describe("the Publication Log", () => {
  it("gives the first digest 14 days, of the types followed, and --since reaches further", async () => {
    const { site, told } = await morning();
    site.issue("uksi/2031/1", SLIGHT, { at: site.time - 15 * DAY });
    site.issue("uksi/2031/2", SLIGHT, { at: site.time - 13 * DAY });
    site.issue("ssi/2031/3");
    site.issue("ukdsi/2031/9780000000004");
    site.issue("uksi/1960/5", { ...SLIGHT, pdfOnly: true }, { newlyIssued: false });
    site.log("uksi/2001/6", { version: "2031-06-01" });
    expect(await told()).toEqual(["ukdsi/2031/9780000000004", "uksi/2031/2"]);
    expect(
      site
        .drain()
        .filter((path) => path.endsWith(".xml"))
        .sort(),
    ).toEqual(["/ukdsi/2031/9780000000004/data.xml", "/uksi/2031/2/made/data.xml"]);
    expect(await told({ since: "2031-05-01" })).toEqual(["uksi/2031/1"]);
    expect(await told({ types: ["uksi", "ssi"] })).toEqual(["ssi/2031/3"]);
  });

  describe.each([true, false])("stating its size: %s", (givesTotals) => {
    const ready = async () => {
      const day = await settled();
      day.site.givesTotals = givesTotals;
      return day;
    };

    it("costs four requests when nothing is new, and a page more of each feed with no size to go by", async () => {
      const { site, run } = await ready();
      for (let i = 10; i < 40; i++)
        site.issue(`ukdsi/2031/97800000000${i}`, SLIGHT, { at: site.time - i * 60_000 });
      await run();
      expect(await run()).toMatchObject({ read: 0, announced: 0, requests: givesTotals ? 4 : 7 });
    });

    it("gives once each event that shares its time across pages and runs", async () => {
      const { site, run, told } = await ready();
      const at = site.time - HOUR;
      for (const id of ids(200, 224)) site.issue(id, SLIGHT, { at });
      expect(await told()).toEqual(ids(200, 224));
      for (const id of ids(225, 249)) site.issue(id, SLIGHT, { at });
      expect(await told()).toEqual(ids(225, 249));
      expect((await run()).announced).toBe(0);
    });

    it("gives once an event that a new one pushes on to the next page", async () => {
      const { site, space, told } = await ready();
      for (const [i, id] of ids(200, 224).entries()) site.issue(id, SLIGHT, { at: site.time - HOUR - i });
      site.fault = (request) =>
        void (isLogPage(request, 2) && !site.instruments.has("uksi/2031/300") && site.issue("uksi/2031/300"));
      expect([...(await told()), ...(await told())]).toEqual([...ids(200, 224), "uksi/2031/300"]);
      expect(
        space.query(
          `SELECT DISTINCT event FROM events WHERE at > '${new Date(site.time - 2 * HOUR).toISOString()}'`,
        ),
      ).toHaveLength(52);
    });

    it("gives an event that arrives late on its second page", async () => {
      const { site, told } = await ready();
      site.issue("uksi/2031/200", SLIGHT, { at: site.time - DAY - 30.5 * HOUR });
      expect(await told()).toEqual(["uksi/2031/200"]);
    });

    it("is caught up after a month off", async () => {
      const { site, told } = await ready();
      for (const id of ids(200, 289)) {
        site.time += 9 * HOUR;
        site.issue(id);
      }
      expect(await told()).toEqual(ids(200, 289));
    });
  });

  it("gives an event that arrives late, pages below the newest, and is then quiet again", async () => {
    const { site, run, told } = await settled();
    site.issue("uksi/2031/200", SLIGHT, { at: site.time - DAY - 35.5 * HOUR });
    expect(await told()).toEqual(["uksi/2031/200"]);
    expect(await run()).toMatchObject({ announced: 0, requests: 4 });
  });

  it("is read again when an event on two pages has taken another's place", async () => {
    const { site, told } = await settled();
    for (const id of ids(200, 229)) site.issue(id, { ...SLIGHT, pdfOnly: true });
    site.fault = (request) => {
      if (!isLogPage(request, 2)) return;
      site.events.splice(-30, 30, ...site.events.slice(-30).reverse());
      site.fault = () => undefined;
    };
    expect([...(await told()), ...(await told())].sort()).toEqual(ids(200, 229));
  });

  it("that fails on its second page is read by day instead", async () => {
    const [broken, whole] = [await settled(), await settled()];
    for (const { site } of [broken, whole])
      for (const [i, id] of ids(200, 229).entries()) site.issue(id, SLIGHT, { at: site.time - HOUR - i });
    broken.site.fault = (request) => (isLogPage(request, 2) ? { status: 500 } : undefined);
    expect(await broken.told()).toEqual(ids(200, 229));
    await whole.run();
    expect(contentsOf(broken.space)).toEqual(contentsOf(whole.space));
  });

  it("that ignores the page asked for is a failure, not a loop", async () => {
    const { site, run } = await settled();
    for (const id of ids(200, 229)) site.issue(id);
    site.fault = (request) => void request.query.delete("page");
    expect((await run()).failures[0].reason).toBe("it is page 1, where page 2 was asked for");
  });
});

describe("a listing", () => {
  it("that is missing does not stop a first run on a mirror that lacks old instruments", async () => {
    const { site, told } = await morning();
    for (const id of ids(1, 12)) site.issue(id);
    site.fault = ({ path }) => (/^\/uksi\/(?:\d+\/data.feed|2019)/.test(path) ? { status: 404 } : undefined);
    expect((await told()).sort()).toEqual(ids(1, 12).sort());
  });

  it("that never reaches the new instruments leaves requests for their texts", async () => {
    const { site, run } = await morning();
    for (const id of ids(100, 599)) site.hold(id, SLIGHT);
    for (const id of ids(900, 911)) site.issue(id, WEIGHTY);
    site.fault = ({ path, query }) => {
      if (path.startsWith("/uksi")) for (const name of ["sort", "results-count"]) query.delete(name);
    };
    expect((await run()).digest.entries.filter(({ summary }) => summary)).toHaveLength(12);
  });
});

describe.each([
  ["an empty answer came with HTTP 202", { status: 202 }],
  [
    "a firewall challenge came with HTTP 200",
    { body: '<!DOCTYPE html><html><div id="challenge-container"></div></html>' },
  ],
  [
    "a firewall challenge came with HTTP 202",
    { status: 202, body: "<script>window.awsWafCookieDomainList = []</script>" },
  ],
  ["such as a web page, came with HTTP 200", { body: "<html>Down for maintenance</html>" }],
  ["or blocked (HTTP 403)", { status: 403 }],
  ["over the rate limit (HTTP 436)", { status: 436 }],
  ["rejected (HTTP 437)", { status: 437 }],
  ["refused (HTTP 438)", { status: 438 }],
  ["a false HTTP 404", { status: 404 }],
  ["(HTTP 503). Wait at least five minutes", { status: 503 }],
])("a refusal: %s", (message, answer) => {
  it("is named and loses nothing, whether of the site, the log, all texts or one", async () => {
    const { site, space, job, run } = await morning();
    await run();
    site.issue("uksi/2031/1");
    const refuse = (pattern) => {
      site.fault = ({ path }) => (pattern.test(path) ? answer : undefined);
    };
    const state = () => [
      contentsOf(space),
      ...["cursors", "events"].map((table) => space.query(`SELECT * FROM ${table} ORDER BY 1`)),
    ];
    const before = state();
    for (const pattern of [/data\.(feed|xml)/, /^\/update/]) {
      refuse(pattern);
      await expect(run()).rejects.toThrow(message);
      expect(state()).toEqual(before);
      expect((await status(job)).runs[0]).toMatchObject({
        outcome: "failed",
        summary: { error: expect.stringContaining(message) },
      });
    }

    refuse(/\.xml$/);
    await expect(run()).rejects.toThrow(message);
    expect(space.read("sigleg-digest/latest.md")).toContain("uksi/2031/1");
    expect(space.query("SELECT attempts FROM wanted")).toEqual([{ attempts: 0 }]);

    refuse(/^\/uksi\/2031\/1\//);
    expect(await run()).toMatchObject({ pending: 1, failed: answer.status === 404 ? 0 : 1 });
    expect(space.query("SELECT * FROM downloads WHERE path LIKE '%.xml'")).toEqual([]);
  });
});

it.skipIf(!hasShared)("recorded answers of the real site are understood (needs ../shared)", async () => {
  const { site, job, run } = await morning();
  const recorded = (name) => ({ body: readFileSync(shared("responses/legislation", name)) });
  site.time = Date.parse("2026-09-25T06:00:00Z");
  site.fault = ({ path }) => {
    if (path === "/robots.txt")
      return { body: String(recorded("robots.txt").body).replace("Crawl-delay: 5", "Crawl-delay: 0.01") };
    if (path.startsWith("/update"))
      return recorded(
        path.includes("draft") ? "update-empty.feed" : "update-2026-09-24-legislation-new.feed",
      );
    if (path === "/uksi/2002/data.feed") return recorded("listing-uksi-2002-number-808.feed");
    if (path === "/uksi/2024/data.feed")
      return {
        body: readFileSync(shared("uk/feeds/samples/uksi-recent.xml"), "utf8").replace(
          'rel="next"',
          'rel="last"',
        ),
      };
    if (path === "/uksi/2019/1520/made/data.xml") return recorded("uksi-2019-1520-made.xml");
  };
  const { digest, ...counts } = await run({ backfill: "2002", listingsOnly: true });
  expect(counts).toMatchObject({ added: 4, skipped: 4, failed: 0, pending: 3 });
  expect(digest.entries[0]).toMatchObject({ provisional: true });
  expect(digest.entries.map(({ id }) => id).sort()).toEqual([
    "uksi/2026/1041",
    "uksi/2026/1048",
    "uksi/2026/1050",
  ]);
  expect(await show("SI 2002/808", job)).toMatchObject({
    id: "wsi/2002/808",
    subjects: ["LOCAL GOVERNMENT, WALES"],
    summary: expect.stringMatching(/Wales only\.$/),
  });
  expect(await run({ backfill: "2024", listingsOnly: true })).toMatchObject({ added: 20, announced: 0 });
});
