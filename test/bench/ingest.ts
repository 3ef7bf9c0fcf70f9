/** The whole catalogue and every listing: too large for the tests, and the same in either order. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folder, reportAlone, SHARED, sigleg } from "./harness.ts";

export async function ingestEverything() {
  const sources = ["catalogue.jsonl.gz", "feed-entries-2015.jsonl.gz", "feeds", "clml"].map((name) =>
    join(SHARED, "data/uk", name),
  );
  const checksums = [sources, sources.toReversed()].map((order, i) => {
    const run = sigleg(`everything-${i}.db`, "ingest", ...order);
    reportAlone(`ingest of all UK sources${i ? ", in reverse" : ""}`, run, `${run.values[0].read} records`);
    sigleg(`everything-${i}.db`, "export", "--out", "everything.jsonl");
    return createHash("sha256")
      .update(readFileSync(join(folder, "everything.jsonl")))
      .digest("hex");
  });
  if (checksums[0] !== checksums[1]) throw new Error("The order of sources changed the export.");
  const again = sigleg("everything-0.db", "ingest", ...sources);
  if (again.values[0].added + again.values[0].updated > 0) throw new Error("A second run changed the store.");
  reportAlone("ingest of all UK sources again", again);
}
