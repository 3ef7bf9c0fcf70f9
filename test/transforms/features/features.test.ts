import { describe, expect, it } from "vitest";
import { loadReferenceTables } from "../../../connectors/tables/reference.ts";
import { inferTopics } from "../../../transforms/features/act-topics.ts";
import { encodeCategories, fitCategories } from "../../../transforms/features/categories.ts";
import { departmentClusterer } from "../../../transforms/features/departments.ts";
import { featureCause, termCause } from "../../../transforms/features/effects.ts";
import { FEATURES, featureReader, fitFeatureContext } from "../../../transforms/features/features.ts";
import { reasonsIn } from "../../../transforms/features/reasons.ts";
import { lemmatise } from "../../../transforms/text/lemmas.ts";
import { workspace } from "../../support/workspace.ts";

const tables = await loadReferenceTables();
const whole = (facts, type = "uksi") => ({
  type,
  view: "full",
  facts: { title: "The Hats Order 2031", ...facts },
});
const context = fitFeatureContext(
  [100, 200, 900].map((words) => whole({ words })),
  tables,
);
const featuresOf = (facts, view = "full") => featureReader(context)(whole(facts), view);

describe("the appendix's features", () => {
  const facts = {
    title: "The Hats (England and Wales) (Amendment and Transitory Provision) Rules 2031",
    subjects: ["HATS, ENGLAND AND WALES", "Hats, England"],
    departments: ["Department for Education and Skills"],
    enablingActs: [
      { id: null, title: "Education Act 2002" },
      { id: null, title: "Hats Act 2029" },
    ],
    words: 201,
    laidBeforeParliament: true,
    memoranda: [],
    impactAssessments: [{ url: "", stage: "Final" }],
  };
  const listing = {
    type: "rules",
    location: "several",
    subject: ["hats"],
    amendment: true,
    commencement: false,
    revocation: false,
    transitional: false,
    transitory: true,
  };

  it("come from the whole instrument in the full view", () => {
    expect(featuresOf(facts)).toEqual({
      ...listing,
      department: ["education"],
      topic: ["education", "unknown"],
      long: true,
      laidBeforeParliament: true,
      memorandum: false,
      impactAssessment: true,
    });
  });

  it("keep to what a listing gives in the listing view", () =>
    expect(featuresOf(facts, "listing")).toEqual(listing));

  it.each([
    [
      { title: "The Hats (Amendment) Act 2030 (Commencement No. 1) Order 2031" },
      { amendment: false, commencement: true, type: "order" },
    ],
    [{ title: "The Public Order (Fees) Scheme 2031" }, { type: "other", location: "uk" }],
    [{ title: "The Bank of England (Fees) Order 2031" }, { location: "uk" }],
    [{ subjects: ["HATS, SCOTLAND"] }, { location: "one" }],
    [{ words: 200 }, { long: false }],
    [{ impactAssessments: [{ url: "", stage: "Post Implementation" }] }, { impactAssessment: false }],
  ])("%j", (given, expected) => expect(featuresOf(given)).toMatchObject(expected));

  it.each([
    ["Department of Trade and Industry", "business"],
    ["Department for Business, Innovation & Skills", "business"],
    ["Department for Innovation, Universities and Skills", "education"],
    ["Department of the Environment, Transport and the Regions", "transport"],
    ["Lord Chancellor’s Department", "justice"],
    ["Office of Kites", "other"],
  ])("cluster %s as %s", (name, cluster) =>
    expect(departmentClusterer(tables.clusters)([name])).toEqual([cluster]),
  );
});

describe("Act topics", () => {
  const under = (title, ...subjects) => ({ acts: [{ id: null, title }], subjects });

  it("are inferred from an exactly matching profile with one commonest topic", () => {
    const known = {
      "a act 2001": "health",
      "b act 2002": "health",
      "c act 2003": "energy",
      "d act 2004": "energy",
      "e act 2005": "health",
    };
    const topics = inferTopics(known, [
      ...["A Act 2001", "B Act 2002", "C Act 2003", "New Act 2020"].map((title) => under(title, "x", "y")),
      ...["D Act 2004", "E Act 2005", "Tied Act 2020"].map((title) => under(title, "z")),
      under("Partial Act 2020", "x"),
    ]);
    expect(topics).toEqual({ ...known, "new act 2020": "health" });
  });

  it("come from the user's table first, by title or id and by code or name", async () => {
    const path = workspace().write(
      "t.csv",
      "Act;Major topic\nThe Education Act, 2002;8\nukpga/2029/12;Kites\nHats Act 2029;0\n",
    );
    const { actTopics } = await loadReferenceTables(path);
    expect(actTopics).toMatchObject({
      "education act 2002": "energy",
      "ukpga/2029/12": "kites",
      "education act 1996": "education",
    });
    expect(actTopics["hats act 2029"]).toBeUndefined();
  });
});

it("encodes strings one-hot, lists multi-label and booleans as binary", () => {
  const columns = fitCategories([{ type: "order", subject: ["a", "b"], flag: true }]);
  expect(columns.map(({ feature, value, oneHot }) => [feature, value, oneHot])).toEqual([
    ["flag", null, false],
    ["subject", "a", false],
    ["subject", "b", false],
    ["type", "order", true],
  ]);
  const { indices, starts } = encodeCategories(columns, [
    { type: "rules", subject: ["b", "b", "c"], flag: false },
    { type: "order", flag: true },
  ]);
  expect([[...starts], [...indices]]).toEqual([
    [0, 1, 3],
    [2, 3, 0],
  ]);
});

it("cuts a number into steps, whatever its scale, and leaves out an unknown one", () => {
  const columns = fitCategories([...Array(98).fill({ pages: 0 }), { pages: 3 }, { pages: 1e9 }, {}]);
  expect(columns.map(({ value }) => value)).toEqual(["3 or more"]);
  const even = fitCategories(Array.from({ length: 100 }, (_, pages) => ({ pages })));
  expect([...encodeCategories(even, [{ pages: -5 }, { pages: 50 }, {}, { pages: 1e9 }]).starts]).toEqual([
    0, 0, 3, 3, 9,
  ]);
});

it("gives reasons in the document's own words, and passes over empty, repeated and commonplace ones", () => {
  const title = "The Working Time (Paid Breaks) Order 2031";
  const document = { facts: { title }, lemmas: { title: lemmatise(title), summary: "", note: "" } };
  const effects = [
    featureCause("type", "order", FEATURES),
    ...["the", "work time", "time"].map(termCause),
    featureCause("long", null, FEATURES),
    termCause("break"),
  ].map((cause, place) => ({ ...cause, effect: 9 - place }));
  expect(reasonsIn(effects, document)).toEqual(["“working time”", "longer than most", "“breaks”"]);
});
