import { describe, expect, it } from "vitest";
import { citationFinder } from "../../../transforms/citations/finder.ts";
import { CrawlQueue } from "../../../transforms/web/crawl-queue.ts";
import { citationsOnSite } from "../../../transforms/web/page-evidence.ts";
import { textOfPage } from "../../../transforms/web/page-extract.ts";
import { purposeOfAddress } from "../../../transforms/web/page-purpose.ts";
import { siteOf } from "../../../transforms/web/sites.ts";
import { readHtml } from "../../../transforms/web/web-page.ts";
import { instruments } from "../../support/firm-site.ts";

const SITE = "https://quill.example";
const find = citationFinder(instruments(9), []);
const CITES = "<p>Kite makers have until June to get ready for SI 2021/1, and few are.</p>";
const SERVICES = "Provision of Services rules (SI 2021/1)";
const prose = (topic) => `<p>There is a good deal more to be said about ${topic} than this.</p>`;

/** The paths that give evidence. */
function evidenceIn(pages) {
  const read = Object.entries(pages).map(([path, html]) => {
    const { url, date = null, extract } = textOfPage("quill.example", SITE + path, readHtml(html), find);
    return { ...extract, url, date };
  });
  const citations = citationsOnSite("quill.example", read, find);
  return citations.flatMap(({ url, objection }) => (objection ? [] : url.slice(SITE.length)));
}

it.each(
  Object.entries({
    notice:
      "/legal-notices /en-gb/Complaints.aspx /gender-pay-gap-report/ /news/our-gender-pay-gap-report-2031 /about/quill-llp-modern-slavery-statement.pdf /legal/aml /privacy-and-cookies /how-to-make-a-complaint",
    person: "/our-people/ada-quill /en/lawyers/q/ada /about-us/meet-the-team/ada /?staff=ada-quill",
    service: "/services/employment/tupe /sectors/natural-resources /about-us",
    deal: "/news/deals/kites /news/quill-advises-kite-plc-on-its-sale /news/quill-welcomes-ada-as-partner /kite-plc-completes-sale-to-reel",
    commentary:
      "/insights/gender-pay-gap-reporting /blog/privacy/cookies /insights/drafting-a-privacy-notice /insights/people/holiday-pay /about-us/blog/kites /people/ada/articles/kites /services/employment/what-the-new-rules-mean /2031/03/kites /news/regulator-advises-firms-on-new-investment-rules /?blog=kites-and-reels",
    unknown: "/complaints-handling-rules-for-landlords /data-protection/ico-fines-retailer /?p=12",
    overview: "/ /en/ /news-and-insights/ /home.aspx",
    archive: "/blog/page/2/ /tag/kites/ /insights?page=3 /2031/03/",
  }),
)("knows the addresses of a %s", (purpose, paths) =>
  expect(paths.split(" ").filter((path) => purposeOfAddress(SITE + path) !== purpose)).toEqual([]),
);

describe("is no evidence", () => {
  it.each([
    `<h1>Legal notices</h1>${CITES}`,
    `<h1>Quill LLP Gender Pay Gap Report 2031</h1>${CITES}`,
    `<h1>Ada Quill</h1><p>Senior Associate</p>${CITES}`,
    `<h1>Ada Quill</h1><p>Ada is a partner in our kites team.</p>${CITES}`,
    "<h1>Before we start</h1><p>We are required by SI 2021/1 to ask who you are.</p>",
    `<article><h1>Moved</h1>${prose("it")}</article><h3>2 thoughts on “Moved”</h3>${CITES}`,
    `<article><h1>Moved</h1>${prose("it")}</article><h3>One response</h3>${CITES}`,
    `<article><h1>Moved</h1>${prose("it")}</article><h3>Comments (2)</h3>${CITES}`,
    `<h1>Why we ask for ID</h1>${CITES}`,
    `<h1>Kites in Leeds</h1><p>Our kites team in Leeds can help with any of it.</p>${CITES}`,
    `<body class="page page-id-7"><h1>Kites in Leeds</h1>${CITES}`,
    `<body class="single single-staff"><h1>Ada</h1>${CITES}`,
    `<h1>The small print</h1>${CITES}<footer><a href="/node/7/">Small print</a></footer>`,
    `<h1>Important information</h1><p>Details follow under the ${SERVICES}.</p>`,
  ])("at an address that says nothing: %s", (html) => expect(evidenceIn({ "/node/7": html })).toEqual([]));

  it.each([
    `<h1>Kite plc takes off</h1><p>Quill has advised Kite plc on the purchase of Reel.</p>${CITES}`,
    `<h1>Kite plc takes off</h1>${CITES}<p>The team was led by Ada Quill.</p>`,
    `<h1>How this site uses cookies</h1><p>The ${SERVICES} allow four of them.</p>`,
    `<h1>Quill opens its books</h1><p>Under the ${SERVICES}, our insurer is Reel plc.</p>`,
  ])("among the news: %s", (html) => expect(evidenceIn({ "/news/7": html })).toEqual([]));

  it("a paragraph that ends every article", () => {
    const pages = ["a", "b", "c"].map((name) => [
      `/blog/${name}`,
      `<article><h1>${name}</h1>${prose(name)}${CITES}</article>`,
    ]);
    expect(evidenceIn(Object.fromEntries(pages))).toEqual([]);
  });
});

