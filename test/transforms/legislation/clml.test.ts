import { describe, expect, it } from "vitest";
import { readClml } from "../../../transforms/legislation/clml.ts";
import { clml, SITE } from "../../support/invented.ts";

const factsOf = (fields) => readClml(Buffer.from(clml(fields))).record.facts;

describe("reading CLML", () => {
  it("takes the facts of a whole instrument", () => {
    expect(factsOf({ inForce: "2031-04-06" })).toEqual({
      title: "The Invented Kites Regulations 2031",
      made: "2031-03-04",
      inForce: "2031-04-06",
      commencement: [{ date: "2031-04-06" }],
      affects: [],
      subjects: ["KITES, ENGLAND"],
      departments: ["Department for Transport"],
      enablingActs: [{ id: "ukpga/2029/12", title: "Kites Act 2029" }],
      summary: "These Regulations ground kites at night.",
      note: "These Regulations ground kites at night.",
      words: 9,
      laidBeforeParliament: false,
      hasXml: true,
    });
  });

  it.each([
    ["<Text>a <!-- not <these> words --> b</Text>", 2],
    ['<Text Note="x > y">one &amp; two — three.</Text>', 3],
    ["<td>cell</td><td>cell</td>", 2],
    ["<Text>5\u00a0metres, café-bar</Text>", 3],
  ])("counts the words of %s", (body, words) => {
    expect(factsOf({ body, signature: "" }).words).toBe(words);
  });

  it("names the office that signed where no department is given", () => {
    const signature = "<JobTitle>Two of the Lords Commissioners of His Majesty’s Treasury</JobTitle>";
    expect(factsOf({ signature }).departments).toEqual(["HM Treasury"]);
  });

  it("reads elements under any prefix", () => {
    const prefixed = clml()
      .replace(/<(\/?)(?=[A-Z])/g, "<$1leg:")
      .replace("xmlns=", "xmlns:leg=");
    expect(readClml(Buffer.from(prefixed)).record.facts).toEqual(factsOf({}));
  });

  it("knows a PDF-only item, and does not take it for a short one", () => {
    const { record } = readClml(Buffer.from(clml({ pdfOnly: true })));
    expect(record).toMatchObject({ form: "pdf-only", facts: { hasXml: false } });
    expect(record.facts.words).toBeUndefined();
  });

  it("links a draft that it supersedes", () => {
    const metadata = `<ukm:Supersedes URI="${SITE}/id/ukdsi/2031/0110753453"/>`;
    expect(readClml(Buffer.from(clml({ metadata }))).record.supersedes).toEqual(["ukdsi/2031/0110753453"]);
  });

  it.each([
    ["<P1><Text>open</P1>", /line \d+: <\/P1> closes the wrong element/],
    ["<Text>fish & chips</Text>", /bare &/],
    ["<Text>1 < 2</Text>", /bare </],
    ["<Text>&secret;</Text>", /unknown entity/],
    ["<P>".repeat(300), /deeper than the limit of 256/],
  ])("refuses damage in a body that it does not parse (%#)", (body, message) => {
    expect(() => factsOf({ body })).toThrow(message);
  });

  it("refuses a file cut off at any point", () => {
    const bytes = Buffer.from(clml());
    for (let end = 60; end < bytes.length; end++)
      expect(() => readClml(bytes.subarray(0, end))).toThrow(/truncated/);
  });
});

describe("enabling Acts", () => {
  it.each([
    [
      "in exercise of the powers in section 1 of the Representation of the Owls Act 2020 (c. 4)",
      ["Representation of the Owls Act 2020=ukpga/2020/4"],
    ],
    [
      "in exercise of powers under the Hats Act, 1937, as amended by the Caps Act, 1953, hereby",
      ["Hats Act 1937=null"],
    ],
    [
      "in exercise of the powers conferred by the Hats Act 2001, after consultation under the Inquiries Act 1992",
      ["Hats Act 2001=null"],
    ],
    [
      "Whereas section 3 of the Hats Act 2001 and the Caps Act 2002 apply; in pursuance of section 4 of the 2001 Act",
      ["Hats Act 2001=null"],
    ],
    [
      "in exercise of the powers conferred by the Schedule to the Safety at Sea etc. (Scotland) Act 2004 (asp 3)",
      ["Safety at Sea etc. (Scotland) Act 2004=asp/2004/3"],
    ],
    [
      "in exercise of the powers conferred by the Dogs Act (Northern Ireland) 2011 (c. 24)",
      ["Dogs Act (Northern Ireland) 2011=nia/2011/24"],
    ],
    [
      `in exercise of the powers conferred by the <Citation URI="${SITE}/id/ukpga/2003/9">Bees Act 2003</Citation>`,
      ["Bees Act 2003=ukpga/2003/9"],
    ],
    ["by virtue of the Royal Prerogative", []],
  ])("%s", (preamble, expected) => {
    expect(factsOf({ preamble }).enablingActs.map(({ title, id }) => `${title}=${id}`)).toEqual(expected);
  });
});
