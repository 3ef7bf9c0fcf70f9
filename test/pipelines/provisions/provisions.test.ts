import {
  codeProvisions,
  importProvisions,
  ingest,
  provisionTree,
  report,
  splitProvisions,
  trainProvisions,
} from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { drawDocuments, EXPERIMENTS, splitsOf } from "../../../pipelines/provisions/splits.ts";
import { clml, zipOf } from "../../support/invented.ts";
import { pagedPdf, wordFile } from "../../support/office.ts";
import { workspace } from "../../support/workspace.ts";

const THINGS = ["kite", "harbour", "school", "bridge", "market", "library", "farm"];
const ACTS = [
  ["shall prepare", "Must do (2)", "prepare"],
  ["may suspend", "may do", "29"],
  ["shall prepare and test", "2", "prepare; test"],
];
const lines = ["Avalon", "Brigadoon"].flatMap((jurisdiction) =>
  Array.from({ length: 90 }, (_, i) => {
    const [words, prescription, action] = ACTS[i % 3];
    const thing = `${THINGS[i % 7]} ${jurisdiction[0]}${i}`;
    const row =
      i % 2
        ? [`In a disaster the agency ${words} the ${thing}`, "Yes", prescription, action]
        : [`A fee is due for the ${thing}`, "0", "", ""];
    return [jurisdiction, `Act ${i >> 2}`, ...row].join(",");
  }),
);
const HEADER = "State,Document,Text,Relevance,Prescription,Action";
const quiet = Array.from({ length: 25 }, (_, i) => `Cockaigne,Act ${i},A toll ${i} is due,no,,`);
const STATUTE =
  "§ 1.1 Kites.\n(a) In a disaster the agency may suspend the market.\n(b) A fee is due for the farm.\n(c) Zebras.";
const space = workspace({
  "all.csv": [HEADER, ...lines, ...quiet, lines[0].replace("Act 0", "Act 9")].join("\n"),
  "new.txt": STATUTE,
});
const job = { db: space.db };
let study;

beforeAll(async () => {
  expect(await importProvisions(space.path("all.csv"), { ...job, codebook: "example" })).toMatchObject({
    imported: 206,
    failed: 0,
  });
  study = await trainProvisions({ ...job, repeats: 5 });
});

it("no split has a document on both sides, and the experiments share their tests", () => {
  const rows = Array.from({ length: 400 }, (_, i) => ({
    jurisdiction: "ab"[i % 2],
    document: `${i % 50}`,
    text: `${i}`,
  }));
  const draws = drawDocuments(rows, 20, 1);
  const [pooled, intra, cross, multi] = EXPERIMENTS.map((name) =>
    splitsOf(name, draws, (row) => name === "pooled" || row % 2 === 0),
  );
  for (const { train, tests } of [...pooled, ...intra, ...multi]) {
    const seen = new Set(Array.from(train, (row) => rows[row].document));
    expect(tests[0].filter((row) => seen.has(rows[row].document))).toHaveLength(0);
  }
  expect(cross[0].train.every((row) => row % 2 === 1)).toBe(true);
  expect(cross[0].tests).toEqual(intra.flatMap(({ tests }) => tests));
  expect(multi[0].train).toHaveLength(intra[0].train.length + 200);
  expect(pooled.reduce((sum, { tests }) => sum + tests[0].length, 0) / 20 / 400).toBeCloseTo(0.2, 1);
});

describe("train", () => {
  it("learns what was planted, beside baselines, and says what it left out", () => {
    const f1 = (experiment, coder) =>
      study.tables[0].rows.find((row) => row.experiment === experiment && row.coder === coder).f1;
    for (const experiment of EXPERIMENTS) {
      expect(
        Math.min(f1(experiment, "linear"), f1(experiment, "cart"), f1(experiment, "keywords")),
      ).toBeGreaterThan(0.95);
      expect(f1(experiment, "most-frequent")).toBeLessThan(0.6);
    }
    expect(study.notes).toEqual(
      expect.arrayContaining([
        "Left out: 1 repeat of a text.",
        expect.stringContaining("cockaigne has no positives"),
      ]),
    );
  });

  it("prints a tree", async () => {
    expect((await provisionTree("Prescription", job)).join("\n")).toMatch(
      /^prescription: must do 60, may do 30\n│ \w+ > [\d.]+: (?:may do 30|must do 60)\n/,
    );
  });

  it("learns from a pattern what lemmas cannot show", async () => {
    const rows = Array.from({ length: 80 }, (_, i) => `x,Pay ${i % 2 ? "£" : ""}${i},${i % 2}`);
    const money = { ...job, set: "money", coders: ["linear"], experiments: ["pooled"], repeats: 3 };
    await importProvisions(space.write("money.csv", ["jurisdiction,text,fine", ...rows].join("\n")), money);
    const f1 = async (patterns) => (await trainProvisions({ ...money, patterns })).tables[0].rows[0].f1;
    expect(await f1(undefined)).toBeLessThan(0.8);
    expect(await f1(space.write("patterns.txt", "# Sums of money\n£\\d{1,3}\n"))).toBe(1);
  });
});

