import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { harvest, importFirms, ingest, refresh, show, train } from "sigleg";
import { describe, expect, it } from "vitest";
import { isPrivateHost, publicLookup } from "../../../connectors/http/private-hosts.ts";
import { article, firmSite, instruments, titleOf } from "../../support/firm-site.ts";
import { range, storeFor } from "../../support/harvest-store.ts";
import { jsonLines } from "../../support/invented.ts";
import { publisher } from "../../support/publisher.ts";
import { positivesOf } from "../../support/workspace.ts";

it("harvests 288 firms, some slow, broken or endless: exactly, politely, and then only what changed", async () => {
  // Each of 1 to 90 has an article at three firms, and each of 101 to 118 at one. 150 is in every sidebar, and 160 to 169 in lists.
  const frame = `<nav><a href="/">Home, and our guide to SI 2021/151</a></nav><div><p>Have you read our very full guide to ${titleOf(150)} and what follows?</p></div>`;
  const list = `<h1>New this week</h1><ul>${range(160, 169)
    .map((number) => `<li>${titleOf(number)}</li>`)
    .join("")}</ul>`;
  const ways = ["sitemap", "feed", "wordpress", "links"];
  const sites = await Promise.all(
    range(0, 287).map((i) => {
      const number = i < 270 ? 1 + (i % 90) : 101 + i - 270;
      const pages = {
        "/news/a": article(number),
        "/news/copy": article(number),
        "/news/list": list,
        "/private/a": article(170),
      };
      return firmSite(ways[i % 4], pages, {
        frame,
        robots: `Disallow: /private\n${i % 50 === 0 ? "Crawl-delay: 0.2" : ""}`,
      });
    }),
  );
  // Every instrument keeps two sound firms.
  const [silent, slow, broken, hangingUp, endless, moved] = range(0, 5).map((kind) =>
    sites.slice(3 * kind, 3 * kind + 3),
  );
  let release;
  const othersDone = new Promise((resolve) => {
    release = resolve;
  });
  for (const site of silent) site.fault = () => othersDone.then(() => ({ status: 503 }));
  for (const site of slow) site.fault = () => sleep(300);
  for (const site of broken)
    site.fault = ({ path }) => (path === "/robots.txt" ? undefined : { status: 500 });
  for (const site of hangingUp) site.fault = (_, response) => void response.destroy();
  for (const site of endless)
    site.fault = ({ path }) => ({
      body: `<html><a href="${path}a">a</a><a href="${path}b">b</a><a href="${path}c">c</a>`,
    });
  const outsider = await firmSite("links");
  for (const site of moved)
    site.fault = ({ path }) => ({ status: 301, headers: { location: outsider.url + path } });

  const { job, cited } = await storeFor(sites.map(({ url }) => url));
  // The silent sites answer only when every other firm is done, so the run would never end if they held any up.
  const reporter = {
    note: () => undefined,
    progress: (_, done) => done === 288 - silent.length && release(),
  };
  const options = { ...job, crawlDelaySeconds: 0.03, pageBudget: 12, timeoutSeconds: 100, reporter };
  const first = await harvest(options);
  expect(first).toMatchObject({ sites: 288, failed: 0, positives: 90 });
  expect(first.warnings).toHaveLength(12);
  expect(cited(2)).toEqual(range(1, 90));
  expect(cited()).toEqual([...range(1, 90), ...range(101, 118)]);
  expect(outsider.requests.filter(({ path }) => path !== "/robots.txt")).toEqual([]);
  for (const [i, { requests }] of sites.entries()) {
    const gaps = requests.slice(1).map(({ time }, k) => time - requests[k].time);
    expect(Math.min(...gaps), `site ${i}`).toBeGreaterThanOrEqual(i % 50 === 0 && i > 0 ? 200 : 30);
    expect(requests.length).toBeLessThan(20);
    expect(requests.some(({ path }) => path.startsWith("/private"))).toBe(false);
  }

  for (const site of sites) site.sent.length = site.requests.length = 0;
  for (const site of [sites[100], sites[103]]) {
    site.pages["/news/copy"] = article(180);
    site.changed["/news/copy"] = "2021-05-01";
  }
  expect(await harvest(options)).toMatchObject({ updated: 2, citations: 2, positives: 91 });
  expect(
    sites.flatMap(({ sent }, i) => sent.filter((path) => path !== "/robots.txt").map((path) => i + path)),
  ).toEqual(["100/posts.xml", "100/news/copy", "103/news/copy"]);
  expect(sites[104].requests.some(({ path }) => path.startsWith("/news"))).toBe(false);
}, 240_000);

