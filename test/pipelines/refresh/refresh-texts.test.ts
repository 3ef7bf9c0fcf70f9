import { score, show } from "sigleg";
import { describe, expect, it } from "vitest";
import { clml } from "../../support/invented.ts";
import { ids, morning } from "../../support/morning.ts";
import { DAY, HOUR, SLIGHT, WEIGHTY } from "../../support/publisher.ts";

const ID = "uksi/2031/1";
const texts = (site) => site.drain().flatMap((path) => /^\/(.*)\/made\/data\.xml$/.exec(path)?.[1] ?? []);

describe("texts", () => {
  it("that are only a PDF are pending, retried less and less, and given up after 30 days", async () => {
    const { site, run } = await morning();
    site.issue(ID, { ...SLIGHT, pdfOnly: true });
    expect(await run()).toMatchObject({ failed: 0, pending: 1 });
    site.drain();
    const retried = [];
    for (let day = 1; day <= 35; day++) {
      site.time += DAY;
      const { pending, announced } = await run();
      expect([pending, announced]).toEqual([day < 30 ? 1 : 0, 0]);
      if (site.requests.some(({ headers }) => headers["if-none-match"]) && texts(site).length > 0)
        retried.push(day);
    }
    expect(retried).toEqual([1, 3, 7, 15, 30]);
  });

  it("are retried within a budget of their own", async () => {
    const { site, run } = await morning();
    for (const id of ids(1, 6)) site.issue(id, { ...SLIGHT, pdfOnly: true });
    await run();
    site.time += DAY;
    site.issue("uksi/2031/7");
    site.drain();
    await run({ maxRetries: 2 });
    expect(texts(site)).toEqual(["uksi/2031/7", "uksi/2031/1", "uksi/2031/2"]);
  });

  it("take a correction of the same day, even when the site's cache first serves the old text", async () => {
    const { site, job, run } = await morning();
    site.issue(ID, { ...SLIGHT, note: "A long note with a slip in it." });
    await run();
    site.time += 2 * HOUR;
    site.log(ID);
    await run();
    site.hold(ID, { ...SLIGHT, note: "A sound note." });
    site.time += 2 * HOUR;
    site.fault = (request) =>
      request.path.endsWith(".xml")
        ? { ...site.answer(request), headers: { "last-modified": site.now().toUTCString() } }
        : undefined;
    expect(await run()).toMatchObject({ updated: 1, announced: 0, pending: 0 });
    expect((await show(ID, job)).note).toBe("A sound note.");
  });

  it("are withdrawn only when they are really gone, and can come back", async () => {
    const { site, job, run } = await morning();
    for (const id of ids(1, 3)) site.issue(id);
    await run();
    site.time += DAY;
    for (const id of ids(1, 2)) site.log(id, { event: "withdrawn", format: "pdf" });
    site.instruments.delete(ID);
    expect((await run()).digest.entries).toMatchObject([{ id: ID, kind: "withdrawn" }]);
    expect((await run()).announced).toBe(0);
    expect(await show(ID, job)).toMatchObject({
      withdrawn: expect.stringContaining("2031-06-17"),
      note: SLIGHT.note,
    });
    expect((await score(job)).ranked.map(({ id }) => id)).toEqual(ids(2, 3));

    site.time += DAY;
    site.hold(ID);
    site.log(ID);
    expect((await run()).digest.entries).toMatchObject([{ id: ID, kind: "new" }]);
    expect((await show(ID, job)).withdrawn).toBeNull();
  });

  it.each([
    ["is cut short", { body: clml({ id: ID }).slice(0, -100) }, "truncated"],
    ["fails", { status: 500 }, "HTTP 500"],
    [
      "is still being generated",
      { status: 202, body: "Wait", headers: { "retry-after": "0" } },
      "still being generated",
    ],
  ])("of which one %s hold up no other, and it is tried in the next run", async (_, answer, reason) => {
    const { site, job, run } = await morning();
    for (const id of ids(1, 3)) site.issue(id);
    site.fault = ({ path }) => (path.includes(ID) ? answer : undefined);
    expect(await run()).toMatchObject({
      failed: 1,
      pending: 1,
      announced: 3,
      failures: [{ source: ID, reason: expect.stringContaining(reason) }],
    });
    site.fault = () => undefined;
    expect(await run()).toMatchObject({ failed: 0, pending: 0, announced: 0 });
    expect((await show(ID, job)).view).toBe("full");
  });

  it("that are missing hold up no other, even on a mirror without the known instrument", async () => {
    const { site, job, run } = await morning();
    for (const id of ids(1, 2)) site.issue(id);
    for (const id of [ID, "uksi/2019/1520"]) site.instruments.delete(id);
    expect(await run()).toMatchObject({ failed: 0, pending: 1, announced: 2 });
    expect((await show("uksi/2031/2", job)).view).toBe("full");
  });

  it("are not asked for after three fail in a row, and the digest is written all the same", async () => {
    const { site, run } = await morning();
    for (const id of ids(1, 5)) site.issue(id);
    site.fault = ({ path }) => (/2031.*xml$/.test(path) ? { status: 504 } : undefined);
    expect(await run()).toMatchObject({ announced: 5, failed: 3 });
    expect(texts(site)).toEqual(["uksi/2031/1", "uksi/2019/1520", "uksi/2031/2", "uksi/2031/3"]);
    site.fault = ({ path }) => (/2031\/[123]\//.test(path) ? { status: 504 } : undefined);
    expect(await run()).toMatchObject({ pending: 3 });
  });
});

describe("backfill", () => {
  const past = async () => {
    const day = await morning();
    await day.run({ types: ["uksi"] });
    day.site.listingPage = 2;
    for (const year of [2028, 2029]) {
      day.site.hold(`uksi/${year}/1`);
      day.site.hold(`uksi/${year}/2`, WEIGHTY);
      day.site.hold(`uksi/${year}/3`, { ...SLIGHT, pdfOnly: true });
    }
    return day;
  };
  const options = { backfill: "2028-2029", types: ["uksi"] };

  it("reads listings and then texts, newest and highest first, within the budget, and is never news", async () => {
    const { site, job, run } = await past();
    expect(await run({ ...options, maxRequests: 3 })).toMatchObject({
      added: 5,
      listingsLeft: 1,
      announced: 0,
    });
    expect(texts(site)).toEqual([]);
    expect(await run({ types: ["uksi"], maxRequests: 4 })).toMatchObject({
      listingsLeft: 0,
      backlog: 1,
      announced: 0,
    });
    expect(texts(site)).toEqual(["uksi/2029/2", "uksi/2029/1", "uksi/2028/2"]);
    expect(await run(options)).toMatchObject({ backlog: 0, announced: 0 });
    expect((await show("uksi/2028/1", job)).view).toBe("full");
    expect((await run(options)).requests).toBe(3);
  });

  it("stops when the time is up", async () => {
    const { site, run } = await past();
    site.fault = () => {
      site.time += 60_000;
    };
    expect(await run({ ...options, maxMinutes: 6 })).toMatchObject({ requests: 6, listingsLeft: 1 });
  });

  it("passes over a listing that fails, and comes back to it", async () => {
    const { site, space, run } = await past();
    site.issue(ID);
    site.fault = ({ path }) => (path.includes("2029") ? { status: 403 } : undefined);
    expect(await run(options)).toMatchObject({ failed: 1, listingsLeft: 1, backlog: 0 });
    expect(texts(site)).toContain("uksi/2028/1");
    expect(space.read("sigleg-digest/latest.md")).toContain(ID);
    site.fault = () => undefined;
    expect(await run(options)).toMatchObject({ announced: 0, backlog: 0, listingsLeft: 0 });
  });

  it("takes a page past the end for the end", async () => {
    const { site, run } = await past();
    await run({ ...options, listingsOnly: true, maxRequests: 1 });
    site.instruments.delete("uksi/2029/3");
    expect(await run({ types: ["uksi"] })).toMatchObject({ listingsLeft: 0, backlog: 0, failed: 0 });
  });
});
