/** Usage: PEERS=path/to/python-environment npm run bench [-- job…] */
import { rmSync } from "node:fs";
import * as calibration from "./calibration.ts";
import * as cite from "./cite.ts";
import * as digest from "./digest.ts";
import * as grades from "./grades.ts";
import { folder } from "./harness.ts";
import * as harvest from "./harvest.ts";
import * as ingest from "./ingest.ts";
import * as learning from "./learning.ts";
import * as limits from "./limits.ts";
import { JOBS } from "./peers.ts";
import * as provisions from "./provisions.ts";
import * as refresh from "./refresh.ts";
import * as tables from "./tables.ts";
import * as width from "./width.ts";

const groups = [
  JOBS,
  grades,
  learning,
  calibration,
  width,
  refresh,
  digest,
  cite,
  harvest,
  provisions,
  ingest,
  limits,
  tables,
];
const jobs = Object.assign({}, ...groups);
try {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(jobs);
  if (!chosen.every((job) => job in jobs)) throw new Error(`The jobs are: ${Object.keys(jobs).join(", ")}.`);
  console.log("| Job | sigleg | Baseline | Ratio | Result |\n|---|---|---|---|---|");
  for (const job of chosen) await jobs[job]();
} finally {
  rmSync(folder, { recursive: true });
}
