/** The scanner against `sax`, which reads the same generated documents whole. */
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { pruner } from "../../../transforms/xml/prune.ts";
import { parseXml } from "../../../transforms/xml/tree.ts";

const elements = { Body: "count", Junk: "drop", List: "empty", Signed: "keep", Note: "defer" };
const prune = (xml) => pruner({ elements, attributes: ["id"] })(Buffer.from(xml));

const pieces = (...choices) =>
  fc.array(fc.constantFrom(...choices), { maxLength: 6 }).map((all) => all.join(""));
const ENTITIES = ["&amp;", "&lt;", "&#8217;", "&#x2019;", "&#160;", "&#32;", "&#65;", "&nbsp;", "&#x000041;"];
const text = pieces(
  ...["kite", "7", " ", "\n", ".", ">", "é", "£", "°", "’", "\u00a0", "\u2003", "𝒜", ...ENTITIES],
  ...["<!-- <a> b -->", "<![CDATA[x <y> & z]]>", "<?print a > b?>"],
);
const attribute = fc
  .tuple(fc.constantFrom('"', "'"), fc.constantFrom("=", " = "), pieces("a", " ", ">", "/", "é", "&amp;"))
  .map(([quote, equals, value]) => `${equals}${quote}${value}${quote}`);
// "Aa" and "BB", like "Body" and "BpEy", are the same to the usual hash of a string.
const NAMES = ["Aa", "BB", "A", "BpEy", "Bodyguard", "x:Body", "é", ...Object.keys(elements)];
const { content } = fc.letrec((tie) => ({
  content: fc
    .array(fc.oneof({ maxDepth: 5 }, text, tie("element"), tie("element")), { maxLength: 4 })
    .map((all) => all.join("")),
  element: fc
    .tuple(
      fc.constantFrom(...NAMES),
      fc.dictionary(fc.constantFrom("id", "idle", "x.y"), attribute),
      pieces(" ", "\n"),
      fc.option(tie("content")),
    )
    .map(([name, attributes, space, inside]) => {
      const tag =
        name +
        Object.entries(attributes)
          .map(([key, value]) => ` ${key}${value}`)
          .join("") +
        space;
      return inside === null ? `<${tag}/>` : `<${tag}>${inside}</${name}${space}>`;
    }),
}));

const isElement = (node) => typeof node !== "string";

/** Neighbouring pieces of text as one, and only the attribute that is asked for. */
function plain({ name, attributes, children }) {
  const joined = [];
  for (const node of children) {
    if (isElement(node)) joined.push(plain(node));
    else if (typeof joined.at(-1) === "string") joined[joined.length - 1] += node;
    else joined.push(node);
  }
  return { name, attributes: { id: attributes.id }, children: joined };
}

const wordsIn = (node) =>
  isElement(node)
    ? node.children.reduce((sum, child) => sum + wordsIn(child), 0)
    : node.split(/\s/).filter((word) => /[a-zA-Z0-9]/.test(word)).length;

/** What pruning should give, worked out on the whole tree. */
function expected(xml) {
  const found = { words: 0, deferred: [], counted: [] };
  const visit = (node) => {
    if (!isElement(node)) return [node];
    const treatment = elements[node.name];
    if (!treatment || treatment === "keep") return [{ ...node, children: node.children.flatMap(visit) }];
    if (treatment === "defer") found.deferred.push(node);
    if (treatment === "count") found.counted.push(node);
    if (treatment === "count") found.words += wordsIn(node);
    const children = node.children.filter((child) => elements[child.name] === "keep");
    return treatment === "defer" || treatment === "drop" ? [] : [{ ...node, children }];
  };
  return { tree: plain(visit(plain(parseXml(xml)))[0]), ...found, words: found.words };
}

const accepts = (read, xml) => {
  try {
    return Boolean(read(xml));
  } catch {
    return false;
  }
};

describe("pruning", () => {
  it("keeps, cuts and counts as a reading of the whole tree does", () => {
    const treesOf = (cuts) => cuts.map(({ bytes }) => plain(parseXml(bytes.toString())));
    fc.assert(
      fc.property(content, (inside) => {
        const whole = `<?xml version="1.0"?><Root>${inside}</Root>`;
        const { xml, words, deferred, counted } = prune(whole);
        expect(xml).not.toMatch(/ idle|x\.y/);
        expect({
          tree: plain(parseXml(xml)),
          words,
          deferred: treesOf(deferred),
          counted: treesOf(counted),
        }).toEqual(expected(whole));
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  it("refuses any damage that sax refuses, although it lies in a cut", () => {
    const damage = fc.constantFrom("", "<", ">", "/", '"', "'", "=", "&", ";", " ", "-", "x", "1");
    let refused = 0;
    fc.assert(
      fc.property(content, fc.nat(), fc.nat(2), damage, (inside, place, lost, added) => {
        const characters = [...inside];
        characters.splice(place % (characters.length + 1), lost, added);
        const xml = `<Root><Body>${characters.join("")}</Body></Root>`;
        if (accepts(parseXml, xml)) return;
        refused++;
        expect(accepts((whole) => parseXml(prune(whole).xml), xml)).toBe(false);
      }),
      { seed: 1, numRuns: 1000 },
    );
    expect(refused).toBeGreaterThan(300);
  });

  it.each([
    ["Majesty&#8217;s", 1],
    ["20°C", 1],
    ["5&#160;metres", 2],
    ["<![CDATA[two words]]>", 2],
  ])("counts the words of %s", (words, count) => expect(prune(`<Body>${words}</Body>`).words).toBe(count));

  it.each(["<Aa></BB>", "<a:P></b:P>", "<P></Part>", "<P a=b/>", "<P a/>", '<P a="&x"/>', "&#0;"])(
    "refuses %s",
    (body) => expect(() => prune(`<Body>${body}</Body>`)).toThrow("malformed on line 1"),
  );
});
