import { describe, expect, it } from "vitest";
import { leadsInSitemap } from "../../../transforms/web/site-indexes.ts";
import { readHtml } from "../../../transforms/web/web-page.ts";

const SAID = "Kite makers must prepare for the invented rules this spring.";
const P = `<p>${SAID}</p>`;
const OTHER = "<p>We have moved to the floor above the bakery.</p>";
const placeOf = (html) => readHtml(html).blocks.find(({ text }) => text === SAID)?.place;
const script = (data, type = "application/json") =>
  `<div id="root"></div><script type="${type}">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;
const stream = (...pieces) =>
  pieces
    .map(
      (piece) =>
        `<script>self.__next_f.push(${JSON.stringify([1, piece]).replaceAll("<", "\\u003c")})</script>`,
    )
    .join("");

describe("where a paragraph stands", () => {
  it.each([
    ["article", `<aside><article><h1>Kites</h1>${P}</article></aside>`],
    [
      "article",
      `<h1>Kites</h1>${OTHER}<div class="sidebar-left"><div class="entry-content">${P}</div></div>`,
    ],
    ["article", `<aside><article><h2>Kites</h2>${P}</article></aside>`],
    ["article", `<article><h1>Kites</h1><aside class="key-points">${P}</aside></article>`],
    [
      "article",
      `<article><h1>Kites</h1><h2 id="comments">Comments</h2><div class="comment">${P}</div></article>`,
    ],
    ["article", `<article class="post category-menu tag-sidebar"><h2>Kites</h2>${P}</article>`],
    ["body", `<div id="sidebar"><h1>Kites</h1>${P}</div>`],
    ["body", `<div class="sidebar"><main>${P}</main></div>`],
    ["furniture", `<main><h1>Moved</h1>${OTHER}</main><aside><article>${P}</article></aside>`],
    [
      "furniture",
      `<h1>Moved</h1>${OTHER}<aside><h1 class="widget-title">Also worth your time</h1>${P}</aside>`,
    ],
    ["furniture", `<article><h1>Moved</h1>${OTHER}<div class="author-bio">${P}</div></article>`],
    ["furniture", `<h1>Moved</h1><div class="Footer_legal__x1">${P}</div>`],
    ["furniture", `<h1>Moved</h1><h3><a href="/people/ada-quill">Ada Quill</a></h3>${P}`],
    ["comment", `<article><h1>Moved</h1>${OTHER}<div id="comments"><article>${P}</article></div></article>`],
    ["comment", `<h1>Moved</h1><ul><li class="comment odd">${P}</li></ul>`],
    ["teaser", `<h1>News</h1><h2><a href="/a">Kites</a></h2><div>1 May 2031</div>${P}`],
    ["teaser", `<h1>News</h1>${P}<a href="/a">Read more</a>`],
  ])("is %s in %s", (place, html) => expect(placeOf(html)).toBe(place));

  const halves = [SAID.slice(0, 20), SAID.slice(20)];
  it.each([
    script({ "@type": "BlogPosting", articleBody: SAID }, "application/ld+json"),
    script({ props: { pageProps: { post: { content: { rendered: P } } } } }),
    script({
      body: {
        content: [{ nodeType: "paragraph", content: halves.map((value) => ({ nodeType: "text", value })) }],
      },
    }),
    script({ body: [{ _type: "block", children: halves.map((text) => ({ _type: "span", text })) }] }),
    script({
      sitecore: {
        route: { placeholders: { main: [{ componentName: "RichText", fields: { text: { value: P } } }] } },
      },
    }),
    `<script>window.__STATE__ = ${JSON.stringify({ article: { body: SAID } })};</script>`,
    stream(
      '1:I[5,[],""]\n2:["$","p",null,{"chil',
      `dren":["${halves[0]}",["$","em",null,{"children":"${halves[1]}"}]]}]\n`,
    ),
    stream(`3:T${Buffer.byteLength(`${P}é`).toString(16)},${P}é4:["$","div",null,{}]\n`),
  ])("is the page's own in %s", (html) => expect(["article", "body"]).toContain(placeOf(html)));

  it("is read once, and in a script only where it is the page's own", () => {
    expect(readHtml(P + script({ body: P })).blocks).toHaveLength(1);
    expect(
      readHtml(
        P + P.replace("Kite", "Drum") + script({ articleBody: `${SAID} ${SAID.replace("Kite", "Drum")}` }),
      ).blocks,
    ).toHaveLength(2);
    const post = { title: "Moved", body: OTHER };
    expect(placeOf(script({ post, relatedPosts: [{ excerpt: SAID }] }))).toBe("furniture");
    expect(placeOf(script({ post, comments: [{ text: SAID }] }))).toBe("comment");
    expect(placeOf(`<script>track(${JSON.stringify(SAID)})</script>`)).toBeUndefined();
  });
});

