import fc from "fast-check";
import { expect, describe as group, it } from "vitest";
import { describe, temporaryKindOf } from "../../../transforms/digest/description.ts";
import { citationOf, inForceText } from "../../../transforms/digest/wording.ts";

// All the notes and titles here are invented.
const of = (note, title = "The Kites Regulations 2031") =>
  describe({ id: "uksi/2031/7", facts: { title, note, made: "2031-03-04" } });

group("what an instrument does", () => {
  it.each([
    ["These Regulations apply in England only. They ground kites at night.", "They ground kites at night."],
    [
      "This Order comes into force on 6th April 2031.\nArticle 2 raises the fee to £5.",
      "Article 2 raises the fee to £5.",
    ],
    ["These Regulations extend to England and Wales and come into force on 1 May 2031.", null],
    ["A full impact assessment has not been produced for this instrument.", null],
    [
      "The Kites Act 2029 (c. 12) lets fees be set. These Regulations set the fee for a licence.",
      "These Regulations set the fee for a licence.",
    ],
    [
      "These Regulations are made under the Kites Act 2029 (c. 12) (“the Act”).\nRegulation 1 provides for citation and commencement.\nRegulation 2 bans wire.",
      "Regulation 2 bans wire.",
    ],
    [
      "These Regulations amend the Kites Regulations 1999 (S.I. 1999/3) (“the 1999 Regulations”). Kites must now carry lamps.",
      "These Regulations amend the Kites Regulations 1999. Kites must now carry lamps.",
    ],
    [
      "This Order creates the Kite Authority (“KA”) and lets the KA charge for—\nlicences;\ntests.",
      "This Order creates the Kite Authority (“KA”) and lets the KA charge for— licences; tests.",
    ],
    [
      "The Kites Order 2001 (“the 2001 Order”) sets heights. This Order lowers the heights in the 2001 Order.",
      "This Order lowers the heights in the Kites Order 2001.",
    ],
    ["These Rules amend the Kite Rules 1998 by—", "These Rules amend the Kite Rules 1998…"],
    [
      "Section 2 lets heights be prescribed. These Regulations prescribe such heights.",
      "Section 2 lets heights be prescribed. These Regulations prescribe such heights.",
    ],
    [
      "These Regulations amend the Kites (Environmental Impact Assessment) Regulations 2017.",
      "These Regulations amend the Kites (Environmental Impact Assessment) Regulations 2017.",
    ],
    ["This Order bans—\na\nwire; and\nb\nglass.", "This Order bans— wire; and glass."],
    [
      "Article 2 (heights) of the Kites Order 2001 sets heights. This Order lowers them.",
      "This Order lowers them.",
    ],
  ])("%s", (note, summary) => expect(of(note).summary).toBe(summary));

  it("cuts the background short, and not what the instrument does", () => {
    const note = `Section 2 sets ${"rules, ".repeat(80)}and limits. This Order lifts those limits.`;
    expect(of(note).summary).toMatch(/^Section 2 .*… This Order lifts those limits\.$/);
  });

  it("stops a long sentence at a word", () => {
    expect(of(`This Order lists ${"box kites, ".repeat(200)}and others.`).summary).toMatch(
      /^.{400,440}(?<=box|kites)…$/,
    );
  });
});

group("what it affects", () => {
  const affects = (note, title) =>
    of(note, title).affects.map(({ relation, title, id }) => `${relation} ${title} ${id}`);
  it.each([
    [
      "These Regulations amend the Kites, Gliders and Balloons (Fees) Regulations 2017 (S.I. 2017/6) and Schedule 2 to the Kites Act 2029 (c. 12).",
      [
        "amends Kites, Gliders and Balloons (Fees) Regulations 2017 uksi/2017/6",
        "amends Kites Act 2029 ukpga/2029/12",
      ],
    ],
    [
      "This Order revokes and replaces the Kites Act 2029 (Exempt Kites) Order 2030, and revokes article 3 of the Strings Order 2001.",
      ["revokes Kites Act 2029 (Exempt Kites) Order 2030 null", "amends Strings Order 2001 null"],
    ],
    [
      "These Regulations amend the Kites Order 2001 which sets heights; and the Strings Order 2002 which sets lengths.",
      ["amends Kites Order 2001 null", "amends Strings Order 2002 null"],
    ],
    [
      "The Kites Order 2001 (S.I. 2001/9) (“the 2001 Order”) sets heights.\nArticle 2 amends the 2001 Order.",
      ["amends Kites Order 2001 uksi/2001/9"],
    ],
    [
      "These Regulations amend Regulation (EC) No 107/2009.",
      ["amends Regulation (EC) No 107/2009 eur/2009/107"],
    ],
    [
      "These Regulations amend the Kites Order 2001 in consequence of the Winds Act 2030.",
      ["amends Kites Order 2001 null"],
    ],
    [
      "These Regulations bring into force section 4 of the Winds Act 2030, which amends the Kites Act 2029.",
      ["commences Winds Act 2030 null"],
    ],
    ["Section 1 of the Winds Act 2030 revokes the Kites Order 2001.", []],
    ["Schedule 1 to the Winds Act 2030 amends the Kites Act 2029.", []],
    ["The Kites Order 2001 is amended by the Winds Act 2030.", []],
    ["These Regulations give power to amend the Kites Order 2001.", []],
  ])("%s", (note, expected) => expect(affects(note)).toEqual(expected));

  it("reads a title", () => {
    expect(
      affects(
        "",
        "The Kites Act 2029 (Commencement No. 2) and Winds Act 2030 (Commencement) Regulations 2031",
      ),
    ).toEqual(["commences Kites Act 2029 null", "commences Winds Act 2030 null"]);
    const background = "The Kites (Fees) Order 2001 sets fees under the Winds Act 2030.";
    expect(affects(background, "The Kites (Fees) (Amendment) (No. 2) Order 2031")).toEqual([
      "amends Kites (Fees) Order 2001 null",
    ]);
    expect(affects(background, "The Winds Act 2030 (Consequential Amendments) Order 2031")).toEqual([]);
  });
});

