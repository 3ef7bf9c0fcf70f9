/** Runs whole commands in a scratch folder, and prints rows of a table. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";

export const SHARED = resolve("../shared");
/** Set SIGLEG_BIN to time another build, such as the last release. */
export const BIN = resolve(process.env.SIGLEG_BIN ?? "dist/cli.cjs");
export const CATALOGUE = join(SHARED, "data/uk/catalogue.jsonl.gz");
export const PERIODS = {
  assessed: ["--train", "2007-2013", "--test", "2014-2015"],
  contested: ["--train", "2005-2011", "--test", "2012-2015"],
};
export const folder = mkdtempSync(join(tmpdir(), "sigleg-bench-"));

// Linux carries the peak of getrusage over from the parent process; this one starts afresh.
const PEAK_MEMORY = `import { readFileSync } from "node:fs";
  process.on("exit", () => console.error(/VmHWM.*/.exec(readFileSync("/proc/self/status", "utf8"))[0]));`;

function timed(program, args, env = {}) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: folder,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return {
    seconds,
    megabytes: Math.round(Number(/VmHWM:\s*(\d+)/.exec(stderr)?.[1]) / 1024),
    values: stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

export const sigleg = (db, ...args) =>
  timed(process.execPath, [
    ...(process.platform === "linux"
      ? ["--import", `data:text/javascript,${encodeURIComponent(PEAK_MEMORY)}`]
      : []),
    BIN,
    ...args,
    "--db",
    db,
    "--json",
  ]);

function pythonWith(threads, script, args) {
  if (!process.env.PEERS)
    throw new Error("Set PEERS to a Python environment, as docs/benchmarks.md describes.");
  return timed(join(resolve(process.env.PEERS), "bin/python"), [resolve(SHARED, "peers", script), ...args], {
    OMP_NUM_THREADS: threads,
    OPENBLAS_NUM_THREADS: threads,
  });
}

export const python = (script, ...args) => pythonWith("1", script, args);

export const pythonOnTwoThreads = (script, ...args) => pythonWith("2", script, args);

export const fastest = (runs) => runs.toSorted((a, b) => a.seconds - b.seconds)[0];

export const corpus = (name) => join(SHARED, "data/benchmark", `${name}.jsonl.gz`);
export const rowsOf = (path) =>
  gunzipSync(readFileSync(path))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs the jobs in turn, several times over, as a machine's speed drifts. Gives each one's median run. */
export function inTurns(rounds, ...jobs) {
  const runs = Array.from({ length: rounds }, (_, round) => jobs.map((job) => job(round)));
  return jobs.map(
    (_, place) => runs.map((round) => round[place]).sort((a, b) => a.seconds - b.seconds)[rounds >> 1],
  );
}

export function write(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

export function report(job, ours, theirs, remark) {
  console.log(
    `| ${job} | ${ours.toFixed(2)} s | ${theirs.toFixed(2)} s | ${(theirs / ours).toFixed(2)}× | ${remark} |`,
  );
}

export function reportAlone(job, { seconds, megabytes }, remark = "") {
  console.log(
    `| ${job} | ${seconds.toFixed(2)} s | | | ${[megabytes && `${megabytes} MB`, remark].filter(Boolean).join("; ")} |`,
  );
}
