/** Harvests of invented pages: a crawl of three large sites on loopback, and saved pages at two sizes. */
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { harvest } from "sigleg";
import { article, instruments } from "../support/firm-site.ts";
import { largeFirmSite, PLANTED, SITE_STYLES } from "../support/harvest-sites.ts";
import { folder, reportAlone, sigleg, write } from "./harness.ts";

const catalogue = () =>
  write(
    "harvest.jsonl",
    instruments(200)
      .map((row) => JSON.stringify(row))
      .join("\n"),
  );

/** Through the library, since the sites are served by this process. */
export async function crawl() {
  const sites = await Promise.all(SITE_STYLES.map(largeFirmSite));
  const rows = sites.map(({ url }, i) => `${SITE_STYLES[i]},${url}\n`);
  sigleg("crawl.db", "ingest", catalogue());
  sigleg("crawl.db", "firms", "import", write("legal500-2021.csv", `firm,website\n${rows.join("")}`));
  const job = { db: join(folder, "crawl.db"), allowPrivateHosts: true, crawlDelaySeconds: 0 };
  const started = performance.now();
  const [, , { firms }] = [await harvest(job), await harvest(job), await harvest(job)];
  const found = firms.map(({ firm, citations }) => `${firm} ${citations} of ${PLANTED}`).join(", ");
  reportAlone(
    "Three harvests of three large sites, with no delay",
    { seconds: (performance.now() - started) / 1000 },
    found,
  );
}

export async function savedPages() {
  const navigation = `<nav>${'<li class="menu-item"><a href="/services/kites">Kites and drums</a></li>'.repeat(300)}</nav>`;
  const prose =
    "<p>The detail will matter more than the headlines suggest, and boards should allow time.</p>".repeat(60);
  for (const count of [500, 5000]) {
    const [db, pages] = [`saved-${count}.db`, `saved-${count}`];
    mkdirSync(join(folder, pages, "quill/news"), { recursive: true });
    for (let i = 0; i < count; i++)
      write(
        `${pages}/quill/news/${i}.html`,
        `${navigation}<h1>Note ${i}</h1>${article(1 + (i % 200)).replace("clients", `${i} clients`)}${prose}`,
      );
    sigleg(db, "ingest", catalogue());
    const result = sigleg(db, "harvest", "--saved-pages", pages);
    reportAlone(`${count} saved pages of 27 KB`, result, `${result.values[0].citations} citations`);
  }
}