describe("code", () => {
  it("labels relevant provisions alone, puts the doubtful first, and joins the report", async () => {
    const [relevant, fee] = await codeProvisions([space.path("new.txt")], job);
    expect(relevant).toMatchObject({
      citation: "§ 1.1(a)",
      relevance: "yes",
      prescription: "may do",
      action: "suspend",
    });
    expect(fee).toMatchObject({ relevance: "no", prescription: null });
    const out = space.path("next.csv");
    expect(await codeProvisions([space.path("new.txt")], { ...job, next: 1, out })).toMatchObject([
      { citation: "§ 1.1(c)" },
    ]);
    expect(await importProvisions(out, { ...job, set: "back", codebook: "example" })).toMatchObject({
      imported: 1,
      failed: 0,
    });
    expect((await report({ ...job, out: space.path("r.html") })).studies).toEqual(
      expect.arrayContaining(["coded", "provisions-default"]),
    );
  });

  it("finds an instrument of the store in its archive", async () => {
    const body =
      "<P1><Pnumber>1</Pnumber><Text>In a disaster the agency shall prepare the school.</Text></P1>";
    await ingest(
      [
        space.write(
          "a.zip",
          await zipOf({
            "7.xml": clml({ body }).replace(/IdURI="[^"]*"/, ""),
            "8.xml": clml({ id: "uksi/2031/8" }),
          }),
        ),
      ],
      job,
    );
    expect(await codeProvisions(["SI 2031/7"], job)).toMatchObject([
      { citation: "uksi/2031/7 1", prescription: "must do" },
    ]);
  });
});

it("import finds texts by citation, and names a label outside the codebook", async () => {
  const table =
    "jurisdiction;citation;relevance;prescription\nx;Kite Code § 1.1(a);1;may do\nx;§ 1.1(b);1;ought\nx;§ 7;0;";
  const result = await importProvisions(space.write("cited.csv", table), {
    ...job,
    set: "cited",
    codebook: "example",
    statutes: [space.path("new.txt")],
  });
  expect(result.imported).toBe(1);
  expect(result.failures.map(({ line, reason }) => `${line}: ${reason}`)).toEqual([
    '3: "ought" is not in the codebook for prescription, which has: must do, may do, must not do',
    '4: it has no text, and "§ 7" is in none of the --statutes',
  ]);
});

describe("import", () => {
  const load = (set, ...rows) =>
    importProvisions(space.write(`${set}.csv`, rows.join("\n")), { ...job, set });
  const stored = (set) =>
    space
      .query(`SELECT labels FROM provisions WHERE label_set = '${set}' ORDER BY rowid`)
      .map(({ labels }) => JSON.parse(labels));

  it("accounts for every row, keeps its rejects, and changes nothing the second time", async () => {
    const rows = ["state,text,fine", "x,Pay.,yes", "x,Pay.,no", ",Fly.,no"];
    expect(await load("twice", ...rows)).toMatchObject({ read: 3, added: 2, failed: 1 });
    expect(await load("twice", ...rows)).toMatchObject({ read: 3, unchanged: 2, failed: 1 });
    expect(space.query("SELECT reason FROM rejects WHERE source LIKE '%twice.csv:4'")[0]).toEqual({
      reason: "it has no jurisdiction",
    });
    expect(await load("twice", rows[0], rows[1])).toMatchObject({ read: 1 });
    expect(stored("twice")).toEqual([{ fine: ["yes"] }, { fine: ["yes"] }]);
  });

  it("leaves alone a dimension that has no column", async () => {
    await load("part", "state,text,fine,acts,agent", "x,Pay.,yes,a|b,clerk");
    expect(await load("part", "state,text,agent,fine", "x,Pay.,,no")).toMatchObject({ updated: 1 });
    expect(stored("part")).toEqual([{ fine: ["no"], acts: ["a", "b"] }]);
  });

  it("tells labels apart by their signs", async () => {
    const signs = ["+", "++", "-", "<5", ">5", "A", "A-"];
    await load("signs", "state,text,tone", ...signs.map((sign, i) => `x,Text ${i},${sign}`));
    expect(stored("signs").map(({ tone }) => tone[0])).toEqual(signs);
  });
});

