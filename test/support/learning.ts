/** Stores of invented instruments, for tests of learning. */
import { importPositives, ingest } from "sigleg";
import { jsonLines } from "./invented.ts";
import { workspace } from "./workspace.ts";

/** Invented rows for 2029 and 2030. `describe(i)` gives the title, summary and so on of the year's i-th. */
export function instruments(perYear, describe) {
  return [2029, 2030].flatMap((year) =>
    Array.from({ length: perYear }, (_, i) => ({
      id: `uksi/${year}/${i + 1}`,
      made: `${year}-05-01`,
      ...describe(i, year),
    })),
  );
}

/** The rows with `matters` are the positives. */
export async function labelledStore(rows) {
  const space = workspace({
    "rows.jsonl": jsonLines(rows.map(({ matters, ...row }) => row)),
    "positives.csv": rows.flatMap(({ id, matters }) => (matters ? id : [])).join("\n"),
  });
  await ingest([space.path("rows.jsonl")], space);
  await importPositives(space.path("positives.csv"), space);
  return space;
}
