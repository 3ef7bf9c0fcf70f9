/**
 * Invented firms' sites in the styles of WordPress, Sitecore and Next.js. Each has thousands of people, service and
 * deal pages, and the usual notices. Instruments 1 to 40 are cited in articles, and those from 101 only elsewhere.
 */
import { gzipSync } from "node:zlib";
import { titleOf } from "./firm-site.ts";
import { serve } from "./server.ts";

export const PLANTED = 40;

const TOPICS =
  "holiday pay,tenancy deposits,drone flights,food labels,cladding,pension transfers,net zero,visa sponsors".split(
    ",",
  );
const ANGLES = [
  "TOPIC: what is changing",
  "Getting ready on TOPIC",
  "TOPIC and you",
  "A fresh look at TOPIC",
  "Five points on TOPIC",
];
const DEALS = [
  "Quill advises NAME on its acquisition of a rival",
  "Quill steers NAME to completion",
  "NAME turns to Quill for expansion",
];
const FILLER =
  "The detail will matter more than the headlines suggest, and boards should allow time for it. ".repeat(4);
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const slugOf = (title) => title.toLowerCase().replace(/\W+/g, "-");
const nameOf = (i) =>
  `${"BCDFGHKLMNPRSTVW"[i % 16]}a${"bdfglmnprstv"[(i >> 4) % 12]}o${"bdfglmnprstv"[Math.floor(i / 192) % 12]}`;
const dayOf = (year, i) => `${year}-${String(1 + (i % 12)).padStart(2, "0")}-${10 + (i % 18)}`;

function contents() {
  const page = (kind, title, opening, date, slug = slugOf(title)) => ({ kind, title, opening, date, slug });
  const headline = (i) => ANGLES[Math.floor(i / 8) % 5].replace("TOPIC", TOPICS[i % 8]);
  return [
    ...many(1500, (i) =>
      page(
        "person",
        `${nameOf(i)} Invented`,
        `${nameOf(i)} guides clients through ${titleOf(101 + (i % 5))} and much else.`,
        "2026-01-05",
      ),
    ),
    ...many(600, (i) =>
      page(
        "service",
        `${nameOf(i)} disputes`,
        `Our ${nameOf(i)} team knows ${titleOf(106)} inside out, and can help.`,
        "2026-01-05",
      ),
    ),
    ...many(1200, (i) =>
      page(
        "deal",
        DEALS[i % 3].replace("NAME", `${nameOf(i)} plc`),
        `The work for ${nameOf(i)} plc took nine months from start to finish.`,
        dayOf(2024 + (i % 2), i),
      ),
    ),
    ...many(PLANTED, (i) =>
      page(
        "article",
        headline(i),
        `Businesses have weeks to prepare for ${titleOf(i + 1)}, and few are ready.`,
        dayOf(2021 + (i % 2), i),
      ),
    ),
    ...many(100, (i) =>
      page(
        "article",
        `${headline(i)} in ${nameOf(i)}shire`,
        `A tribunal in ${nameOf(i)}shire has had its say on the matter.`,
        dayOf(2021 + (i % 4), i),
      ),
    ),
    ...[
      "Legal notices",
      "Complaints",
      "Gender pay gap report",
      "Privacy policy",
      "Modern slavery statement 2025",
    ].map((title, i) =>
      page("notice", title, `What follows is set out as ${titleOf(110 + i)} provides.`, "2026-01-05"),
    ),
  ];
}

const urlset = (url, pages, lastmod) =>
  `<urlset>${pages.map((page) => `<url><loc>${url}${page.path}</loc>${lastmod ? `<lastmod>${lastmod(page)}</lastmod>` : ""}</url>`).join("")}</urlset>`;
const link = ({ path, title }) => `<a href="${path}">${title}</a>`;
const newest = (pages) =>
  pages
    .filter(({ kind }) => kind === "deal" || kind === "article")
    .sort((a, b) => b.date.localeCompare(a.date));
const noticeLinks = (pages) =>
  pages
    .filter(({ kind }) => kind === "notice")
    .map(link)
    .join(" ");

