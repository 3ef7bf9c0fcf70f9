/** The main jobs, against the Python baselines where there is one. */
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { importProvisions } from "sigleg";
import { drawDocuments } from "../../pipelines/provisions/splits.ts";
import { loadLabelled, taskOf } from "../../pipelines/provisions/task.ts";
import { reading } from "../../pipelines/runtime/job.ts";
import { lemmatise } from "../../transforms/text/lemmas.ts";
import { launch } from "../support/browser.ts";
import { impactSample } from "../support/impact-sample.ts";
import { jsonLines, zipOf } from "../support/invented.ts";
import { publisher, WEIGHTY } from "../support/publisher.ts";

import {
  BIN,
  CATALOGUE,
  corpus,
  fastest,
  folder,
  inTurns,
  PERIODS,
  python,
  pythonOnTwoThreads,
  report,
  rowsOf,
  SHARED,
  sigleg,
} from "./harness.ts";

async function morningSeconds(db, source) {
  sigleg(db, "ingest", source);
  const site = await publisher();
  const seconds = [];
  for (let day = 0; day <= 7; day++) {
    for (let i = 1; i <= 10; i++) site.issue(`uksi/2031/${10 * day + i}`, WEIGHTY, { at: Date.now() });
    const started = performance.now();
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [BIN, "refresh", "--db", db, "--source", site.url, "--json"],
      { cwd: folder },
    );
    if (JSON.parse(stdout).announced !== 10) throw new Error(`The refresh went wrong: ${stdout}`);
    if (day > 0) seconds.push((performance.now() - started) / 1000);
  }
  return seconds.sort((a, b) => a - b)[3];
}

