import { existsSync } from "node:fs";
import {
  analyseBudget,
  analyseCorpus,
  analysePositives,
  analyseProvisions,
  analyseRaters,
  analyseRobustness,
  demo,
  drawSample,
  importHits,
  importPositives,
  importProvisions,
  ingest,
  report,
  score,
  train,
} from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { firmsByKind } from "../../../transforms/firms/firm-kinds.ts";
import { jsonLines } from "../../support/invented.ts";
import { positivesOf, workspace } from "../../support/workspace.ts";

const space = workspace();
const job = { db: space.path("demo.db") };
const rowsOf = (study, table) => study.tables.find(({ name }) => name === table)?.rows;
let model;

beforeAll(async () => {
  ({ model } = await demo({ out: space.folder }));
});

it("positives are longer and amend less, as the demo plants, for every kind of firm", async () => {
  const study = await analysePositives(job);
  const [unlabelled, ...named] = rowsOf(study, "length");
  expect(named.map(({ group }) => group)).toEqual([
    "Positives",
    ...["large", "small", "London", "regional", "full-service", "specialised"].map(
      (kind) => `By ${kind} firms`,
    ),
  ]);
  for (const { low } of named) expect(low).toBeGreaterThan(unlabelled.high);
  expect(unlabelled.instruments + named[0].instruments).toBe(600);
  const [others, positives] = rowsOf(study, "amendment");
  expect(positives.high).toBeLessThan(others.low);
});

it("firms are of a kind by their latest listing that says", () => {
  const firm = (fid, ...listings) => ({
    fid,
    decisions: listings.map((listing, year) => ({
      year,
      partners: null,
      offices: null,
      practiceAreas: null,
      ...listing,
    })),
  });
  const kinds = firmsByKind([
    firm(
      "a",
      { partners: 1, offices: "Leeds" },
      { partners: 90, offices: "London, Londonderry" },
      { practiceAreas: "Tax; Wills, trusts" },
    ),
    firm("b", { partners: 10, offices: "3", practiceAreas: "9" }),
  ]);
  expect([...kinds].map(([kind, fids]) => `${kind}:${[...fids]}`).join(" ")).toBe(
    "large:a small:b London: regional: mixed:a full-service:b specialised:a",
  );
});

describe("robustness", () => {
  it("agrees with training by hand, and tests fewer firms against all", async () => {
    const study = await analyseRobustness({ ...job, model: model.name });
    const variation = (name) => rowsOf(study, "variations").find((row) => row.variation === name);
    const { metrics } = await train({
      ...job,
      train: "2091-2094",
      test: "2095",
      minRaters: 3,
      name: "three",
    });
    expect(variation("Threshold of 3")).toMatchObject({
      positives: metrics.train.positives,
      testAuc: metrics.test.auc,
    });
    expect(variation("2 of 4 firms").positives).toBeLessThan(model.metrics.train.positives);
    expect(variation("2 of 4 firms").testPositives).toBe(model.metrics.test.positives);
    const [chance] = rowsOf(study, "chance");
    expect(chance.found / chance.positives).toBe(model.metrics.test.recall);
    expect(rowsOf(study, "missed")).toHaveLength(chance.positives - chance.found);
    expect(rowsOf(study, "importances-categories")[0]).toMatchObject({
      contributing: "long",
      inhibiting: "amendment",
    });
  });

  it("ranks an ensemble's features, and is shown only in its own model's report", async () => {
    await train({ ...job, method: "rocchio-svm", features: "text", models: 3, threads: 1, name: "two-step" });
    const studies = async () => (await report({ ...job, out: space.path("r.html") })).studies;
    expect(await studies()).not.toContain("robustness");
    const study = await analyseRobustness({ ...job, threads: 1 });
    expect(
      rowsOf(study, "importances-text")
        .map(({ contributing }) => contributing)
        .join(),
    ).toMatch(/penalty|duty|disclose|compensation|scheme/);
    expect(await studies()).toContain("robustness");
  });
});

it("budget counts days to the next Budget, in years with two or none", async () => {
  const study = await analyseBudget({
    ...job,
    model: model.name,
    window: 60,
    budgets: space.write("budgets.csv", "Budgets\n\nDay\n20/03/2091\n20/04/2091\n20 March 2093\n20/03/2094"),
    elections: space.write("elections.csv", "2093-05-01"),
    euActs: space.write("acts.csv", "Act\nThe Invented Act 1901"),
  });
  const observations = rowsOf(study, "observations");
  const daysOf = (id) => observations.find((row) => row.id === id)?.days;
  // The demo makes instrument n on day 3n of its year.
  expect(["2091/6", "2091/7", "2091/26", "2091/27", "2092/26"].map((id) => daysOf(`uksi/${id}`))).toEqual([
    undefined,
    -58,
    -1,
    -29,
    undefined,
  ]);
  const size = (sample) => rowsOf(study, "glm").find((row) => row.sample === sample).instruments;
  expect([size("All"), size("Domestic"), size("All, no election years")]).toEqual([70, 70, 50]);
  expect(study.notes).toContain("Left out: EU-related. It has no instruments.");
});

