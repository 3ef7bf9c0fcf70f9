/** The digest on the real catalogue: its speed, and how well it serves its readers. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CATALOGUE, reportAlone, SHARED, sigleg, write } from "./harness.ts";

const PROFILES = {
  employment: { areas: ["employment"], watch: ["Employment Rights Act 2025"] },
  byArea: { areas: ["employment"] },
};

export async function digests() {
  sigleg("digest.db", "ingest", CATALOGUE);
  const config = write("digest.yaml", JSON.stringify({ profiles: PROFILES }));
  const digest = (since, until, ...flags) =>
    sigleg("digest.db", "digest", "--since", since, "--until", until, ...flags);
  const team = (name) => ["--config", config, "--profile", name];
  reportAlone("`digest` of a month", digest("2026-03-01", "2026-03-31"));
  reportAlone("A team's `digest` of a month", digest("2026-03-01", "2026-03-31", ...team("employment")));

  const whole = digest("2025-01-01", "2026-07-31");
  const worthReading = whole.values[0].entries.filter(({ significant }) => significant);
  const summarised = worthReading.filter(({ summary }) => summary).length;
  reportAlone(
    "`digest` of 19 months",
    whole,
    `${summarised} of the ${worthReading.length} worth reading have a summary`,
  );

  const employment = digest("2025-01-01", "2026-07-31", ...team("byArea"));
  const grades = readFileSync(join(SHARED, "data/signals/model-grades.tsv"), "utf8");
  const graded = grades.match(/^uksi\/202[56]\/\d+(?=\t[2-4]\temployment$)/gm);
  const { entries } = employment.values[0];
  const found = entries.filter(({ id }) => graded.includes(id)).length;
  reportAlone(
    "The same for `areas: [employment]`",
    employment,
    `${entries.length} items, with ${found} of the ${graded.length} graded 2 or more`,
  );
}