const STYLES = {
  /** Posts of all kinds at the root, in a wrapper called a sidebar, with readers' comments and related posts. */
  wordpress(pages) {
    for (const page of pages)
      page.path = `${{ person: "/our-people", service: "/services" }[page.kind] ?? ""}/${page.slug}/`;
    const posts = newest(pages);
    const planted = pages.filter(({ kind }) => kind === "article");
    const card = (page) => `<article><h2>${link(page)}</h2><p>${page.opening}</p></article>`;
    const [notices, related] = [noticeLinks(pages), planted.slice(0, 3).map(card).join("")];
    const frame = (body) =>
      `<body class="has-sidebar"><nav><a href="/blog/">Blog</a></nav><div class="sidebar-right">${body}<aside><p>Try our calculator for ${titleOf(120)} today.</p></aside></div><footer>${notices}</footer>`;
    const maps = {
      post: posts,
      people: pages.filter(({ kind }) => kind === "person"),
      page: pages.filter(({ kind }) => kind === "service" || kind === "notice"),
    };
    return {
      page: ({ kind, title, opening, date }) =>
        `<title>${title} - Quill</title>${frame(
          `<article><h1>${title}</h1><time class="updated" datetime="2026-01-05"></time><time class="published" datetime="${date}"></time><div class="entry-content"><p>${opening}</p><p>${FILLER}</p><p>Nothing here is advice, least of all on ${titleOf(121)} or its guidance.</p></div></article>
          <div class="more">${kind === "article" ? related : ""}</div><ol class="comment-list"><li><p>Does ${titleOf(122)} apply to my shed near ${title}?</p></li></ol>`,
        )}`,
      other(path, url) {
        const list = /^\/(?:blog\/(?:page\/(\d+)\/)?)?$/.exec(path);
        const number = Number(list?.[1] ?? 1);
        if (list)
          return frame(
            `<h1>Blog</h1>${posts
              .slice(10 * number - 10, 10 * number)
              .map(card)
              .join("")}<a href="/blog/page/${number + 1}/">Older</a>`,
          );
        if (path === "/robots.txt") return `Sitemap: ${url}/sitemap_index.xml`;
        if (path === "/sitemap_index.xml")
          return `<sitemapindex>${Object.keys(maps)
            .map((name) => `<sitemap><loc>${url}/${name}-sitemap.xml</loc></sitemap>`)
            .join("")}</sitemapindex>`;
        const map = maps[/^\/(\w+)-sitemap\.xml$/.exec(path)?.[1]];
        return map && urlset(url, map, ({ date }) => date);
      },
    };
  },

  /** No semantic markup, a cookie to get in, translations, and one packed sitemap that is stamped anew for each request. */
  sitecore(pages) {
    const folders = {
      person: "people",
      service: "capabilities",
      deal: "news-and-insights",
      article: "news-and-insights",
      notice: "footer",
    };
    for (const page of pages) page.path = `/en/${folders[page.kind]}/${page.slug}`;
    const translations = pages.map(({ path }) => ({ path: path.replace("/en/", "/de/") }));
    const notices = noticeLinks(pages);
    let stamp = 0;
    return {
      cookie: "sc_lang=en",
      page: ({ title, opening, date }) =>
        `<form><div class="component"><h1>${title}</h1><div>${new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" })}</div><div class="rich-text"><p>${opening}</p><p>${FILLER}</p></div></div>
        <div class="component"><p>Download our survey on ${titleOf(123)} and its first year.</p>${notices}</div></form>`,
      other(path, url) {
        if (path === "/") return '<meta http-equiv="refresh" content="0;URL=\'/en\'">';
        if (path === "/en") return `<h1>Quill</h1>${notices}`;
        const lastmod = `2026-02-${10 + stamp}`;
        if (path === "/sitemap.xml") stamp++;
        return path === "/sitemap.xml"
          ? gzipSync(urlset(url, [...translations, ...pages], () => lastmod))
          : undefined;
      },
    };
  },

  /** Empty pages whose text is in a script, and posts whose addresses say nothing. */
  nextjs(pages) {
    for (const [i, page] of pages.entries())
      page.path =
        { person: `/team/${page.slug}`, service: `/expertise/${page.slug}`, notice: `/${page.slug}` }[
          page.kind
        ] ?? `/insights/${(7919 * i).toString(36)}1`;
    const shell = (pageProps) =>
      `<div id="__next"></div><script id="__NEXT_DATA__" type="application/json">${JSON.stringify({
        props: { pageProps, footer: { text: `Quill keeps its registers as ${titleOf(124)} lays down.` } },
      }).replaceAll("<", "\\u003c")}</script>`;
    return {
      page: ({ title, opening, date }) =>
        shell({
          post: {
            title,
            updatedAt: "2026-01-05",
            publishedAt: date,
            body: `<p>${opening}</p><p>${FILLER}</p>`,
          },
        }),
      other(path, url) {
        if (path === "/")
          return shell({
            latest: newest(pages)
              .slice(0, 6)
              .map(({ title, path: href }) => ({ title, href })),
          });
        return path === "/sitemap.xml" ? urlset(url, pages, ({ date }) => date) : undefined;
      },
    };
  },
};

export const SITE_STYLES = Object.keys(STYLES);

/** `articles` are the planted ones, in the order of the instruments that they cite. */
export async function largeFirmSite(style) {
  const pages = contents();
  const { page, other, cookie } = STYLES[style](pages);
  const byPath = new Map(pages.map((content) => [content.path, content]));
  const server = await serve(({ path, headers }) => {
    if (cookie && !headers.cookie?.includes(cookie))
      return { status: 302, headers: { "set-cookie": `${cookie}; Path=/`, location: path } };
    const body = byPath.has(path) ? page(byPath.get(path)) : other(path, server.url);
    return body
      ? { body, headers: { "content-type": /\.(?:xml|txt)$/.test(path) ? "text/plain" : "text/html" } }
      : { status: 404 };
  });
  return { ...server, articles: pages.filter(({ kind }) => kind === "article").slice(0, PLANTED) };
}
