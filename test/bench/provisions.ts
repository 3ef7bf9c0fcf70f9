/** The splitter, on a whole code and on one very long provision. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { reportAlone, SHARED, sigleg, write } from "./harness.ts";

export async function statutes() {
  const split = (job, name, text) =>
    reportAlone(job, sigleg("none.db", "provisions", "split", write(name, text)));
  const sections = readFileSync(join(SHARED, "data/provisions/statutes/cfr-12.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).text);
  const parts = Array.from({ length: 30 }, (_, part) =>
    sections.map((text, i) => text.replace(/^§ [\d.]+/, `§ ${part + 1}.${i + 1}`)),
  );
  split("split of 1,740 sections of the CFR", "cfr.txt", parts.flat().join("\n"));
  const line = "goes on and on and on, for a long time,\n";
  split(
    "split of one provision over 40,000 lines",
    "wrapped.txt",
    `§ 1 Kites\n(a) A string\n${line.repeat(40_000)}`,
  );
}