it.each([
  ["SI 2031/9<sup>1</sup> applies", "SI 2031/9¹ applies"],
  ['Order 2031<sup><a href="#n">12</a></sup>', "Order 2031¹²"],
  ['SI 2031/9<a href="#n">4</a>', "SI 2031/9⁴"],
  ['see regulation <a href="#r4">4</a>', "see regulation 4"],
  ["the 1<sup>st</sup> day", "the 1st day"],
  ["<sup>3</sup>2031 rules", "3 2031 rules"],
  ["Regu&shy;lations", "Regulations"],
])("reads %s", (html, text) => expect(readHtml(`<p>${html}</p>`).blocks[0].text).toBe(text));

it("decodes entities in text and addresses, and not in scripts", () => {
  const page = readHtml(
    `<meta http-equiv="refresh" content="0;url=?a&amp;b"><a href="?c&amp;d&copy=1">Q&amp;A &#163;5</a>${script({ body: "<p>1 &amp;lt; 2</p>" })}`,
  );
  expect(page).toMatchObject({ refresh: "?a&b", links: [{ href: "?c&d&copy=1", text: "Q&A £5" }] });
  expect(page.blocks.map(({ text }) => text)).toEqual(["Q&A £5", "1 &lt; 2"]);
});

describe("the day of publication", () => {
  const H = "<h1>Kites</h1>";
  it.each([
    `<meta property="article:modified_time" content="2035-01-01"><meta name="PublicationDate" content="2031-03-14">`,
    `<meta name="date" content="2035-01-01">${H}<p>First published 14 March 2031</p>`,
    script({ dateModified: "2035-01-01", datePublished: "2031-03-14T08:00:00Z" }, "application/ld+json"),
    script({ post: { updatedAt: "2035-01-01", publishedAt: "2031-03-14", body: P } }),
    `${H}<p>Updated <time datetime="2035-01-01">now</time> | <time datetime="2031-03-14">then</time></p>`,
    `${H}<time class="published updated" datetime="2031-03-14"></time>`,
    `${H}<p>Last updated: 1 January 2035 | Published: 14th March 2031</p>`,
    `${H}<dl><dt>Updated</dt><dd>1 January 2035</dd><dt>Published</dt><dd>March 14, 2031</dd></dl>`,
    `${H}<div>By Ada Quill | 14 Mar 2031 | 5 min read</div>${P}`,
    `<div>14/03/2031</div>${H}${P}`,
    `<aside><time datetime="2035-01-01"></time></aside>${H}<p>Posted on Friday, 14 March 2031 by Ada</p>`,
  ])("is in %s", (html) => expect(readHtml(html).date).toBe("2031-03-14"));

  it.each([
    `${H}<p>Last updated 1 January 2035</p>`,
    `${H}<time class="updated" datetime="2035-01-01"></time>`,
    `${H}<p>In force from 6 April 2031</p>`,
    `${H}<p>The draft was published on 6 April 2031 and is long.</p>`,
    `${H}${P}${P}<table><tr><td>6 April 2031</td><td>Kites</td></tr></table>`,
    `${H}<p>03/04/2031</p>`,
  ])("is not in %s", (html) => expect(readHtml(html).date).toBeUndefined());

  it("is read day first on a British page", () =>
    expect(readHtml(`<html lang="en-GB">${H}<p>03/04/2031</p>`).date).toBe("2031-04-03"));
});

describe("a sitemap", () => {
  const A = "https://quill.example/a?b&c";
  const X = A.replace("&", "&amp;");
  it.each([
    `<urlset><url><image:image><image:loc>https://quill.example/i</image:loc></image:image><loc>\n ${X} </loc></url></urlset>`,
    `<m:urlset><m:url><m:loc><![CDATA[${A}]]></m:loc></m:url></m:urlset>`,
    `\r\n${A}\r\n`,
    `<rss><channel><image><url>https://quill.example/i</url></image><item><link>${X}</link></item></channel></rss>`,
    `<feed><link href="https://quill.example/"/><entry><link rel="replies" href="r"/><link href="${X}"/></entry></feed>`,
  ])("names its page in %s", (text) =>
    expect(leadsInSitemap(text)).toMatchObject([{ href: A, kind: "page" }]),
  );

  it("is refused when too deep, and read only so far when too long", () => {
    expect(() => leadsInSitemap("<a>".repeat(1e5))).toThrow("XML nests deeper");
    expect(leadsInSitemap("http://a.example/\n".repeat(100_001))).toHaveLength(100_000);
  });
});

it.each([
  '<p>One</p><script>if (a < b) write("<p>No</p><style>")</script ><p>Two</p>',
  "<p>One</p><!-- <script> --><p>Two</p><style>p {}",
  '<p title="<style>">One</p><STYLE>p {}</STYLE><p>Two</p>',
  '<p>One</p><svg><g><path d="M0 0"/></g><title>No</title></svg><svg/><p>Two</p>',
  '<div><p>One</p><svg><path d="M0 0"></div><p>Two</p>',
])("passes over scripts, styles and drawings, and nothing else: %s", (html) =>
  expect(readHtml(html).blocks.map(({ text }) => text)).toEqual(["One", "Two"]),
);

it("finds the day of publication straight after that of an update", () =>
  expect(
    readHtml("<h1>Kites</h1><p><b>Updated: 9 June 2031</b> <b>Posted on March 4, 2030</b></p>").date,
  ).toBe("2030-03-04"));
