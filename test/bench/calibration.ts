/** The estimate of hidden positives, the probabilities and the cuts, against labels that training never saw. */
import { mean } from "../../models/statistics/summaries.ts";
import { jsonLines } from "../support/invented.ts";
import { CATALOGUE, corpus, PERIODS, rowsOf, sigleg, write } from "./harness.ts";
import { REUTERS_PERIODS, reuters } from "./inputs.ts";

const percent = (share) => `${(100 * share).toFixed(1)}%`;

function check(name, rows, periods) {
  const db = `calibration-${name.replace(/\W/g, "")}.db`;
  sigleg(db, "ingest", write("rows.jsonl", jsonLines(rows)));
  const [{ calibration, settings, metrics }] = sigleg(db, "train", ...periods).values;
  const firstTestYear = Number.parseInt(settings.test, 10);
  const hidden = mean(
    rows.filter(({ year, positive }) => year < firstTestYear && !positive).map(({ truth }) => +truth),
  );
  const truths = new Map(rows.map(({ id, truth }) => [id, +truth]));
  const [ranked] = sigleg(db, "score", "--years", settings.test, "--cut", "90%").values;
  const tenths = Array.from({ length: 10 }, (_, i) =>
    ranked.slice((i * ranked.length) / 10, ((i + 1) * ranked.length) / 10),
  );
  const said = (group) => mean(group.map(({ probability }) => probability.estimate));
  const found = (group) => mean(group.map(({ id }) => truths.get(id)));
  const { estimate, low, high } = calibration.hiddenShare;
  const results = [
    `AUC ${metrics.test.auc.toFixed(3)}`,
    `hidden ${percent(estimate)} (${percent(low)} to ${percent(high)}) against ${percent(hidden)}`,
    `calibration error ${mean(tenths.map((group) => Math.abs(said(group) - found(group)))).toFixed(3)}`,
    `top tenth ${percent(said(tenths[0]))} against ${percent(found(tenths[0]))}`,
    `a cut of 90% finds ${percent(mean(ranked.filter(({ id }) => truths.get(id)).map(({ significant }) => +significant)))}`,
  ];
  console.log(`| calibration, ${name} | | | | ${results.join("; ")} |`);
}

export function calibration() {
  for (const name of ["assessed", "contested"]) check(name, rowsOf(corpus(name)), PERIODS[name]);
  for (const topic of ["earn", "acq", "crude", "interest"])
    for (const shown of [0.3, 0.7])
      check(`Reuters ${topic}, ${percent(shown)} shown`, reuters(topic, shown), REUTERS_PERIODS);

  sigleg("budget.db", "ingest", CATALOGUE);
  const [ranked] = sigleg("budget.db", "score", "--years", "2022-2025", "--cut", "10/week").values;
  const perWeek = ranked.filter(({ significant }) => significant).length / (1461 / 7);
  console.log(`| the starter on 2022–2025 | | | | a cut of 10/week gives ${perWeek.toFixed(1)} a week |`);
}
