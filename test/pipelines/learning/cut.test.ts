import { digest, explain, ingest, score, train } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { seededRandom, uniform } from "../../../models/solvers/random.ts";
import { parseCut } from "../../../transforms/values/cut.ts";
import { jsonLines } from "../../support/invented.ts";
import { morning } from "../../support/morning.ts";
import { SLIGHT, WEIGHTY } from "../../support/publisher.ts";
import { workspace } from "../../support/workspace.ts";

it.each([
  ["90%", { recall: 0.9 }],
  ["0,75", { recall: 0.75 }],
  ["Recall 100 %", { recall: 1 }],
  ["10/week", { perWeek: 10 }],
  ["10 a Week", { perWeek: 10 }],
  ["2 per day", { perWeek: 14 }],
  ["Top 25 %", { share: 0.25 }],
  ["model", undefined],
])("the cut %s", (text, cut) => expect(parseCut(text)).toEqual(cut));

it.each(["10", "1", "0%", "120%", "0/week", "10/fortnight", "top 0%", "top 10"])("%s is no cut", (text) =>
  expect(() => parseCut(text)).toThrow("such as 10/week"),
);

describe("a ranker of 20 rows a week, with half its positives hidden", () => {
  const random = seededRandom("cut test");
  const rows = Array.from({ length: 4 * 1044 }, (_, i) => {
    const truth = uniform(random) < 0.25;
    const word = () =>
      `${uniform(random) < (truth ? 0.7 : 0.2) ? "duty" : "toll"}${"abcdefgh"[Math.floor(8 * uniform(random))]}x`;
    const text = Array.from({ length: 10 }, word).join(" ");
    return {
      id: `doc-${i}`,
      year: 2031 + Math.floor(i / 1044),
      text,
      truth,
      positive: truth && uniform(random) < 0.5,
    };
  });
  const space = workspace({ "rows.jsonl": jsonLines(rows) });
  const truths = new Set(rows.flatMap(({ id, year, truth }) => (truth && year === 2034 ? id : [])));
  let card;
  beforeAll(async () => {
    await ingest([space.path("rows.jsonl")], space);
    card = await train({ db: space.db, test: "2034", name: "mine" });
  });
  const cutAt = (cut) => score({ db: space.db, model: "mine", years: "2034", cut });

  it("estimates what is hidden, and gives probabilities that add up to the true positives", async () => {
    expect(card.calibration.hiddenShare.estimate).toBeCloseTo(1 / 7, 1);
    const { ranked } = await cutAt();
    const expected = ranked.reduce((sum, { probability }) => sum + probability.estimate, 0);
    expect(Math.abs(expected / truths.size - 1)).toBeLessThan(0.15);
    expect((await explain(ranked[0].id, space)).probability).toEqual(ranked[0].probability);
  });

  it("is cut by a reading budget, a share or a recall", async () => {
    expect((await cutAt("top 20%")).significant / 1044).toBeCloseTo(0.2, 1);
    expect((await cutAt("3/week")).significant / 52).toBeCloseTo(3, 0);
    const found = (await cutAt("60%")).ranked.filter(({ id, significant }) => significant && truths.has(id));
    expect(Math.abs(found.length / truths.size - 0.6)).toBeLessThan(0.1);
  });

  it("takes the cut from the settings, unless a flag overrides it", async () => {
    space.write("cut.yaml", "cut: 100%");
    const count = async (...flags) =>
      (await space.json("score", "--years", "2034", "--config", "cut.yaml", ...flags)).filter(
        (row) => row.significant,
      ).length;
    expect([await count(), await count("--cut", "model")]).toEqual([1044, (await cutAt()).significant]);
  });
});

it("the digest keeps to the cut, and can be cut again", async () => {
  const { site, space, run } = await morning();
  site.issue("uksi/2031/1", SLIGHT);
  site.issue("uksi/2031/2", WEIGHTY);
  const marks = ({ entries }) => entries.map(({ significant }) => significant);
  const told = (await run({ cut: "100%" })).digest;
  expect(marks(told)).toEqual([true, true]);
  expect(told.model.about).toContain("The cut is set to 100%");
  expect(marks(await digest({ db: space.db, cut: "model" }))).toEqual([true, false]);
});
