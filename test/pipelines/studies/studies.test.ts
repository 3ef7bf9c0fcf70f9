import {
  analyseBudget,
  analysePositives,
  analyseRaters,
  analyseRobustness,
  demo,
  drawSample,
  report,
  score,
  train,
} from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { firmsByKind } from "../../../transforms/firms/firm-kinds.ts";
import { hasShared, shared, workspace } from "../../support/workspace.ts";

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

  it.skipIf(!hasShared)(
    "give R's Cronbach's α on the command line, with no store (needs ../shared)",
    async () => {
      const study = await workspace().json("analyse", "raters", shared("validation/science.csv"));
      expect(rowsOf(study, "cronbach")[0]).toMatchObject({
        raw: expect.closeTo(0.597724, 5),
        standardised: expect.closeTo(0.602945, 5),
      });
    },
  );
});
