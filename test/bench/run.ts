/** Usage: PEERS=path/to/python-environment npm run bench [-- job…] */
import { rmSync } from "node:fs";
import { calibration } from "./calibration.ts";
import { folder } from "./harness.ts";
import { JOBS } from "./peers.ts";
import * as width from "./width.ts";

const jobs = { ...JOBS, calibration, ...width };
try {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(jobs);
  if (!chosen.every((job) => job in jobs)) throw new Error(`The jobs are: ${Object.keys(jobs).join(", ")}.`);
  console.log("| Job | sigleg | Baseline | Ratio | Result |\n|---|---|---|---|---|");
  for (const job of chosen) await jobs[job]();
} finally {
  rmSync(folder, { recursive: true });
}