export const JOBS = {
  ranker() {
    for (const [name, periods] of Object.entries(PERIODS)) {
      const logisticOn = (run) => () => {
        const { seconds, values } = run("ranking_sklearn.py", corpus(name), ...periods);
        const [logistic, bagged] = values;
        return { ...logistic, seconds: seconds - bagged.trainSeconds };
      };
      const [ours, ...baselines] = inTurns(
        5,
        (round) => {
          const loaded = sigleg(`${name}-${round}.db`, "ingest", corpus(name));
          const { seconds, values } = sigleg(`${name}-${round}.db`, "train", ...periods);
          return { ...values[0].metrics.test, seconds: loaded.seconds + seconds };
        },
        logisticOn(python),
        logisticOn(pythonOnTwoThreads),
      );
      const theirs = fastest(baselines);
      const quality = `AUC ${ours.auc.toFixed(3)} against ${theirs.testAuc}; average precision ${ours.averagePrecision.toFixed(3)} against ${theirs.testAveragePrecision}`;
      report(`ingest and ranker, ${name}`, ours.seconds, theirs.seconds, quality);
    }
  },

  archive() {
    python("many_instruments.py", "10000", "bulk.zip");
    const [ours, theirs] = inTurns(
      3,
      (round) => sigleg(`bulk-${round}.db`, "ingest", "bulk.zip"),
      (round) => python("ingest_lxml.py", "bulk.zip", `lxml-${round}.db`),
    );
    report(
      "ingest of an archive",
      ours.seconds,
      theirs.seconds,
      `${ours.values[0].added} instruments, ${theirs.values[0].megabytes} MB`,
    );
  },

  async refresh() {
    const lines = gunzipSync(readFileSync(CATALOGUE)).toString().split("\n");
    writeFileSync(join(folder, "tenth.jsonl"), lines.filter((_, i) => i % 10 === 0).join("\n"));
    const [whole, tenth] = [
      await morningSeconds("whole.db", CATALOGUE),
      await morningSeconds("tenth.db", "tenth.jsonl"),
    ];
    report(
      "refresh of 10 new instruments",
      whole,
      tenth,
      "the whole catalogue against a tenth of it; median of 7, with no crawl delay",
    );
  },

  cite() {
    sigleg("titles.db", "ingest", CATALOGUE);
    const pages = join(SHARED, "data/citations/pages");
    const text = readdirSync(pages)
      .map((name) => readFileSync(join(pages, name), "utf8"))
      .join("\n")
      .repeat(20);
    writeFileSync(join(folder, "long.txt"), text);
    writeFileSync(join(folder, "short.txt"), "SI 2013/376");
    const [start, whole] = ["short.txt", "long.txt"].map((file) => sigleg("titles.db", "cite", file).seconds);
    const megabytes = Buffer.byteLength(text) / 1e6;
    console.log(
      `| cite, ${megabytes.toFixed(0)} MB of judgments | ${whole.toFixed(2)} s | | | ${(megabytes / whole).toFixed(0)} MB a second, counting a start of ${start.toFixed(2)} s |`,
    );
  },

  build() {
    sigleg("build.db", "ingest", CATALOGUE);
    const [first, repeat] = [1, 2].map(() => sigleg("build.db", "build", "--out", "dataset").seconds);
    report("build again with nothing changed", repeat, first, "against the first build of the catalogue");
  },

  async impact() {
    const { files, rows, hits } = impactSample(
      rowsOf(corpus("assessed")).map(({ text }) => text),
      12_000,
    );
    writeFileSync(join(folder, "impact.zip"), await zipOf(files));
    writeFileSync(join(folder, "impact.jsonl"), jsonLines(rows));
    writeFileSync(join(folder, "hits.csv"), hits);
    sigleg("impact.db", "ingest", "impact.zip");
    sigleg("impact.db", "hits", "import", "hits.csv", "--counted", "2042-12-01");
    const solvers = ["lbfgs", "liblinear", "dual"];
    const [ours, ...baselines] = inTurns(
      3,
      () => sigleg("impact.db", "train", "--method", "impact", "--test", "2041"),
      ...solvers.map(
        (solver) => () => python(resolve("test/bench/impact_sklearn.py"), "impact.jsonl", solver),
      ),
    );
    const grid = ours.values[0].impact.study.tables[0].rows;
    const auc = grid.reduce((sum, row) => sum + row.auc, 0) / grid.length;
    for (const [place, solver] of solvers.entries()) {
      const theirs = baselines[place];
      const quality = `mean test AUC of ${grid.length} cells ${auc.toFixed(3)} against ${theirs.values[0].auc.toFixed(3)}`;
      report(`impact grid, against ${solver}`, ours.seconds, theirs.seconds, quality);
    }
  },

  async provisions() {
    writeFileSync(join(folder, "codebook.csv"), "dimension,kind,label\nlabel,binary,1\nlabel,,0\nlabel,,2\n");
    for (const [file, codebook] of [
      ["exceptius.tsv"],
      ["on-the-books.tsv.gz", join(folder, "codebook.csv")],
    ]) {
      const db = join(folder, `${file}.db`);
      await importProvisions(join(SHARED, "data/provisions/labelled", file), { db, codebook });
      const labelled = await reading({ db }, (store) => loadLabelled(store));
      const task = {
        lemmas: labelled.rows.map(({ text }) => lemmatise(text)),
        truths: taskOf(labelled.codebook, labelled.rows, []).task.targets.map(({ truth }) => [...truth[0]]),
        draws: drawDocuments(labelled.rows, 20, 1).map((held) => [...held]),
      };
      writeFileSync(join(folder, "task.json"), JSON.stringify(task));
      for (const [coder, rival, rounds] of [
        ["cart", "cart", 1],
        ["linear", "svm", 7],
      ]) {
        const [ours, ...baselines] = inTurns(
          rounds,
          () => sigleg(db, "provisions", "train", "--coders", coder, "--experiments", "pooled"),
          // In one process or on every core, whichever is faster.
          ...["1", "-1"].map(
            (processes) => () =>
              python(resolve("test/bench/provisions_sklearn.py"), "task.json", rival, processes),
          ),
        );
        const theirs = fastest(baselines);
        const quality = `F1 ${ours.values[0].tables[0].rows[0].f1.toFixed(3)} against ${theirs.values[0].f1.toFixed(3)}`;
        report(`${coder} against ${rival}, ${file}`, ours.seconds, theirs.seconds, quality);
      }
    }
  },

  async report() {
    sigleg("report.db", "ingest", CATALOGUE);
    const written = sigleg("report.db", "report");
    const browser = await launch();
    const page = await browser.newPage();
    const started = performance.now();
    await page.goto(`file://${join(folder, "report.html")}`);
    await page.locator("#list li").first().waitFor();
    const opened = (performance.now() - started) / 1000;
    const slowest = await page.evaluate(() => {
      const words = document.getElementById("words");
      const times = [..."working time regulations"].map((letter) => {
        const before = performance.now();
        words.value += letter;
        words.dispatchEvent(new Event("input", { bubbles: true }));
        document.body.getBoundingClientRect();
        return performance.now() - before;
      });
      return Math.max(...times);
    });
    await browser.close();
    console.log(
      `| report of ${written.values[0].listed} instruments | ${written.seconds.toFixed(2)} s | | | opens in ${opened.toFixed(2)} s; the slowest keystroke takes ${slowest.toFixed(0)} ms |`,
    );
  },

  "rocchio-svm"() {
    sigleg("two-step.db", "ingest", corpus("assessed"));
    sigleg("two-step.db", "export", "--out", "lemmas.jsonl");
    const ours = sigleg("two-step.db", "train", "--method", "rocchio-svm", ...PERIODS.assessed);
    const theirs = python("pu_sklearn.py", "lemmas.jsonl", ...PERIODS.assessed, "--votes", "votes.tsv");
    const votes = new Map(
      readFileSync(join(folder, "votes.tsv"), "utf8")
        .trim()
        .split("\n")
        .map((line) => line.split("\t")),
    );
    const [ranked] = sigleg("two-step.db", "score").values;
    const gap =
      ranked.reduce((sum, { id, score }) => sum + Math.abs(score - Number(votes.get(id))), 0) / ranked.length;
    const quality = `vote shares differ by ${gap.toFixed(3)} on average; AUC ${ours.values[0].metrics.test.auc.toFixed(3)} against ${theirs.values[0].testAuc}`;
    report("rocchio-svm, assessed", ours.seconds, theirs.seconds, quality);
  },
};
