/** Every command on inputs of many shapes, and at ten times the usual size. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { explain, search, show, status } from "sigleg";
import { clml, jsonLines, zipOf } from "../support/invented.ts";
import { BIN, CATALOGUE, folder, median, python, reportAlone, SHARED, sigleg, write } from "./harness.ts";
import { paddedCorpus, REUTERS_PERIODS, reuters, variedCorpus } from "./inputs.ts";

// With padded texts, no row is a reliable negative by both text and category.
const LEARNERS = { ranker: [], "rocchio-svm": ["--method", "rocchio-svm", "--features", "text"] };
const ID = "uksi/2013/376";

function runAll(db, what, commands) {
  for (const command of commands) reportAlone(`${command}: ${what}`, sigleg(db, ...command.split(" ")));
}

export async function quick() {
  reportAlone("ingest: the catalogue", sigleg("quick.db", "ingest", CATALOGUE));
  const helps = Array.from({ length: 7 }, () => {
    const started = performance.now();
    execFileSync(process.execPath, [BIN, "--help"]);
    return (performance.now() - started) / 1000;
  });
  reportAlone("--help", { seconds: median(helps) });
  const options = { db: join(folder, "quick.db") };
  for (const [command, ...operands] of [
    ["status"],
    ["show", ID],
    ["search", "pension"],
    ["search", "the"],
    ["explain", ID],
  ]) {
    const seconds = [];
    const calls = [];
    for (let i = 0; i < 7; i++) {
      seconds.push(sigleg("quick.db", command, ...operands).seconds);
      const started = performance.now();
      await { explain, search, show, status }[command](...operands, options);
      calls.push(performance.now() - started);
    }
    reportAlone(
      [command, ...operands].join(" "),
      { seconds: median(seconds) },
      `${median(calls).toFixed(0)} ms as a library call`,
    );
  }
}

export function commands() {
  reportAlone("demo", sigleg("unused.db", "demo"));
  sigleg("all.db", "ingest", CATALOGUE);
  const assessed = readFileSync(join(SHARED, "data/uk/impact-assessments.csv"), "utf8").match(
    /uksi\/201\d\/\d{1,4}\b/g,
  );
  const held = new Set(sigleg("all.db", "score").values[0].map(({ id }) => id));
  write("positives.csv", assessed.filter((id) => held.has(id)).join("\n"));
  runAll("all.db", "the catalogue", [
    "positives import positives.csv",
    "train --train 2010-2017 --test 2018-2019",
    "score",
    "score --years 2025",
    "score --limit 20 --reasons",
    "digest --since 2025-01-01 --until 2025-01-31",
    "models list",
    "export --out all.csv",
    "export --out all.parquet",
    "build --out built",
    "verify built",
    "diff built built",
    "analyse positives",
    "analyse budget",
    "analyse robustness",
    "analyse sample --out sample.csv",
    "report",
  ]);
}

export function grading() {
  sigleg("grading.db", "ingest", CATALOGUE);
  runAll("grading.db", "the catalogue", [
    "mark uksi/2026/310 important",
    "marks",
    "search pension --area pensions --years 2025",
    "digest --since 2025-01-01 --until 2025-01-31 --format html",
    "analyse corpus",
  ]);
}

export async function shapes() {
  for (const [name, rows, periods] of [
    ["reuters", reuters("acq", 0.3), REUTERS_PERIODS],
    ["long-notes", paddedCorpus(9000, 3, 2), []],
  ]) {
    write(`${name}.jsonl`, jsonLines(rows));
    runAll(`${name}.db`, name, [`ingest ${name}.jsonl`]);
    for (const method of Object.keys(LEARNERS)) {
      const trained = sigleg(`${name}.db`, "train", ...LEARNERS[method], ...periods);
      reportAlone(`${method}: ${name}`, trained, `${trained.values[0].columns.text} text columns`);
      runAll(`${name}.db`, `${name}, ${method}`, [`explain ${rows[0].id}`, "score --limit 20 --reasons"]);
    }
  }

  const provision =
    "<P1><Pnumber>1</Pnumber><P1para><Text>No kite may fly after dark, save as the keeper allows.</Text></P1para></P1>\n";
  write("huge.xml", clml({ body: provision.repeat(50e6 / provision.length) }));
  runAll("huge.db", "one instrument of 50 MB", ["ingest huge.xml", "show uksi/2031/7"]);

  mkdirSync(join(folder, "tiny"));
  for (let year = 2031; year < 3031; year++) {
    const files = Array.from({ length: 1000 }, (_, i) => [`${i}.xml`, clml({ id: `uksi/${year}/${i + 1}` })]);
    write(`tiny/${year}.zip`, await zipOf(Object.fromEntries(files), { compress: false }));
  }
  runAll("tiny.db", "a million tiny instruments", [
    "ingest tiny",
    "status",
    "show uksi/2031/7",
    "score --limit 20",
  ]);
}

export function tenfold() {
  const compare = (job, [usual, large]) =>
    reportAlone(
      `${job}, ten times the usual`,
      large,
      `${(large.seconds / usual.seconds).toFixed(1)}× the ${usual.seconds.toFixed(1)} s of the usual`,
    );
  const sizes = [10_000, 100_000];
  const ingested = (name, rowsOf) =>
    sizes.map((size) => sigleg(`${name}-${size}.db`, "ingest", write("rows.jsonl", jsonLines(rowsOf(size)))));
  const trained = (name, flags) => sizes.map((size) => sigleg(`${name}-${size}.db`, "train", ...flags));
  compare("ingest of a corpus", ingested("varied", variedCorpus));
  for (const method of Object.keys(LEARNERS)) compare(method, trained("varied", ["--method", method]));
  ingested("padded", (size) => paddedCorpus(size, 1));
  compare("rocchio-svm on text, with labels that disagree", trained("padded", LEARNERS["rocchio-svm"]));
  compare(
    "ingest of an archive",
    [10_550, 105_500].map((size) => {
      python("many_instruments.py", `${size}`, "many.zip");
      return sigleg(`archive-${size}.db`, "ingest", "many.zip");
    }),
  );
}
