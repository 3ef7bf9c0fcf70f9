import { json } from "node:stream/consumers";
import { inspect } from "node:util";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { download } from "sigleg";
import { afterEach, describe, expect, it, vi } from "vitest";
import { HttpClient } from "../../../connectors/http/client.ts";
import { zipOf } from "../../support/invented.ts";
import { serve } from "../../support/server.ts";
import { workspace } from "../../support/workspace.ts";

const site = (answer, robots = { status: 404 }) =>
  serve((request, response) => (request.path === "/robots.txt" ? robots : answer(request, response)));
const client = (options) => new HttpClient({ backoffSeconds: 0.02, ...options });
const gaps = (requests) => requests.slice(1).map(({ time }, i) => time - requests[i].time);
afterEach(() => vi.unstubAllEnvs());

describe("the HTTP client", () => {
  it("says who it is, and keeps a contact from breaking the header", async () => {
    const { url, requests } = await site(() => ({}));
    await client({ contact: "me@example.org\r\nX-Evil: 1" }).get(new URL(url));
    expect(requests[1].headers["user-agent"]).toMatch(/^sigleg\/[\d.]+ \(.*me@example\.org/);
    expect(requests[1].headers["x-evil"]).toBeUndefined();
  });

  it("obeys robots.txt past a blank line and after a redirect, and keeps its delay under concurrent calls", async () => {
    const robots = { body: "User-agent: *\nCrawl-delay: 0.1\n\nDisallow: */data.pdf\n" };
    const { url, requests } = await site(
      ({ path }) => (path === "/moved" ? { status: 301, headers: { location: "/a/data.pdf" } } : {}),
      robots,
    );
    const http = client();
    await Promise.all(["/1", "/2", "/3"].map((path) => http.get(new URL(path, url))));
    await expect(http.get(new URL("/moved", url))).rejects.toThrow("robots.txt forbids it");
    expect(requests.map(({ path }) => path)).toEqual(["/robots.txt", "/1", "/2", "/3", "/moved"]);
    expect(Math.min(...gaps(requests))).toBeGreaterThanOrEqual(100);
  });

  it("fetches nothing from a site whose robots.txt is failing", async () => {
    const { url, requests } = await site(() => ({}), { status: 500 });
    await expect(client().get(new URL("/a", url))).rejects.toThrow("unavailable (HTTP 500)");
    expect(requests.every(({ path }) => path === "/robots.txt")).toBe(true);
  });

  it("backs off, waits for Retry-After, and leaves a long wait to the next run", async () => {
    const answers = [
      { status: 500 },
      { status: 429, headers: { "retry-after": "1" } },
      { body: "at last" },
      { status: 429, headers: { "retry-after": "3600" } },
    ];
    const { url, requests } = await site(() => answers.shift());
    const http = client();
    expect(String((await http.get(new URL(url))).body)).toBe("at last");
    expect(gaps(requests)[1]).toBeGreaterThanOrEqual(20);
    expect(gaps(requests)[2]).toBeGreaterThanOrEqual(1000);
    expect((await http.get(new URL(url))).status).toBe(429);
    expect(requests).toHaveLength(5);
  });

  it.each([
    ["silence", () => undefined, /no answer in 3 tries.*Timeout/],
    ["a dropped connection", (_, response) => void response.destroy(), /no answer in 3 tries/],
    ["endless redirects", () => ({ status: 302, headers: { location: "/again" } }), /redirects more than 5/],
    [
      "a redirect off the web",
      () => ({ status: 302, headers: { location: "mailto:a@example.org" } }),
      /no web address/,
    ],
    ["a large body", () => ({ body: Buffer.alloc(2 << 20) }), /larger than the limit of 1 MB/],
    [
      "a body that unpacks large",
      () => ({ body: gzipSync(Buffer.alloc(2 << 20)), headers: { "content-encoding": "gzip" } }),
      /larger than the limit/,
    ],
  ])("gives up on %s, and shows no key", async (_, answer, message) => {
    const { url } = await site(answer);
    const error = await client({ timeoutSeconds: 0.2 })
      .get(new URL("/?api_key=hunter2&q=a", url), { maxBytes: 1 << 20 })
      .catch((thrown) => thrown);
    expect(error.message).toMatch(message);
    expect(error.stack).not.toContain("hunter2");
  });

  it("does not carry a key to another origin", async () => {
    const other = await site(() => ({}));
    const first = await site(() => ({ status: 302, headers: { location: other.url } }));
    await client().get(new URL(first.url), { headers: { authorization: "secret" } });
    expect([first, other].map(({ requests }) => requests[1].headers.authorization)).toEqual([
      "secret",
      undefined,
    ]);
  });

  it("hands plain HTTP to a proxy that will not tunnel it", async () => {
    const target = await site(() => ({ body: "direct" }));
    const proxy = await site(({ headers }) => ({
      body: headers.host,
      headers: { policy: "a".repeat(40_000) },
    }));
    proxy.server.on("connect", (_, socket) => socket.end("HTTP/1.1 403 Forbidden\r\n\r\n"));
    vi.stubEnv("http_proxy", proxy.url).stubEnv("no_proxy", "");
    expect(String((await client().get(new URL(target.url))).body)).toBe(new URL(target.url).host);
    expect(target.requests).toEqual([]);
  });

  it("takes its rules from a robots.txt that redirects to another host", async () => {
    const other = await serve(() => ({ body: "User-agent: *\nDisallow: /private" }));
    const { url } = await site(() => ({}), { status: 301, headers: { location: `${other.url}/rules.txt` } });
    const options = { forbids: ({ origin }) => (origin === url ? undefined : "it is off the site") };
    const http = client();
    expect((await http.get(new URL("/open", url), options)).status).toBe(200);
    await expect(http.get(new URL("/private", url), options)).rejects.toThrow("robots.txt forbids it");
  });

  it.each([
    ["gzip", gzipSync],
    ["X-Gzip", gzipSync],
    ["br", brotliCompressSync],
    ["deflate", deflateSync],
  ])(
    "reads %s behind an empty packed redirect to a UTF-8 address, with long headers",
    async (encoding, pack) => {
      const { url, requests } = await site(({ path }) =>
        path === "/"
          ? {
              status: 302,
              headers: { location: Buffer.from("/café").toString("latin1"), "content-encoding": "gzip" },
            }
          : { body: pack("Read"), headers: { "content-encoding": encoding, policy: "a".repeat(40_000) } },
      );
      expect(String((await client().get(new URL(url))).body)).toBe("Read");
      expect(requests[2]).toMatchObject({ path: "/caf%C3%A9", headers: { accept: "*/*" } });
    },
  );

  it("passes a cookie wall, and gives the cookie to no other host", async () => {
    const { url, requests } = await site(({ headers }) =>
      headers.cookie === "a=1; b=2" || headers.host.startsWith("localhost")
        ? {}
        : { status: 302, headers: { location: "/", "set-cookie": ["a=1", "b=2; Path=/", "broken"] } },
    );
    const http = client({ keepsCookies: true });
    expect((await http.get(new URL(url))).status).toBe(200);
    await http.get(new URL(url.replace("127.0.0.1", "localhost")));
    expect(requests.at(-1).headers.cookie).toBeUndefined();
  });

  it.each([
    ["an answer", () => undefined, undefined],
    ["a retry", () => ({ status: 429, headers: { "retry-after": "100" } }), undefined],
    ["its turn", () => ({}), { body: "User-agent: *\nCrawl-delay: 100" }],
  ])("stops waiting for %s when it is aborted", async (_, answer, robots) => {
    const { url } = await site(answer, robots);
    const [whole, one] = [AbortSignal.timeout(100), AbortSignal.timeout(100)];
    const errors = await Promise.all(
      [client({ signal: whole }).get(new URL(url)), client().get(new URL(url), { signal: one })].map(
        (request) => request.catch((thrown) => thrown),
      ),
    );
    expect(errors[0]).toBe(whole.reason);
    expect(errors[1]).toBe(one.reason);
  });
});

describe("a post", () => {
  it("sends JSON, and is sent again only after a 429", async () => {
    const answers = [{ status: 429, headers: { "retry-after": "0" } }, { status: 500 }];
    const bodies = [];
    const { url, requests } = await serve(async (_, response) => {
      bodies.push(await json(response.req));
      return answers.shift();
    });
    expect((await client().post(new URL("/hook", url), { text: "£5" })).status).toBe(500);
    expect(bodies).toEqual([{ text: "£5" }, { text: "£5" }]);
    expect(requests[0].headers["content-type"]).toBe("application/json");
  });

  it.each([
    ["silence", true, 1],
    ["a closed port", false, 3],
  ])("keeps its address out of the error after %s", async (_, mayHaveArrived, tries) => {
    const { url, server } = await serve(() => undefined);
    if (!mayHaveArrived) await new Promise((resolve) => server.close(resolve));
    const http = client({ timeoutSeconds: 0.1 });
    const error = await http.post(new URL("/services/hunter2", url), {}).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "NETWORK", mayHaveArrived });
    expect(inspect(error)).not.toMatch(/hunter2|127\.0/);
    expect(http.requests).toBe(tries);
  });
});