describe("raters", () => {
  const TABLE = "A,B,C\n1,2,1\n3,3,4\n5,4,\n2,2,3\n4,5,5\n";

  it("go from a blind sample to a comparison with the model", async () => {
    const out = space.path("sample.csv");
    const options = { ...job, model: model.name };
    expect(await drawSample({ ...options, out })).toMatchObject({ positives: 19, others: 50 });
    await expect(drawSample({ ...options, out })).rejects.toThrow("may hold ratings");
    const flagged = new Set(
      (await score(options)).ranked.flatMap(({ id, significant }) => (significant ? id : [])),
    );
    const [header, ...lines] = space.read("sample.csv").trim().split("\n");
    expect(header).toBe("id,title,link,rater 1,rater 2,rater 3");
    const filled = lines.map((line, i) => {
      const ratings = [i % 3, (i >> 2) % 3, ((i * 7) % 5) % 3].map(
        (noise) => 1 + noise + 2 * flagged.has(line.split(",")[0]),
      );
      return line.replace(/,,,$/, `,${ratings}`);
    });
    const study = await analyseRaters(space.write("rated.csv", [header, ...filled].join("\n")), options);
    expect(rowsOf(study, "confusion")).toHaveLength(3);
    for (const { accuracy } of rowsOf(study, "confusion")) expect(accuracy).toBeGreaterThan(0.9);
    expect(rowsOf(study, "errors")[0]).toMatchObject({ kind: "all", total: 69 });
  });

  it.each([
    [
      "semicolons, a title and empty rows",
      `Our ratings;;\n\n${TABLE.replaceAll(",", ";").replace("5;4;", "5,0;4;NA")}\n;;`,
    ],
    ["row numbers from R", `"",${TABLE.replace(/\n(?=.)/g, "\n7,")}`],
    ["a column of remarks", TABLE.replace("C", "C,Remarks").replace("1,2,1", "1,2,1,unsure")],
    ["headings that are numbered", TABLE.replace("A,B,C", "Rater 1,Rater 2,Rater 3")],
  ])("are read alike with %s", async (_, content) => {
    const [clean, saved] = await Promise.all(
      [TABLE, content].map((text, i) => analyseRaters(space.write(`t${i}.csv`, text))),
    );
    expect(rowsOf(saved, "krippendorff")).toEqual(rowsOf(clean, "krippendorff"));
  });

  it("say what the data cannot support, and what cannot be read", async () => {
    const { notes, tables } = await analyseRaters(space.write("flat.csv", "A,B\n1,3\n2,3\n4,3"));
    expect(tables.map(({ name }) => name)).toEqual(["distributions", "krippendorff", "items"]);
    expect(notes.join("\n")).toMatch(/B from correlations.*never vary.*Cronbach.*graded response/s);
    await expect(analyseRaters(space.write("word.csv", `${TABLE}1,high,2`))).rejects.toThrow(
      'word.csv, line 7: "high" under "B" is not a number',
    );
  });

  it("give Cronbach's α on the command line, with no store", async () => {
    // The raters' variances are 1 and 4, and their sum's is 7, so α is 2 × (1 − 5/7).
    const study = await workspace({ "r.csv": "A,B\n1,1\n2,5\n3,3" }).json("analyse", "raters", "r.csv");
    expect(rowsOf(study, "cronbach")[0]).toMatchObject({
      raw: expect.closeTo(4 / 7),
      averageCorrelation: expect.closeTo(0.5),
    });
  });

  it("are read alike in long form, and in the appendix's words", async () => {
    const WORDS = [
      "Not at all important",
      "Slightly important",
      "moderately important",
      "Important",
      "5 - Very Important",
    ];
    const rows = TABLE.trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(","));
    const long = ["A", "B", "C"].flatMap((rater, place) =>
      rows.map((row, item) => `item ${item},${rater},${WORDS[row[place] - 1] ?? ""}`),
    );
    const [wide, ...others] = await Promise.all(
      [TABLE, `Item,Coder,Rating\n${long.join("\n")}`, TABLE.replace(/\d/g, (grade) => WORDS[grade - 1])].map(
        (text, i) => analyseRaters(space.write(`form${i}.csv`, text)),
      ),
    );
    for (const other of others)
      for (const table of ["distributions", "krippendorff", "cronbach"])
        expect(rowsOf(other, table)).toEqual(rowsOf(wide, table));
    await expect(
      analyseRaters(space.write("twice.csv", "id,rater,rating\nx,A,1\nx,B,2\nx,A,3")),
    ).rejects.toThrow('twice.csv, line 4: A has rated "x" differently');
  });
});

it("a study with too little to fit says so, and writes nothing", async () => {
  const out = space.path("nothing");
  const budgets = space.write("one.csv", "2091-03-20");
  await expect(analyseBudget({ ...job, model: model.name, budgets, window: 12, out })).rejects.toMatchObject({
    code: "TOO_LITTLE_DATA",
    message: expect.stringMatching(/among 4, and a fit needs 30/),
  });
  expect(existsSync(out)).toBe(false);
});

