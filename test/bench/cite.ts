/** The citation finder: what it resolves of real spellings, and how fast it reads. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { citationsWith } from "sigleg";
import { CATALOGUE, folder, reportAlone, rowsOf, SHARED, sigleg, write } from "./harness.ts";

const MEGABYTE = 1024 * 1024;

export async function citations() {
  sigleg("citations.db", "ingest", CATALOGUE);
  const find = await citationsWith({ db: join(folder, "citations.db") });
  const rows = readFileSync(join(SHARED, "data/signals/firm-citations.tsv"), "utf8")
    .trim()
    .split("\n")
    .slice(1);
  const spellings = new Map(rows.map((row) => row.split("\t").slice(0, 2).reverse()));
  const outcomes = [...spellings].map(([written, id]) => {
    const ids = find(`See ${written} now.`).flatMap((mention) => mention.id ?? []);
    return ids.some((other) => other !== id) ? "wrong" : ids.length > 0 ? "right" : "unresolved";
  });
  const count = (outcome) => outcomes.filter((each) => each === outcome).length;
  console.log(
    `| firms' spellings | | | | ${count("right")} of ${outcomes.length} resolved, ${count("wrong")} wrongly |`,
  );

  const pages = join(SHARED, "data/citations/pages");
  const judgments = readdirSync(pages)
    .map((name) => readFileSync(join(pages, name), "utf8"))
    .join("\n")
    .repeat(20);
  const started = performance.now();
  find(judgments);
  const seconds = (performance.now() - started) / 1000;
  reportAlone(
    "finder on judgments",
    { seconds },
    `${(judgments.length / MEGABYTE / seconds).toFixed(0)} MB a second`,
  );

  const titles = rowsOf(CATALOGUE)
    .map(({ id, title }) => `${title} (SI ${id.slice(5)}); `)
    .join("");
  const dense = write("titles.txt", titles.repeat(3).slice(0, 20 * MEGABYTE));
  reportAlone("cite of 20 MB of titles and numbers", sigleg("citations.db", "cite", dense));
}
