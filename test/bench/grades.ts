/** The graded learner: its speed, its forecasts, and what marks do. */
import { join, resolve } from "node:path";
import { documentsIn } from "../../connectors/store/documents/documents.ts";
import { gradesIn } from "../../connectors/store/labels/grades.ts";
import { evaluate } from "../../models/evaluation/metrics.ts";
import { seededRandom, shuffle } from "../../models/solvers/random.ts";
import { mean } from "../../models/statistics/summaries.ts";
import { withMarks } from "../../pipelines/grades/marked-scorer.ts";
import { mark } from "../../pipelines/grades/marks.ts";
import { hasText } from "../../pipelines/grades/training-data.ts";
import { chooseScorer } from "../../pipelines/learning/scorer.ts";
import { reading } from "../../pipelines/runtime/job.ts";
import { NOTABLE_GRADE, settledGrades } from "../../transforms/grades/grades.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { percent } from "../../transforms/text/text.ts";
import { parsePeriod } from "../../transforms/values/period.ts";
import { citedByFirms, forecasts } from "../tools/starter-forecast.ts";
import {
  CATALOGUE,
  fastest,
  folder,
  inTurns,
  python,
  pythonOnTwoThreads,
  report,
  reportAlone,
  SHARED,
  sigleg,
} from "./harness.ts";

const BASELINE = resolve("test/bench/graded_sklearn.py");
const db = join(folder, "grades.db");
let imported;

function gradedStore() {
  if (!imported) sigleg(db, "ingest", CATALOGUE);
  imported ??= sigleg(db, "grades", "import", resolve("data/model-grades.tsv"));
  return imported;
}

export async function graded() {
  reportAlone("grades import, 25,582 rows", gradedStore());
  const forecast = sigleg(db, "train", "--method", "graded", "--train", "2005-2018", "--test", "2019-2022");
  const { metrics, figures } = forecast.values[0];
  for (const [features, ...flags] of [["the same features"], ["plain tf-idf", "--plain"]]) {
    const [theirs] = python(BASELINE, db, "2018", "2022", ...flags).values;
    const quality = `AUC on 2019-2022 ${metrics.test.auc.toFixed(3)} against ${theirs.auc.toFixed(3)}; area right for ${percent(figures.areaRight)} against ${percent(theirs.areaRight)}`;
    const [ours, ...baselines] = inTurns(
      3,
      () => sigleg(db, "train", "--method", "graded"),
      ...[python, pythonOnTwoThreads].map((run) => () => run(BASELINE, db, "2026", ...flags)),
    );
    report(
      `graded on all the grades, against ${features}`,
      ours.seconds,
      fastest(baselines).seconds,
      quality,
    );
  }
}

export async function starterForecasts() {
  gradedStore();
  const cited = await citedByFirms(join(SHARED, "data/signals/firm-citations.tsv"));
  console.log(JSON.stringify(await reading({ db }, (store) => forecasts(store, cited)), null, 2));
}

/** Ways to name what a reader cares for. None is what the marks are compared by. */
const INTERESTS = {
  "opening words of the title": ({ lemmas }) => lemmas.title.match(/(?<=^the )\S+ \S+/) ?? [],
  Act: ({ lemmas }) =>
    `${lemmas.title} ${lemmas.summary}`.match(/\S+ (?!the |that |of |this )\S+ act\b/g) ?? [],
  "practice area": (_, { area }) => [area],
};

/** The model learns up to 2018. Readers mark instruments of 2019 to 2021, and are shown those of 2022. */
export async function marks() {
  gradedStore();
  sigleg(db, "train", "--method", "graded", "--train", "2005-2018", "--name", "early");
  await reading({ db }, async (store) => {
    const grades = settledGrades(gradesIn(store, LEGISLATION));
    const scorer = chooseScorer(store, LEGISLATION, "early");
    const [past, next] = ["2019-2021", "2022"].map((years) =>
      documentsIn(store, LEGISLATION, parsePeriod(years)).filter(hasText),
    );
    const pastScores = scorer.scores(past);
    const bestFirst = [...past.keys()].sort((a, b) => pastScores[b] - pastScores[a]).map((row) => past[row]);
    const outcome = (scores, cares) => {
      const topTen = [...next.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, 10);
      const rest = [...next.keys()].filter((row) => !cares(next[row]));
      const notable = Uint8Array.from(rest, (row) => Number(grades.get(next[row].id).grade >= NOTABLE_GRADE));
      const { auc } = evaluate(
        Float64Array.from(rest, (row) => scores[row]),
        notable,
        0,
      );
      return { share: topTen.filter((row) => cares(next[row])).length / 10, auc };
    };

    for (const [kind, namesOf] of Object.entries(INTERESTS)) {
      const names = new Map(
        [...past, ...next].map((one) => [one, new Set(namesOf(one, grades.get(one.id)))]),
      );
      const readers = [...new Set(next.flatMap((one) => [...names.get(one)]))]
        .map((name) => ({ name, cares: (one) => names.get(one).has(name) }))
        .filter(({ cares }) => past.filter(cares).length >= 10 && next.filter(cares).length >= 5)
        .map((reader) => ({ ...reader, before: outcome(scorer.scores(next), reader.cares) }))
        .filter(({ before }) => before.share < 0.5);
      for (const important of [10, 20]) {
        const results = [];
        for (const { name, cares, before } of readers) {
          const theirs = past.filter(cares);
          if (theirs.length < important) continue;
          const profile = `${kind} ${name} ${important}`;
          const whose = { db, profile, profiles: { [profile]: {} } };
          const drawn = shuffle(Int32Array.from(theirs.keys()), seededRandom(profile)).slice(0, important);
          for (const row of drawn) await mark(theirs[row].id, "important", whose);
          for (const { id } of bestFirst.filter((one) => !cares(one)).slice(0, 20 - important))
            await mark(id, "noise", whose);
          const scores = await reading({ db }, (now) =>
            withMarks(now, LEGISLATION, scorer, profile).scores(next),
          );
          const after = outcome(scores, cares);
          results.push({ before: before.share, after: after.share, cost: before.auc - after.auc });
        }
        console.log(
          `| marks by ${kind}, ${important} important and ${20 - important} noise | ${summary(results)} |`,
        );
      }
    }
  });
}

function summary(results) {
  const average = (field) => mean(results.map((result) => result[field]));
  const doubled = results.filter(({ before, after }) => after >= Math.max(0.2, 2 * before));
  const cheap = results.filter(({ cost }) => cost < 0.01);
  return [
    `${results.length} readers`,
    `top ten ${percent(average("before"))} to ${percent(average("after"))}, at least doubled for ${doubled.length}`,
    `AUC of the rest down ${average("cost").toFixed(4)}, under 0.01 for ${cheap.length}`,
  ].join(" | ");
}