describe("a crawl", () => {
  it("refuses loopback unless allowed, and fails when every site is dead", async () => {
    const sites = [await firmSite("links"), await firmSite("links")];
    const { job } = await storeFor([sites[0].url, sites[1].url.replace("127.0.0.1", "localhost")]);
    await expect(harvest({ ...job, allowPrivateHosts: false })).rejects.toThrow(
      /None of the 2 sites.*private or loopback/,
    );
    expect(sites.flatMap(({ requests }) => requests)).toEqual([]);
  });

  it("knows private addresses, as written and as looked up", async () => {
    expect(
      ["10.1.2.3", "192.168.0.1", "[::1]", "[::ffff:7f00:1]", "[fd00::1]", "0.0.0.0", "a.localhost"].filter(
        (host) => !isPrivateHost(host),
      ),
    ).toEqual([]);
    expect(["93.184.216.34", "ash.example"].filter(isPrivateHost)).toEqual([]);
    expect(await new Promise((resolve) => publicLookup("localhost", { all: true }, resolve))).toMatchObject({
      message: expect.stringContaining("private"),
    });
  });

  it("carries on past its budget in the next run, and takes back what proves to be a sidebar", async () => {
    const pages = Object.fromEntries(range(1, 4).map((number) => [`/news/${number}`, article(number)]));
    const site = await firmSite("sitemap", pages, {
      frame: "<div>Do read all that we have said of SI 2021/150 in our guide.</div>",
    });
    const { job, cited } = await storeFor([site.url]);
    await harvest({ ...job, pageBudget: 1 });
    expect(cited()).toEqual([150]);
    await harvest({ ...job, pageBudget: 3 });
    await harvest({ ...job, pageBudget: 3 });
    expect(cited()).toEqual([1, 2, 3, 4]);
    expect(site.sent.filter((path) => path.startsWith("/news"))).toHaveLength(4);
    expect((await show("uksi/2021/2", job)).evidence).toMatchObject([
      {
        url: `${site.url}/news/2`,
        date: "2021-04-01",
        context: expect.stringContaining("prepare now for SI 2021/2,"),
      },
    ]);
  });

  it("finds a new article through a news page that cannot say when it changed", async () => {
    const site = await firmSite("none");
    const pages = {
      "/": '<a href="/news/">News</a>',
      "/news/": '<a href="1">One</a>',
      "/news/1": article(1),
      "/news/2": article(2),
    };
    site.fault = ({ path }) => (path in pages ? { body: `<html>${pages[path]}` } : { status: 404 });
    const { job } = await storeFor([site.url]);
    expect((await harvest(job)).citations).toBe(1);
    pages["/news/"] += '<a href="2">Two</a>';
    expect((await harvest(job)).citations).toBe(1);
    expect(site.requests.filter(({ path }) => path === "/news/1")).toHaveLength(1);
  });

  it("finds, without fetching again, an instrument that the store has learned of since", async () => {
    const site = await firmSite("sitemap", { "/a": article(201) });
    const { space, job, cited } = await storeFor([site.url]);
    await harvest(job);
    await ingest([space.write("more.jsonl", jsonLines(instruments(201)))], job);
    await harvest(job);
    expect([cited(), site.sent.filter((path) => path === "/a").length]).toEqual([[201], 1]);
  });

  it("runs within refresh when it is set up, where a dead site is a warning", async () => {
    const [alive, dead] = [await firmSite("feed", { "/a": article(1) }), await firmSite("feed")];
    dead.fault = () => ({ status: 500 });
    const { job } = await storeFor([alive.url, dead.url]);
    const source = (await publisher()).url;
    expect((await refresh({ ...job, source })).harvest).toBeUndefined();
    expect(await refresh({ ...job, source, crawl: true })).toMatchObject({
      failed: 0,
      harvest: { citations: 1, warnings: [expect.stringContaining("HTTP 500")] },
    });
  });
});

describe("saved pages", () => {
  const record = (url, status, body) => {
    const http = `HTTP/1.1 ${status} X\r\nContent-Type: text/html\r\n\r\n${body}`;
    return gzipSync(
      `WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: ${url}\r\nContent-Type: application/http; msgtype=response\r\nContent-Length: ${http.length}\r\n\r\n${http}\r\n\r\n`,
    );
  };

  it("come from folders and WARC files, and one firm under several names is one rater", async () => {
    const { space, job } = await storeFor(["ash.example", "birch.example"]);
    space.write("saved/Firm 0 LLP/a.html", article(1));
    space.write("saved/Firm 0 LLP/b.txt", "On SI 2021/2.");
    space.write("saved/firm-1/bad.pdf", "%PDF-");
    const records = [
      ["https://www.ash.example/a", 200, 1],
      ["https://birch.example/a", 200, 2],
      ["https://birch.example/b", 404, 1],
      ["https://other.example/", 200, 1],
    ];
    space.write(
      "crawl.warc.gz",
      Buffer.concat(records.map(([url, status, number]) => record(url, status, article(number)))),
    );
    const options = { ...job, savedPages: [space.path("saved"), space.path("crawl.warc.gz")] };
    expect(await harvest(options)).toMatchObject({ read: 7, added: 4, skipped: 2, failed: 1, citations: 4 });
    expect(await positivesOf(space)).toEqual(["uksi/2021/2"]);
    expect(await harvest(options)).toMatchObject({ added: 0, unchanged: 4, citations: 0 });

    await importFirms([space.write("legal500-2022.csv", "firm\nFirm 0\n")], job);
    expect(await positivesOf(space)).toEqual(["uksi/2021/2"]);
    expect(await positivesOf(space, "--rater-years", "2021-2022")).toEqual([]);
  });

  it("train within time limits, and without instruments too young to have been cited", async () => {
    const young = { id: "uksi/2022/1", title: "The Young Order 2022", made: "2022-11-01", summary: "New." };
    const { space, job } = await storeFor([], [...instruments(40), young]);
    for (const firm of ["ash", "birch"])
      for (const number of range(1, 9))
        space.write(`saved/${firm}/${number}.html`, article(number, `2021-0${number}-15`));
    await harvest({ ...job, savedPages: [space.path("saved")], now: () => new Date("2022-12-01") });
    const trained = (options) => train({ db: space.db, train: "2021-2022", ...options });
    expect(await trained()).toMatchObject({
      metrics: { train: { positives: 9 } },
      leftOut: [{ count: 1, reason: "made after 2022-09-01, too young to have been cited" }],
    });
    expect((await trained({ labelsBefore: "2021-07-01" })).metrics.train.positives).toBe(6);
    expect((await trained({ labelsWithinMonths: 2 })).metrics.train.positives).toBe(4);
  });
});