it("the report gives one recall for a year: that of today's positives at the cut in use", async () => {
  const options = { ...job, model: model.name, cut: "1/week", years: "2095" };
  const { ranked } = await score(options);
  const lowest = ranked.slice(-9).map(({ id }) => id);
  await importPositives(space.write("more.csv", lowest.join("\n")), job);
  await report({ ...options, out: space.path("cut.html"), figures: space.path("cut") });
  const [, said] = /it found (\d+)%/.exec(space.read("cut.html"));
  const exported = new Set(await positivesOf(space, "--db", job.db));
  const positives = ranked.filter(({ id }) => exported.has(id));
  expect(positives.length).toBeGreaterThan(model.metrics.test.positives);
  expect(Number(said)).toBe(
    Math.round((100 * positives.filter(({ significant }) => significant).length) / positives.length),
  );
  const chart = space.read("cut/trust-years.svg");
  expect(/aria-label="area".*?<\/g>/s.exec(chart)[0].match(/<path/g)).toHaveLength(2);
  expect(chart).toContain("Test years");
});

describe("a corpus", () => {
  const other = workspace();
  const options = { db: other.db };
  beforeAll(async () => {
    const rows = Array.from({ length: 120 }, (_, i) => ({
      id: `rule-${i}`,
      date: `${2020 + (i % 2)}-0${1 + (i % 3)}-${10 + (i % 17)}`,
      text: i % 5 === 0 ? "invented rule of great import" : "invented minor notice",
      link: `https://rules.example/${i}`,
      features: { subject: i % 4 === 0 ? "kites" : "hats", urgent: i % 5 === 0 },
      positive: i % 5 === 0,
    }));
    await ingest([other.write("rules.jsonl", jsonLines(rows))], options);
    await train({ ...options, train: "2020", test: "2021" });
  });

  it("is counted by year, subject and search hits", async () => {
    await importHits(
      other.write("hits.csv", 'id,hits\nrule-1,0\nrule-2,4\nrule-3,5\nrule-4,9\nrule-5,"1,000"'),
      options,
    );
    const study = await analyseCorpus({ ...options, out: other.path("out") });
    expect(rowsOf(study, "years")).toEqual([
      { year: 2020, count: 60 },
      { year: 2021, count: 60 },
    ]);
    expect(rowsOf(study, "subjects")).toEqual([
      { subject: "hats", frequency: 90 },
      { subject: "kites", frequency: 30 },
    ]);
    expect(rowsOf(study, "hits").map(({ quoted }) => quoted)).toEqual([1, 1, 2, 0, 0, 0, 0, 0, 1]);
    expect(other.read("out/corpus-hits-quoted.svg")).toContain("1000+");
  });

  it("is studied by its own features and Budget days, with nothing of the UK", async () => {
    const positives = await analysePositives(options);
    expect(rowsOf(positives, "feature-urgent").map(({ mean }) => mean)).toEqual([0, 1]);
    expect(rowsOf(positives, "length").map(({ group }) => group)).toEqual(["Unlabelled", "Positives"]);
    await expect(analyseBudget(options)).rejects.toThrow("--budgets");
    const budget = await analyseBudget({
      ...options,
      budgets: other.write("days.csv", "2020-03-31\n2021-03-31"),
    });
    expect(new Set(rowsOf(budget, "glm").map(({ sample }) => sample))).toEqual(
      new Set(["All", "All, year effects"]),
    );
    expect(rowsOf(budget, "months").map(({ significant }) => significant)).toEqual([
      8, 8, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    ]);
    expect(JSON.stringify([positives, budget])).not.toMatch(/UK|EU|extent|domestic|firm/);
  });

  it("gives its own links to the raters", async () => {
    await drawSample({ ...options, out: other.path("sample.csv") });
    expect(other.read("sample.csv")).toMatch(/rule-5,,https:\/\/rules\.example\/5,/);
  });
});

it("labelled provisions are counted for each jurisdiction and label", async () => {
  const other = workspace({
    "p.csv":
      "jurisdiction,document,text,relevance,duty\nA,1,Hats must be worn,yes,must\nA,2,Kites may fly,yes,may\nB,3,Hats and hats,no,",
  });
  await importProvisions(other.path("p.csv"), { db: other.db });
  const study = await analyseProvisions({ db: other.db, out: other.path("out") });
  expect(rowsOf(study, "corpora")).toMatchObject([
    { jurisdiction: "a", documents: 2, provisions: 2, relevant: 2 },
    { jurisdiction: "b", documents: 1, provisions: 1, relevant: 0, lemmas: 2 },
  ]);
  expect(rowsOf(study, "labels").map(({ label, provisions }) => `${label} ${provisions}`)).toEqual([
    "yes 2",
    "no 1",
    "may 1",
    "must 1",
  ]);
  expect(other.read("out/labelled-2-duty.svg")).toContain("must");
});
