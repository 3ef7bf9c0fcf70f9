import { gzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { harvest, ingest } from "sigleg";
import { expect, it } from "vitest";
import { FORMAT_1 } from "../../../connectors/store/migrations/format-1.ts";
import { APPLICATION_ID } from "../../../connectors/store/schema.ts";
import { article, firmSite, instruments } from "../../support/firm-site.ts";
import { storeFor } from "../../support/harvest-store.ts";
import { jsonLines } from "../../support/invented.ts";
import { workspace } from "../../support/workspace.ts";

const cites = (number) => `Kite makers have until June to get ready for SI 2021/${number}, and few are.`;
const inArticle = (...texts) => texts.map((text) => ({ text, place: "article" }));
const inBody = (...texts) => texts.map((text) => ({ text, place: "body" }));

it("judges again what a store of the first format holds, with its history whole and nothing fetched", async () => {
  const card = inArticle("Kites", cites(1));
  const pages = [
    ["/news/kites", 1, card],
    ["/news/a", 0, [...inArticle("Moved", "We have moved to the floor above the bakery."), ...card]],
    ["/news/b", 0, [...inArticle("Painted", "We have painted the floor above the bakery."), ...card]],
    ["/news/changed", 2, inArticle("Not found", "This page has gone for good, we fear.")],
    ["/legal-notices", 3, inBody(cites(3))],
    ["/people/ada", 4, inBody("Ada has left.")],
    ["/node/7", 5, [...inArticle("Complaints"), ...inBody(cites(5))]],
    [
      "/news/open",
      6,
      [
        ...inArticle("Open day", "Come and see the floor above the bakery."),
        ...inBody("1 Comment", cites(6)),
      ],
    ],
  ];
  const space = workspace({ "c.jsonl": jsonLines(instruments(6)) });
  const old = new Database(space.db);
  old.exec(`${FORMAT_1}; PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = 1;
    INSERT INTO runs VALUES (1, 'harvest', '2021-05-01T00:00:00Z', '2021-05-01T00:01:00Z', 'done', '{}')`);
  for (const [path, number, blocks] of pages) {
    const url = `https://quill.example${path}`;
    old
      .prepare(
        "INSERT INTO pages (site, url, kind, depth, promise, checked, extract, gzipped_blocks) VALUES ('quill.example', ?, 'page', 0, 1, '2021-05-01', '{}', ?)",
      )
      .run(url, gzipSync(JSON.stringify(blocks)));
    if (number === 0) continue;
    old
      .prepare(
        "INSERT INTO documents (key, collection, id, form, facts, title_lemmas, summary_lemmas, note_lemmas) VALUES (?, 'legislation', ?, 'made', '{}', '', '', '')",
      )
      .run(number, `uksi/2021/${number}`);
    old
      .prepare(
        "INSERT INTO labels VALUES (?, 'default', 'quill.example', 'the web', NULL, NULL, ?, ?, 1, NULL)",
      )
      .run(number, url, cites(number));
  }
  old.close();
  await ingest([space.path("c.jsonl")], { db: space.db });

  expect(await harvest({ db: space.db, crawl: false })).toMatchObject({
    read: 0,
    citations: 0,
    withdrawn: 4,
  });
  expect(
    space.query("SELECT document, run, withdrawn_in_run IS NULL AS stands FROM labels ORDER BY 1"),
  ).toEqual([1, 1, 0, 0, 0, 0].map((stands, i) => ({ document: i + 1, run: 1, stands })));
  expect((await harvest({ db: space.db, crawl: false })).withdrawn).toBe(0);
});

it("keeps evidence whose page changes or goes, and corrects its date only backwards", async () => {
  const pages = Object.fromEntries([1, 2, 3, 4].map((number) => [`/news/${number}`, article(number)]));
  const site = await firmSite("sitemap", pages);
  const { job, evidence } = await storeFor([site.url]);
  await harvest(job);
  pages["/news/1"] = '<h1>Moved</h1><ol class="comment-list"><li>What became of SI 2021/1?</li></ol>';
  site.fault = ({ path }) => (path === "/news/2" ? { status: 410 } : undefined);
  pages["/news/3"] = article(3, "2021-03-15");
  pages["/news/4"] = article(4, "2024-01-01");
  for (const path of Object.keys(pages)) site.changed[path] = "2024-01-01";
  expect(await harvest(job)).toMatchObject({ read: 5, skipped: 1, citations: 0, withdrawn: 0 });
  expect(evidence().map(({ date }) => date)).toEqual([
    "2021-04-01",
    "2021-04-01",
    "2021-03-15",
    "2021-04-01",
  ]);
});
