import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitClml } from "../../../transforms/provisions/from-clml.ts";
import { splitText } from "../../../transforms/provisions/from-text.ts";
import { clml } from "../../support/invented.ts";
import { hasShared, shared } from "../../support/workspace.ts";

const pathsOf = (...lines) =>
  splitText(lines.join("\n"), "Kite Code")
    .slice(1)
    .map(({ path }) => path)
    .join(" ");
const items = (labels) => labels.split(" ").map((label) => `${label} Kites fly.`);
const lettersOf = (text) => text.match(/[\p{L}\p{N}]/gu) ?? [];
const everythingIn = (provisions) =>
  provisions
    .map(({ path, heading, text, tail, notes }) => [path, heading, text, tail, notes].join(" "))
    .join(" ");

/** The words, or single characters, that the input has more often than the output. */
function lost(input, output) {
  const left = new Map();
  for (const item of output) left.set(item, (left.get(item) ?? 0) + 1);
  return input.filter((item) => left.set(item, (left.get(item) ?? 0) - 1).get(item) < 0);
}
const wordsLost = (text) =>
  lost(...[text, everythingIn(splitText(text, "x"))].map((each) => each.match(/[\p{L}\p{N}]+/gu) ?? []));

describe("plain text", () => {
  it.each([
    ["(g) (h) (1) (2) (i) (j)", "(g) (h) (h)(1) (h)(2) (i) (j)"],
    ["(g) (h) (1) (2) (i) (ii) (i)", "(g) (h) (h)(1) (h)(2) (h)(2)(i) (h)(2)(ii) (i)"],
    ["(1)(a) (b) 1. 2.a. b. (2)", "(1) (1)(a) (1)(b) (1)(b)1. (1)(b)2. (1)(b)2.a. (1)(b)2.b. (2)"],
    ["(a) (a.1) (b) (d)", "(a) (a.1) (b) (d)"],
    [
      "(a) (1) (i) (A) (1) (2) (B) (ii) (2)",
      "(a) (a)(1) (a)(1)(i) (a)(1)(i)(A) (a)(1)(i)(A)(1) (a)(1)(i)(A)(2) (a)(1)(i)(B) (a)(1)(ii) (a)(2)",
    ],
  ])("reads the markers %s", (labels, paths) => {
    expect(pathsOf(...items(labels))).toBe(paths);
  });

  it("tells run-in markers from cross-references", () => {
    expect(
      pathsOf(
        "(a) Flying. (1) By day.",
        "(2) As in paragraph (1) Kites fly.",
        "(b) See paragraph",
        "(a)(2) of this section.",
        "(c) Either (1) Red or (2) Blue.",
      ),
    ).toBe("(a) (a)(1) (a)(2) (b) (c)");
  });

  it("gives each provision its citation and the words that it needs, and sets history aside", () => {
    const text = [
      "§ 9.1 Kites.",
      "(1) A flier who:",
      "(a) is tall; or",
      "(b) is short,",
      "must register.",
      "(2) Fees are nil.",
      "History.—s. 1, ch. 31-1.",
      "§ 9.2 Strings.",
      "None.",
    ];
    const [root, , tall, , , next] = splitText(text.join("\r\n"), "x");
    expect(tall).toMatchObject({
      citation: "§ 9.1(1)(a)",
      parent: "(1)",
      fullText: "§ 9.1 Kites. A flier who: is tall; or must register.",
    });
    expect(root.notes).toBe("History.—s. 1, ch. 31-1.");
    expect(next).toMatchObject({ citation: "§ 9.2", parent: null, text: "None." });
  });

  it("loses no word of any text", () => {
    const token = fc.constantFrom(
      ..."(a) (b) (i) (ii) (1) (2) 1. a. (A) Kites fly: end. paragraph History.— § 3.1".split(" "),
      "\n",
      "\n",
    );
    fc.assert(
      fc.property(
        fc.array(token, { maxLength: 60, size: "max" }),
        (tokens) => void expect(wordsLost(tokens.join(" "))).toEqual([]),
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});

it("CLML is split by its structure, and what it quotes stays text", () => {
  const numbered = (level, number, inner) =>
    `<P${level}><Pnumber>${number}</Pnumber><P${level}para>${inner}</P${level}para></P${level}>`;
  const quoted = `<Text>Insert—</Text><BlockAmendment>${numbered(2, "9", "<Text>No strings.</Text>")}</BlockAmendment>`;
  const body = `<P1group><Title>Kites</Title>${numbered(1, "1", numbered(2, "1", quoted) + numbered(2, "2", "<Text>Fly.</Text>"))}</P1group>
    <Schedule><Number>SCHEDULE 2</Number><TitleBlock><Title>Fees</Title></TitleBlock>${numbered(1, "1", "<Text>Nil.</Text>")}</Schedule>`;
  expect(
    splitClml(clml({ body }), "x").map(({ citation, heading, text }) => [citation, heading, text]),
  ).toEqual([
    ["uksi/2031/7", "The Invented Kites Regulations 2031", ""],
    ["uksi/2031/7 1", "Kites", ""],
    ["uksi/2031/7 1(1)", undefined, "Insert— 9 No strings."],
    ["uksi/2031/7 1(2)", undefined, "Fly."],
    ["uksi/2031/7 Schedule 2", "Fees", ""],
    ["uksi/2031/7 Schedule 2 paragraph 1", undefined, "Nil."],
  ]);
});

describe.skipIf(!hasShared)("real statutes (needs ../shared)", () => {
  const filesIn = (folder) =>
    readdirSync(shared(folder), { recursive: true })
      .filter((name) => /\.(?:txt|xml)$/.test(name))
      .map((name) => [name, readFileSync(shared(folder, name), "utf8")]);

  it.each(["florida-440", "cfr-12"])("%s has every node, and every word", (name) => {
    for (const line of readFileSync(shared(`provisions/statutes/${name}.jsonl`), "utf8")
      .trim()
      .split("\n")) {
      const { text, nodes } = JSON.parse(line);
      const shape = (all) => all.map(({ path, parent }) => [path, parent]);
      expect(shape(splitText(text, "x").slice(1))).toEqual(shape(nodes));
      expect(wordsLost(text)).toEqual([]);
    }
  });

  it("lose nothing of Pennsylvania's text, or of CLML", () => {
    for (const [name, text] of filesIn("provisions/statutes/pa-plain"))
      expect(wordsLost(text), name).toEqual([]);
    for (const [name, xml] of filesIn("uk/clml")) {
      const text = xml
        .replace(/<ukm:Metadata.*?<\/ukm:Metadata>|<!--.*?-->|<[^>]*>|&#?\w+;/gs, "")
        .toLowerCase();
      expect(lost(lettersOf(text), lettersOf(everythingIn(splitClml(xml, "x")).toLowerCase())), name).toEqual(
        [],
      );
    }
  });
});
