import { createHash } from "node:crypto";
import { serve } from "./server.ts";

export const titleOf = (number) => `The Invented Subject${number} Regulations 2021`;
export const instruments = (count) =>
  Array.from({ length: count }, (_, i) => ({
    id: `uksi/2021/${i + 1}`,
    title: titleOf(i + 1),
    made: "2021-03-01",
    summary: `Concerns matter ${i % 2 ? "odd" : "even"}.`,
  }));
export const article = (number, date = "2021-04-01") =>
  `<meta property="article:published_time" content="${date}T09:00:00Z"><p>Our view is that clients must prepare now for ${number % 2 ? titleOf(number) : `SI 2021/${number}`}, whatever their size.</p>`;

/**
 * An invented firm's site, on a port of its own. `via` is the only way to find its pages:
 * sitemap, feed, wordpress or links.
 */
export async function firmSite(via, pages = {}, { frame = "", robots = "" } = {}) {
  const site = { pages, changed: {}, fault: () => undefined, sent: [] };
  const listed = (item) =>
    Object.keys(pages)
      .map((path) => item(site.url + path, site.changed[path] ?? "2021-04-01"))
      .join("");
  const content = ({ path }) => {
    if (path === "/robots.txt")
      return `User-agent: *\n${robots}\n${via === "sitemap" ? `Sitemap: ${site.url}/maps.xml` : ""}`;
    if (path === "/")
      return `<link rel="alternate" type="application/rss+xml" href="/rss">${frame}<p>Welcome</p>${via === "links" ? listed((url) => `<a href="${url}#top">More</a>`) : ""}`;
    if (path in pages) return `${frame}${pages[path]}`;
    if (via === "sitemap" && path === "/maps.xml")
      return `<sitemapindex><sitemap><loc>${site.url}/posts.xml</loc></sitemap></sitemapindex>`;
    if (via === "sitemap" && path === "/posts.xml")
      return `<urlset>${listed((url, day) => `<url><loc>${url}</loc><lastmod>${day}</lastmod></url>`)}</urlset>`;
    if (via === "feed" && path === "/rss")
      return `<rss><channel>${listed((url) => `<item><link>${url}</link></item>`)}</channel></rss>`;
    if (via === "wordpress" && path === "/wp-json/wp/v2/search")
      return JSON.stringify(Object.keys(pages).map((page) => ({ url: site.url + page })));
  };
  const server = await serve(async (request, response) => {
    const fault = await site.fault(request, response);
    const body = content(request);
    if (fault || body === undefined) return fault ?? { status: 404 };
    const etag = `"${createHash("sha1").update(body).digest("hex")}"`;
    if (request.headers["if-none-match"] === etag) return { status: 304 };
    site.sent.push(request.path);
    return { body, headers: { etag, "content-type": "text/html" } };
  });
  return Object.assign(site, server);
}
