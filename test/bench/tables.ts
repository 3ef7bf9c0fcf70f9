/** Imports of positives into the catalogue: a usual table, and a large one under a small heap. */
import { CATALOGUE, reportAlone, rowsOf, sigleg, write } from "./harness.ts";

/** Invented evidence, spread over real instruments so that no row repeats another. */
function positives(ids, count) {
  const rows = Array.from(
    { length: count },
    (_, i) =>
      `${ids[(i * 7919) % ids.length]},Invented Firm ${i % 307},20${10 + (i % 15)}-0${1 + (i % 9)}-1${i % 10}\n`,
  );
  return `id,rater,date\n${rows.join("")}`;
}

export async function tables() {
  const ids = rowsOf(CATALOGUE).map(({ id }) => id);
  sigleg("tables.db", "ingest", CATALOGUE);
  const { NODE_OPTIONS = "" } = process.env;
  process.env.NODE_OPTIONS = `${NODE_OPTIONS} --max-old-space-size=512`;
  try {
    for (const count of [1000, 100_000, 1_000_000]) {
      const file = write(`positives-${count}.csv`, positives(ids, count));
      const run = sigleg("tables.db", "positives", "import", file, "--labels", `of-${count}`);
      reportAlone(`Import ${count.toLocaleString("en")} positives`, run, "heap of 512 MB");
    }
  } finally {
    process.env.NODE_OPTIONS = NODE_OPTIONS;
  }
}