describe("an article", () => {
  const post = `<h1>Kites</h1>${CITES}${prose("kites")}`;
  it.each([
    ["a linked title", `<h2><a href="/blog/kites">Kites</a></h2>${CITES}`],
    ["no link at all", `<div>${CITES}</div>`],
  ])("is evidence, and its teasers with %s are not", (_, teaser) => {
    const other = (name) => `<h1>${name}</h1>${prose(name)}${teaser}`;
    const pages = {
      "/": teaser,
      "/blog/": `<h1>Blog</h1>${teaser}`,
      "/blog/a": other("a"),
      "/blog/b": other("b"),
    };
    expect(evidenceIn({ ...pages, "/blog/kites": post })).toEqual(["/blog/kites"]);
  });

  it("is evidence in each language's section", () => {
    const pages = ["en-gb", "en-us", "en-au"].map((part) => [
      `/${part}/insights/kites`,
      `<div>${part}</div>${post}`,
    ]);
    expect(evidenceIn(Object.fromEntries(pages))).toHaveLength(3);
  });

  it.each([
    `<h1>Kites</h1><p>3 May 2031</p>${CITES}<footer><a href="/node/7">Kites</a></footer>`,
    `<h1>Kites</h1>${CITES}<footer><a href="/node/7">English</a></footer>`,
    `<article><h1>Kites</h1>${CITES}<footer><a href="/node/7">Kites</a></footer></article>`,
    `<body class="page page-id-7"><h1>What the new kite rules mean</h1>${CITES}`,
    `<h1>Our guide to kites</h1>${CITES}`,
    `<h1>Kites</h1><p>The tax office has advised traders on the sale of kites.</p>${CITES}`,
    `<h1>Small print</h1><p>3 May 2031</p><p>We set out the ${SERVICES}. Do get in touch with us.</p>`,
  ])("is not taken for a notice or a deal: %s", (html) =>
    expect(evidenceIn({ "/node/7": html })).toEqual(["/node/7"]),
  );

  it("may be about what notices are about", () =>
    expect(
      evidenceIn({
        "/insights/a": `<h1>Complaints</h1>${CITES}`,
        "/b": `<h1>Kites and your privacy policy</h1>${CITES.replace("June", "May")}`,
      }),
    ).toHaveLength(2));
});

it("keeps the path of a site that is listed with one", () => {
  expect(siteOf("quill.example/uk/")).toEqual({
    key: "quill.example",
    home: `${SITE}/`,
    start: `${SITE}/uk/`,
  });
  expect(siteOf("http://127.0.0.1:1/uk/index.html")?.home).toBe("http://127.0.0.1:1/uk/");
});

it("reads likely commentary first, by address and title, and then more of what has paid", () => {
  const page = (path, title = null) => ({ url: SITE + path, title, sitemap: null, priority: 0, date: null });
  const order = (queue) => Array.from({ length: 5 }, () => queue.take()?.url.slice(SITE.length));
  const pages = [
    page("/people/ada"),
    page("/b/1"),
    page("/a/1"),
    page("/news/1"),
    page("/news/2", "What the new kite rules mean"),
  ];
  const queue = new CrawlQueue("quill.example");
  queue.add(pages, 5);
  expect(order(queue)).toEqual(["/news/2", "/news/1", "/b/1", "/a/1", "/people/ada"]);
  queue.add(pages, 5);
  queue.learn(page("/a/2"), true);
  expect(order(queue)).toEqual(["/news/2", "/news/1", "/a/1", "/b/1", "/people/ada"]);
});
