import { explain, importGrades, ingest, score, train } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { gradedInstruments, gradesTable, storeOf } from "../../support/graded.ts";
import { jsonLines } from "../../support/invented.ts";
import { workspace } from "../../support/workspace.ts";

const logit = (score) => Math.log(score / (1 - score));

describe("on instruments", () => {
  const instruments = [2029, 2030, 2031].flatMap(gradedInstruments);
  const pdfs = [
    { id: "uksi/2032/1", title: "The Kite Flyers (Paid Leave) (Fenby) Regulations 2032", has_clml: false },
    { id: "uksi/2032/2", title: "The Gondola Lanes (Closure) (Fenby) Regulations 2032", has_clml: false },
  ];
  let space;
  let card;
  beforeAll(async () => {
    space = await storeOf([...instruments, ...pdfs]);
    await importGrades(space.write("grades.csv", gradesTable(instruments)), space.job);
    card = await train({ ...space.job, method: "graded", test: "2031" });
  });

  it("learns grade and area, and puts a quarter above the line", () => {
    expect(card).toMatchObject({
      settings: { train: "2029-2030" },
      areas: ["employment", "tax", "transport"],
      metrics: { test: { rows: 40, positives: 10, auc: 1, flagged: 0.25 } },
      figures: { areaRight: 1, aucOfTitles: 1 },
    });
  });

  it("ranks an instrument that is only a PDF by its title", async () => {
    expect((await score({ ...space.job, years: "2032" })).ranked).toMatchObject([
      { id: "uksi/2032/1", significant: true, areas: ["employment"] },
      { id: "uksi/2032/2", significant: false, areas: ["transport"] },
    ]);
  });

  it("explains all of the difference between two scores", async () => {
    const [high, low] = await Promise.all(["uksi/2031/1", "uksi/2031/5"].map((id) => explain(id, space.job)));
    const total = ({ features }) => features.reduce((sum, { effect }) => sum + effect, 0);
    expect(total(high) - total(low)).toBeCloseTo(logit(high.score) - logit(low.score), 5);
    const raising = high.features.filter(({ effect }) => effect > 0).map(({ term }) => term);
    expect(raising.filter((term) => /leave|gondola/.test(term))).toEqual([expect.stringContaining("leave")]);
  });

  it("gives the same model whatever the order of the grades, and learns nothing from the test period", async () => {
    const other = await storeOf(instruments.toReversed());
    const changed = instruments.map((row) =>
      row.id.includes("2031") ? { ...row, grade: 4 - row.grade } : row,
    );
    await importGrades(other.write("other.csv", gradesTable(changed.toReversed())), other.job);
    const again = await train({ ...other.job, method: "graded", test: "2031" });
    expect([again.name, again.cutoff, again.trainingData]).toEqual([
      card.name,
      card.cutoff,
      card.trainingData,
    ]);
    expect(again.metrics.test.auc).toBe(0);
  });
});

it("says what is missing", async () => {
  const instruments = gradedInstruments(2031);
  const space = await storeOf(instruments);
  const job = { ...space.job, method: "graded" };
  await expect(train(job)).rejects.toThrow("There are no grades");
  await importGrades(space.write("few.csv", gradesTable(instruments.slice(0, 5))), space.job);
  await expect(train(job)).rejects.toThrow("hold 5 grades");
  await expect(train({ ...job, test: "2031" })).rejects.toThrow("no grades before the test period");
});

it("places the line by all the documents, when those that were graded are no fair sample", async () => {
  const instruments = [2030, 2031].flatMap(gradedInstruments);
  const space = await storeOf(instruments);
  const favourites = instruments.filter(({ grade }, row) => grade >= 2 || row < 8);
  await importGrades(space.write("grades.csv", gradesTable(favourites.slice(0, 14))), space.job);
  await importGrades(space.write("more.csv", gradesTable(instruments.slice(-1))), space.job);
  await train({ ...space.job, method: "graded" });
  const { significant, scored } = await score(space.job);
  expect(significant / scored).toBeGreaterThanOrEqual(0.25);
  expect(significant / scored).toBeLessThan(0.4);
});

it("learns from a corpus with no titles, years or areas, and from its features", async () => {
  const rows = Array.from({ length: 60 }, (_, n) => ({
    id: `memo-${n}`,
    text: `An invented memo about ${["kites", "bells", "ferries"][n % 3]}`,
    features: { urgent: n % 4 === 0 },
  }));
  const space = workspace({
    "memos.jsonl": jsonLines(rows),
    "grades.csv": `id,grade\n${rows
      .slice(0, 40)
      .map(({ id }, n) => `${id},${n % 4 === 0 ? 3 : 0}\n`)
      .join("")}`,
  });
  const job = { db: space.db };
  await ingest([space.path("memos.jsonl")], job);
  await importGrades(space.path("grades.csv"), job);
  await train({ ...job, method: "graded" });
  const { ranked } = await score({ ...job, limit: 15 });
  expect(ranked.map(({ id, areas }) => [Number(id.slice(5)) % 4, areas])).toEqual(Array(15).fill([0, []]));
  const blind = await train({ ...job, method: "graded", without: ["urgent"] });
  expect(blind.metrics.heldOut.auc).toBeLessThan(0.7);
});
