import { importFirms, ingest } from "sigleg";
import { instruments } from "./firm-site.ts";
import { jsonLines } from "./invented.ts";
import { workspace } from "./workspace.ts";

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);

/** A store of invented instruments, and one firm for each website. */
export async function storeFor(websites, rows = instruments(200)) {
  const space = workspace({ "c.jsonl": jsonLines(rows) });
  await ingest([space.path("c.jsonl")], { db: space.db });
  const directory = `firm,website\n${websites.map((url, i) => `Firm ${i},${url}\n`).join("")}`;
  if (websites.length > 0) await importFirms([space.write("legal500-2021.csv", directory)], { db: space.db });
  const job = { db: space.db, allowPrivateHosts: true, crawlDelaySeconds: 0, backoffSeconds: 0 };
  const evidence = () =>
    space
      .query(
        "SELECT id, url, rater, labels.date FROM labels JOIN documents ON key = document WHERE withdrawn_in_run IS NULL",
      )
      .map(({ id, ...row }) => ({ number: Number(id.split("/")[2]), ...row }))
      .sort((a, b) => a.number - b.number);
  /** The numbers of the instruments that so many raters cite. */
  const cited = (raters = 1) => {
    const rows = evidence();
    const ratersOf = (wanted) =>
      new Set(rows.flatMap(({ number, rater }) => (number === wanted ? rater : [])));
    return [...new Set(rows.map(({ number }) => number))].filter((number) => ratersOf(number).size >= raters);
  };
  return { space, job, evidence, cited };
}