describe("the bulk download", async () => {
  const editions = {
    a: await zipOf({ "a.xml": "a".repeat(90_000) }, { compress: false }),
    b: await zipOf({ "b.xml": "b".repeat(90_000) }, { compress: false }),
  };
  const archive = async () => {
    const state = { edition: "a", breakAfter: 10_000 };
    const server = await site(({ headers }, response) => {
      if (headers.authorization !== `Basic ${btoa("me:hunter2")}`) return { status: 401 };
      const bytes = editions[state.edition];
      const from = headers["if-range"] === `"${state.edition}"` ? Number(/\d+/.exec(headers.range)[0]) : 0;
      const range = from > 0 ? { "content-range": `bytes ${from}-${bytes.length - 1}/${bytes.length}` } : {};
      response.writeHead(from > 0 ? 206 : 200, {
        etag: `"${state.edition}"`,
        "content-length": bytes.length - from,
        ...range,
      });
      if (!state.breakAfter) return void response.end(bytes.subarray(from));
      response.write(bytes.subarray(from, from + state.breakAfter), () =>
        setTimeout(() => response.destroy(), 100),
      );
    });
    const space = workspace();
    const fetch = (password = "hunter2") =>
      download({
        bulkSource: server.url,
        out: space.path("bulk.zip"),
        user: "me",
        password,
        backoffSeconds: 0,
      });
    return { state, space, fetch };
  };

  it.each([
    ["a", 30_000],
    ["b", 0],
  ])("carries on only within one edition (%s)", async (edition, resumedFrom) => {
    const { state, space, fetch } = await archive();
    await expect(fetch()).rejects.toThrow("no answer in 3 tries");
    expect(() => space.read("bulk.zip")).toThrow("ENOENT");
    Object.assign(state, { edition, breakAfter: 0 });
    expect(await fetch()).toMatchObject({ resumedFrom, bytes: editions[edition].length });
    expect(space.read("bulk.zip")).toBe(editions[edition].toString());
  });

  it("names a wrong password without showing it", async () => {
    const error = await (await archive()).fetch("hunter3").catch((thrown) => thrown);
    expect(error.message).toContain("HTTP 401");
    expect(error.message).not.toContain("hunter3");
  });
});