group("when it comes into force, by its note", () => {
  it.each([
    ["This Order, which comes into force on 8th April 2031, sets fees.", "8 April 2031"],
    ["These Regulations come into force on the day after the day on which they are made.", "5 March 2031"],
    [
      "These Regulations bring into force section 1 of the Winds Act 2030 on 1st June 2031 for making regulations and on 1 October 2031 for all other purposes.",
      "in stages: 1 June 2031; 1 October 2031",
    ],
    [
      "These Regulations correct the Kites Regulations 2030 before they come into force on 1st May 2031.",
      null,
    ],
    ["These Regulations implement a treaty which comes into force on 1st May 2031.", null],
    ["The Winds Act 2030 comes into force on 1st May 2031.", null],
    ["This Order bans kites for the year beginning on 1st May 2031.", null],
  ])("%s", (note, when) => expect(inForceText(of(note).commencement)).toBe(when));

  it.each([
    ["As a result, section 3 will not come into force on 1st May 2031.", null],
    ["Section 3 will no longer come into force on 1st May 2031.", null],
    ["The earlier Regulations were made to commence section 6 on 1st May 2031.", null],
    [
      "They bring into force the provisions that did not come into force on the day the Act was passed.",
      null,
    ],
    [
      "They bring section 1 into force on 1 May 2031. They bring section 2 into force on the same day.",
      "1 May 2031",
    ],
    [
      "They bring into force, on the day after the day these Regulations are made, section 1.",
      "5 March 2031",
    ],
    ["Regulation 2 also brings section 1 into force on 1 May 2031.", "1 May 2031"],
  ])("of a commencement instrument: %s", (note, when) => {
    const { commencement } = of(note, "The Winds Act 2030 (Commencement No. 2) Regulations 2031");
    expect(inForceText(commencement)).toBe(when);
  });
});

it.each([
  ["The Air Navigation (Restriction of Flying) (Nowhere) Regulations 2031", "flying"],
  ["The A999 Trunk Road (Nowhere) (Temporary Restriction and Prohibition of Traffic) Order 2031", "road"],
  ["The M99 Motorway (Temporary 50 Miles Per Hour Speed Restriction) Order 2031", "road"],
  ["The Air Navigation (Amendment) Order 2031", null],
  ["The Road Traffic (Temporary Restrictions) Procedure Regulations 2031", null],
  ["The Kites (Temporary Exemptions) Order 2031", null],
])("folds %s as %s", (title, kind) => expect(temporaryKindOf(title)).toBe(kind));

it("cites each series as lawyers do", () => {
  expect(
    ["uksi/2031/7", "wsi/2020/7", "wsi/2026/7", "ssi/2031/7", "nisr/2031/7", "ukdsi/2031/9780000000001"].map(
      citationOf,
    ),
  ).toEqual(["SI 2031/7", "SI 2020/7", "WSI 2026/7", "SSI 2031/7", "SR 2031/7", "Draft"]);
});

it("describes any jumble of legal words, in a summary of bounded length", () => {
  const word = fc.constantFrom(
    ..."These Regulations|amend|the|Kites Act 2029|(|)|“|”|—\n|. |;|come into force|on|31st February 2031|the day after|S.I. 2017/6|which|Order".split(
      "|",
    ),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 300, size: "max" }), (words) => {
      const { summary, commencement } = of(words.join(" "));
      return (summary ?? "").length <= 441 && commencement.every(({ date }) => date === null);
    }),
    { seed: 15, numRuns: 200 },
  );
});
