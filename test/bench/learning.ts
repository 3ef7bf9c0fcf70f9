/** What a prior is worth, on law firms' citations. */
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { importGrades, importPositives, ingest, score, train } from "sigleg";
import { aucOf } from "../../models/evaluation/metrics.ts";
import { seededRandom, shuffle } from "../../models/solvers/random.ts";
import { rowsWhere } from "../../transforms/matrix/sparse.ts";
import { CATALOGUE, folder, SHARED, write } from "./harness.ts";

const DRAWS = 10;

/** The prior learns the grades up to 2018, the positives are the citations up to then, and 2019–2022 judges. */
export async function prior() {
  const db = join(folder, "prior.db");
  await ingest([CATALOGUE], { db });
  await importGrades(resolve("data/model-grades.tsv"), { db });
  await train({ db, method: "graded", train: "2005-2018", name: "prior" });
  const cited = new Set(
    readFileSync(join(SHARED, "data/signals/firm-citations.tsv"), "utf8")
      .split("\n")
      .map((line) => line.split("\t"))
      .flatMap(([id, , author]) => (author === "law firm" ? id : [])),
  );
  const rankedBy = async (model, years) => (await score({ db, model, years })).ranked;
  const modelOf = async (ids, labels, options) => {
    await importPositives(join(folder, write(`${labels}.csv`, ids.join("\n"))), { db, labels });
    return train({ db, labels, train: "2013-2018", ...options });
  };

  const allEarlier = (await rankedBy("prior", "2013-2018")).map(({ id }) => id).filter((id) => cited.has(id));
  const alone = await modelOf(allEarlier, "all");
  // The ranker scores only those with a summary, so all are judged on those.
  const withText = async (years) => new Set((await rankedBy(alone.name, years)).map(({ id }) => id));
  const [learnable, judged] = [await withText("2013-2018"), await withText("2019-2022")];
  const earlier = allEarlier.filter((id) => learnable.has(id)).sort();
  const aucBy = async (model) => {
    const rows = (await rankedBy(model, "2019-2022")).filter(({ id }) => judged.has(id));
    return aucOf(
      Float64Array.from(rows, (row) => row.score),
      Uint8Array.from(rows, ({ id }) => Number(cited.has(id))),
    );
  };

  const both = await modelOf(earlier, "both", { prior: "prior" });
  console.log(`| The prior alone | ${(await aucBy("prior")).toFixed(3)} |`);
  console.log(`| ${earlier.length} citations alone | ${(await aucBy(alone.name)).toFixed(3)} |`);
  console.log(`| Both, with a weight of ${both.prior.weight} | ${(await aucBy(both.name)).toFixed(3)} |`);
  for (const size of [2, 6, 20]) {
    const aucs = [];
    for (let draw = 0; draw < DRAWS; draw++) {
      const places = shuffle(rowsWhere(earlier.length), seededRandom("citations", size, draw)).slice(0, size);
      const ids = Array.from(places, (place) => earlier[place]);
      aucs.push(await aucBy((await modelOf(ids, `draw-${size}-${draw}`, { prior: "prior" })).name));
    }
    const [least, most] = [Math.min(...aucs), Math.max(...aucs)].map((auc) => auc.toFixed(3));
    console.log(`| The prior and any ${size}, in ${DRAWS} draws | ${least} to ${most} |`);
  }
}