it("patterns run in linear time, and those that cannot are refused", async () => {
  const train = (pattern) =>
    trainProvisions({
      ...job,
      coders: ["linear"],
      experiments: ["pooled"],
      repeats: 1,
      patterns: space.write("slow.txt", pattern),
    });
  await expect(train("(?<=the )kite")).rejects.toMatchObject({
    code: "BAD_INPUT",
    message: expect.stringContaining("look-arounds"),
  });
  expect((await train("(\\w+\\s?)+ shall$")).tables[0].rows[0].f1).toBeGreaterThan(0.9);
});

it("a section that makes no sense is reported and not coded", async () => {
  space.write("odd.txt", `${STATUTE}\n§ 1.2 Odd.\n(a) Go.\n(b) Go.\n(c) Go.\n(a) Go.\n(b) Go.\n(c) Go.`);
  const { code, stdout, stderr } = await space.run("provisions", "code", "odd.txt", "--json");
  expect([code, JSON.parse(stdout).length]).toEqual([3, 3]);
  expect(stderr).toContain("Not coded: § 1.2: the marker (a)");
});

describe("split", () => {
  const wordsIn = async (name, content) =>
    (await splitProvisions(space.write(name, content))).map(({ citation, text }) =>
      `${citation} ${text}`.trim(),
    );

  it("counts Word's automatic numbers, given by a paragraph or by its style", async () => {
    const level = (n, format, text) =>
      `<w:lvl w:ilvl="${n}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
    const levels =
      level(0, "decimal", "Section 4.%1") + level(1, "lowerLetter", "(%2)") + level(2, "lowerRoman", "(%3)");
    const numbering = `<w:abstractNum w:abstractNumId="0">${levels}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;
    const at = (n) => `<w:numPr><w:ilvl w:val="${n}"/><w:numId w:val="1"/></w:numPr>`;
    const styles = `<w:style w:styleId="Head"><w:pPr>${at(0)}</w:pPr></w:style>`;
    const head = '<w:pStyle w:val="Head"/>';
    const body = [
      [head, "Kites"],
      [at(1), "Fly:"],
      [at(2), "high;"],
      [at(2), "low."],
      [head, "Tails"],
      [at(1), "Wag."],
    ].map(([place, words]) => `<w:p><w:pPr>${place}</w:pPr><w:r><w:t>${words}</w:t></w:r></w:p>`);
    expect(await wordsIn("a.docx", await wordFile(body.join(""), { numbering, styles }))).toEqual([
      "§ 4.1",
      "§ 4.1(a) Fly:",
      "§ 4.1(a)(i) high;",
      "§ 4.1(a)(ii) low.",
      "§ 4.2",
      "§ 4.2(a) Wag.",
    ]);
  });

  it.each([
    [
      "a.pdf",
      pagedPdf([
        { lines: ["Sec. 1 Kites", "(a) Fly it"], footer: "Kite Code 1" },
        { lines: ["high.", "(b) Land."], footer: "Kite Code 2" },
      ]),
    ],
    ["a.html", "<nav>Home</nav><p>Sec. 1 Kites<br>(a) Fly it <b>high</b>.<pre>(b) Land.</pre>"],
    ["cp1252.txt", Buffer.from("\xa7 1 Kites\r\n(a)\xa0Fly it high.\r\n(b) Land.", "latin1")],
  ])("reads %s", async (name, content) =>
    expect(await wordsIn(name, content)).toEqual(["§ 1", "§ 1(a) Fly it high.", "§ 1(b) Land."]),
  );
});
