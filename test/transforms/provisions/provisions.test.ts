import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitClml } from "../../../transforms/provisions/from-clml.ts";
import { splitText } from "../../../transforms/provisions/from-text.ts";
import { problemsIn } from "../../../transforms/provisions/provision.ts";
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

const repeatsIn = (provisions) =>
  provisions.length - new Set(provisions.map(({ citation }) => citation)).size;

describe("plain text", () => {
  it.each([
    ["(g) (h) (1) (2) (i) (j)", "(g) (h) (h)(1) (h)(2) (i) (j)"],
    ["(g) (h) (1) (2) (i) (ii) (i)", "(g) (h) (h)(1) (h)(2) (h)(2)(i) (h)(2)(ii) (i)"],
    ["(1)(a) (b) 1. 2.a. b. (2)", "(1) (1)(a) (1)(b) (1)(b)1. (1)(b)2. (1)(b)2.a. (1)(b)2.b. (2)"],
    ["(a) (a.1) (b) (d)", "(a) (a.1) (b) (d)"],
    ["(1) (1ZA) (1A) (a) (b) (ba) (c) (2)", "(1) (1ZA) (1A) (1A)(a) (1A)(b) (1A)(ba) (1A)(c) (2)"],
    ["(a) (b) (b) (c)", "(a) (b) (b)[2] (c)"],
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

  it.each([
    [
      "in brackets",
      "[§9A-1]  Kites.  (a)  Fly.|(b)  Land.|§9A-2  Strings,|lines.  Tie them.",
      "§ 9A-1|§ 9A-1(a)|§ 9A-1(b)|§ 9A-2",
    ],
    [
      "in Markdown",
      "## Kites||**1.** (1) Fly.||* (_a_) High.||**1.1** Land.||**2.** Tie.",
      "§ 1|§ 1(1)|§ 1(1)(a)|§ 1.1|§ 2",
    ],
    ["with letters and dashes", "§ 7a–1 Kites|§ 7a–1b Strings|§ 7a–2 Tails", "§ 7a–1|§ 7a–1b|§ 7a–2"],
    ["by a code's initials", "KRC 4.10.010 Kites.|Fly.|KRC 4.10.020 Tails.", "§ 4.10.010|§ 4.10.020"],
    [
      "with a colon in the title",
      "Sec. 4.1. FEES: KITES. (a) Pay:|(1) now.|(b) Fly.",
      "§ 4.1|§ 4.1(a)|§ 4.1(a)(1)|§ 4.1(b)",
    ],
    [
      "by plain numbers",
      "1. Title.—(1) Kites.|(2) Go.|2. Fees.—The fees are:|1. low;|3. Strings.—(1) Tie.",
      "§ 1|§ 1(1)|§ 1(2)|§ 2|§ 2 1.|§ 3|§ 3(1)",
    ],
    [
      "afresh in each article",
      "ARTICLE I|Section 1. Kites may fly.|Section 2. Kites may land.|ARTICLE II|Section 1. Tails may wag.|ARTICLE III|This may change.",
      "Article I, § 1|Article I, § 2|Article II, § 1|Article III",
    ],
    [
      "after their contents",
      "§ 1 Kites|§ 2 Tails||§ 1 Kites|(a) Fly.|§ 2 Tails|(a) Wag.",
      "§ 1|§ 1(a)|§ 2|§ 2(a)",
    ],
    [
      "and not in a reference",
      "§ 1 Kites|(a) Fly as set out in|§ 8 Of the code.|§ 2 Tails",
      "§ 1|§ 1(a)|§ 2",
    ],
    [
      "around a reserved range",
      "§ 1 Kites|(a) Fly.|(b) through (m) [Reserved]|(n) Land.",
      "§ 1|§ 1(a)|§ 1(b) through (m)|§ 1(n)",
    ],
    [
      "with lists under definitions",
      '§ 1 Terms|"Kite" means:|(1) a box; or|(2) a delta.|"Tail" means:|(1) a ribbon; or|(2) a bow.',
      "§ 1|§ 1 “Kite”|§ 1 “Kite”(1)|§ 1 “Kite”(2)|§ 1 “Tail”|§ 1 “Tail”(1)|§ 1 “Tail”(2)",
    ],
  ])("finds sections headed %s", (_, lines, citations) => {
    const text = lines.replaceAll("|", "\n");
    const provisions = splitText(text, "x");
    expect(provisions.map(({ citation }) => citation).join("|")).toBe(citations);
    expect(provisions.filter(({ problem }) => problem)).toEqual([]);
  });

  it("reads on after a note, a page's footer or words that look like a note", () => {
    const [root, ...parts] = splitText(
      `§ 1 Kites
(a) Fly.
Source: Laws 2031, c. 4.
(b) Land before the
Effective Date.
Kite Code, page 1
(c) Tie the
Kite Code, page 2
string. [L 2031, c 4, §1]
Case Notes
(d) Not law.`,
      "x",
    );
    expect(parts.map(({ text }) => text)).toEqual([
      "Fly.",
      "Land before the Effective Date.",
      "Tie the string.",
    ]);
    expect(root.notes).toBe(
      "Source: Laws 2031, c. 4. [L 2031, c 4, §1] Case Notes (d) Not law. Kite Code, page 1 Kite Code, page 2",
    );
  });

  it("lets indentation settle a marker that fits two series", () => {
    const text = (indent) => `(g) Go.\n(h) Go.\n    (1) Go.\n    (2) Go.\n${indent}(i) Go.`;
    expect(["", "        "].map((indent) => splitText(text(indent), "x").at(-1).path)).toEqual([
      "(i)",
      "(h)(2)(i)",
    ]);
  });

  it("says when an outline makes no sense", () => {
    const text = ["§ 1 Kites", ...items("(a) (b) (c) (a) (b) (c)"), "§ 2 Tails", "§ 2 Strings"].join("\n");
    expect(problemsIn(splitText(text, "x"))).toEqual([
      "§ 1: the marker (a) does not follow from those before it.",
      "§ 2[2]: an earlier section has the same number.",
    ]);
  });

  it("loses no word of any text, and repeats no citation", () => {
    const token = fc.constantFrom(
      ..."(a) (b) (i) (ii) (1) (2) 1. a. (A) Kites fly: end. paragraph History.— § 3.1 3.2 PART I Contents".split(
        " ",
      ),
      "\n",
      "\n",
    );
    fc.assert(
      fc.property(fc.array(token, { maxLength: 60, size: "max" }), (tokens) => {
        expect(wordsLost(tokens.join(" "))).toEqual([]);
        expect(repeatsIn(splitText(tokens.join(" "), "x"))).toBe(0);
      }),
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

it("in CLML, a division is cited where it has words of its own or numbers start again in it", () => {
  const paragraph = (number) => `<P1><Pnumber>${number}</Pnumber><Text>Fly.</Text></P1>`;
  const division = (name, number, inner) =>
    `<${name}><Number>${number}</Number><Title>Kites</Title>${inner}</${name}>`;
  const articles = [paragraph(1), "<P><Text>No strings.</Text></P>", paragraph(1)].map((inner, i) =>
    division("Chapter", `Article ${i + 1}`, inner),
  );
  const body =
    division("Part", "PART 1", paragraph(1)) + division("Schedule", "SCHEDULE 1", articles.join(""));
  expect(splitClml(clml({ body }), "x").map(({ path }) => path)).toEqual([
    "",
    "1",
    "Schedule 1",
    "Schedule 1 Article 1",
    "Schedule 1 Article 1 paragraph 1",
    "Schedule 1 Article 2",
    "Schedule 1 Article 3",
    "Schedule 1 Article 3 paragraph 1",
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

  it("Hawaii's chapter has its 35 sections, and every word", () => {
    const text = readFileSync(shared("provisions/statutes/hawaii-127A.txt"), "utf8");
    const provisions = splitText(text, "x");
    expect(provisions.filter(({ parent }) => parent === null)).toHaveLength(35);
    expect(provisions.map(({ citation }) => citation)).toContain("§ 127A-12(b)(1)");
    expect([problemsIn(provisions), wordsLost(text)]).toEqual([[], []]);
  });

  it("lose nothing of Pennsylvania's text, or of CLML", () => {
    for (const [name, text] of filesIn("provisions/statutes/pa-plain"))
      expect(wordsLost(text), name).toEqual([]);
    for (const [name, xml] of filesIn("uk/clml")) {
      const text = xml
        .replace(/<ukm:Metadata.*?<\/ukm:Metadata>|<!--.*?-->|<[^>]*>|&#?\w+;/gs, "")
        .toLowerCase();
      const provisions = splitClml(xml, "x");
      expect(lost(lettersOf(text), lettersOf(everythingIn(provisions).toLowerCase())), name).toEqual([]);
      expect(repeatsIn(provisions), name).toBe(0);
    }
  });
});

it("refuses CLML with too many elements before it builds their tree", () => {
  const xml = `<Legislation>${"<P1/>".repeat(500_000)}</Legislation>`;
  expect(() => splitClml(xml, "kites")).toThrow("limit of 500,000 XML elements");
});
