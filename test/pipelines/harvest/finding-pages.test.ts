import { brotliCompressSync, gzipSync } from "node:zlib";
import { harvest } from "sigleg";
import { describe, expect, it } from "vitest";
import { article } from "../../support/firm-site.ts";
import { storeFor } from "../../support/harvest-store.ts";
import { serve } from "../../support/server.ts";

/** Serves a map of paths, which is made from the server's own address. */
async function siteWith(pagesAt) {
  const server = await serve(({ path }) => {
    const body = pagesAt(server.url)[path];
    if (body === undefined) return { status: 404 };
    return body.status ? body : { body, headers: { "content-type": "text/html" } };
  });
  return server;
}
const urlset = (url) => `<urlset><url><loc>${url}</loc></url></urlset>`;
const KITES = article(1);

it.each([
  [
    "a packed sitemap of any name",
    "",
    (url) => ({ "/": "", "/robots.txt": `Sitemap: ${url}/map`, "/map": gzipSync(`${url}/k`), "/k": KITES }),
  ],
  [
    "a sitemap index that robots.txt does not name",
    "",
    (url) => ({ "/": "", "/sitemap_index.xml": urlset(`${url}/k`), "/k": KITES }),
  ],
  ["a base", "", () => ({ "/": '<base href="/x/"><a href="k">On</a>', "/x/k": KITES })],
  [
    "a refresh",
    "",
    () => ({
      "/": '<meta http-equiv="Refresh" content="0; URL=/x/">',
      "/x/": '<a href="k">On</a>',
      "/x/k": KITES,
    }),
  ],
  [
    "its host's sitemap, on a path",
    "/quill",
    (url) => ({
      "/quill/": "",
      "/robots.txt": `Sitemap: ${url}/all.xml`,
      "/all.xml": `${url}/other/k\n${url}/quill/k`,
      "/other/k": article(2),
      "/quill/k": KITES,
    }),
  ],
  [
    "its own sitemap, on a path",
    "/quill",
    (url) => ({ "/quill/": "", "/quill/sitemap.xml": urlset(`${url}/quill/k`), "/quill/k": KITES }),
  ],
  [
    "a link, where every index fails",
    "",
    () => ({
      "/": '<a href="k">On</a>',
      "/sitemap.xml": { status: 500 },
      "/feed/": { status: 500 },
      "/wp-json/wp/v2/search": { status: 403 },
      "/k": KITES,
    }),
  ],
  [
    "a list nine pages long",
    "",
    () => ({
      "/": '<a href="/blog/page/1">Blog</a>',
      ...Object.fromEntries(
        [1, 2, 3, 4, 5, 6, 7, 8].map((n) => [`/blog/page/${n}`, `<a href="${n + 1}">Older</a>`]),
      ),
      "/blog/page/9": '<a href="/k">On</a>',
      "/k": KITES,
    }),
  ],
  [
    "a slug in a script",
    "",
    () => ({
      "/": '<a href="/blog">Blog</a>',
      "/blog": '<script type="application/json">{"posts":[{"title":"On kites","slug":"k"}]}</script>',
      "/blog/k": KITES,
    }),
  ],
])("finds an article through %s", async (_, path, pagesAt) => {
  const { job, cited } = await storeFor([(await siteWith(pagesAt)).url + path]);
  expect((await harvest(job)).warnings).toEqual([]);
  expect(cited()).toEqual([1]);
});

it("reads Brotli in a WARC file, and keeps a record that cannot be unpacked as a failure", async () => {
  const record = (name, body) => {
    const http = Buffer.concat([
      Buffer.from("HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Encoding: br\r\n\r\n"),
      body,
    ]);
    const head = `WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://quill.example/${name}\r\nContent-Type: application/http; msgtype=response\r\nContent-Length: ${http.length}\r\n\r\n`;
    return [Buffer.from(head), http, Buffer.from("\r\n\r\n")];
  };
  const { space, job, cited } = await storeFor([]);
  const bodies = [
    brotliCompressSync(article(1)),
    Buffer.from(article(2)),
    brotliCompressSync(article(3)).subarray(0, 40),
  ];
  const savedPages = [space.write("a.warc", Buffer.concat(bodies.flatMap((body, i) => record(i, body))))];
  expect(await harvest({ ...job, savedPages })).toMatchObject({ added: 2, failed: 1 });
  expect(cited()).toEqual([1, 2]);
});

describe("the report", () => {
  it("gives each firm's counts, and the likely cause of no citations", async () => {
    const text =
      "<p>Much has happened this year, and there is a great deal more to come before the spring.</p>";
    const linking = (...paths) => text + paths.map((path) => `<a href="${path}">On</a>`).join("");
    const sites = await Promise.all(
      [
        { "/": linking("/news/k"), "/news/k": KITES },
        { "/": linking("/news/k"), "/news/k": article(900) },
        { "/": linking("/complaints"), "/complaints": KITES },
        { "/": '<div id="app"></div>' },
        { "/": text },
        { "/": linking("/a", "/b", "/c", "/d"), "/a": text, "/b": text },
        { "/robots.txt": "User-agent: *\nDisallow: /" },
      ].map((pages) => siteWith(() => pages)),
    );
    const { job } = await storeFor([...sites.map(({ url }) => url), ""]);
    const { firms } = await harvest({ ...job, pageBudget: 3 });
    expect(firms[0]).toEqual({
      firm: "firm-0",
      sites: [sites[0].url.slice(7)],
      pagesRead: 2,
      pagesLeft: 0,
      articles: 1,
      citations: 1,
    });
    const causes = [
      "backfill",
      "only in notices",
      "scripts",
      "no sitemap",
      "2 pages left",
      "robots.txt forbids",
      "no directory gives its website",
    ];
    expect(firms.slice(1).map(({ cause }) => cause)).toEqual(
      causes.map((words) => expect.stringContaining(words)),
    );
  });

  it("warns of a sitemap that is past the limit", async () => {
    const sitemap = gzipSync(Buffer.alloc(51 * 1024 * 1024, " "));
    const { job } = await storeFor([(await siteWith(() => ({ "/": KITES, "/sitemap.xml": sitemap }))).url]);
    expect((await harvest(job)).warnings).toEqual([expect.stringMatching(/sitemap\.xml: .*limit/)]);
  });

  it("is a failure, on every run, when the only site gives no page", async () => {
    const { job } = await storeFor([(await siteWith(() => ({}))).url]);
    for (const _ of [1, 2])
      await expect(harvest(job)).rejects.toMatchObject({
        code: "NETWORK",
        message: expect.stringContaining("HTTP 404"),
      });
  });
});

it("stops at a signal with what it has read kept, and carries on", async () => {
  const stop = new AbortController();
  const site = await siteWith((url) => {
    if (site.requests.at(-1).path === "/2") stop.abort();
    return { "/": "", "/sitemap.xml": `${url}/1\n${url}/2`, "/1": article(1), "/2": article(2) };
  });
  const { job, cited } = await storeFor([site.url]);
  await expect(harvest({ ...job, signal: stop.signal })).rejects.toMatchObject({ name: "AbortError" });
  expect(await harvest(job)).toMatchObject({ added: 1, failed: 0 });
  expect([cited(), site.requests.filter(({ path }) => path === "/1").length]).toEqual([[1, 2], 1]);
});
