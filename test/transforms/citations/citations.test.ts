import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { citationFinder } from "../../../transforms/citations/finder.ts";

const TITLES = {
  "uksi/2031/1": "The Kite Safety Regulations 2031",
  "uksi/2031/2": "The Kite Safety (Amendment) Regulations 2031",
  "uksi/2032/1": "The Kite Safety Regulations 2032",
  "uksi/2031/3": "The Racing Kite Safety Regulations 2031",
  "uksi/2031/4": "The Hat Licensing, Storage and Children’s Caps (Fees etc.) Order 2031",
  "uksi/2031/5": "The Bee Keeping (England) Rules 2031",
  "uksi/2031/6": "The Bee Keeping (Wales) Rules 2031",
  "uksi/2033/7": "The Kite Safety Regulations 2031 (Revocation) Order 2033",
  "ukdsi/2031/9780000000001": "The Kite Safety Regulations 2031",
  "ssi/2031/1": "The Kite Safety (Scotland) Regulations 2031",
  "wsi/2021/9": "The Leek Marketing (Wales) Order 2021",
};
const find = citationFinder(
  Object.entries(TITLES).map(([id, title]) => ({ id, title })),
  [
    { alias: "KSR", id: "uksi/2031/1" },
    { alias: "Hat Order", id: "uksi/2031/4" },
  ],
);
const idsIn = (text) => [...new Set(find(text).flatMap(({ id }) => id ?? []))].join(" ");

describe("citations", () => {
  it.each([
    ["see S.I. 2031/1.", "uksi/2031/1"],
    ["(si2031 /\n1)", "uksi/2031/1"],
    ["S.I., 2031, No, 2", "uksi/2031/2"],
    ["SIs 2031/1 (C. 4), 2031/2 and 2032/1", "uksi/2031/1 uksi/2031/2 uksi/2032/1"],
    ["SI 2021/9", "wsi/2021/9"],
    ["SSI 2031/1", "ssi/2031/1"],
    ["<https://www.legislation.gov.uk/uksi/2031/4/article/2>", "uksi/2031/4"],
    ["www.opsi.gov.uk/si/si2031/20310005.htm", "uksi/2031/5"],
    ["under the Kite Safety Regulations 2031, a kite", "uksi/2031/1"],
    ["KITE SAFETY REGS\n2032", "uksi/2032/1"],
    ["the Kite Safety (Amendment) Regulations 2031", "uksi/2031/2"],
    ["the Racing Kite Safety Regulations 2031", "uksi/2031/3"],
    ["the Kite Safety Regulations 2031 (Revocation) Order 2033", "uksi/2033/7"],
    ["Hat Licensing Storage & Childrens Caps (Fees) Order, 2031", "uksi/2031/4"],
    ["Article 2 of the UK Hat Licensing Order 2031", "uksi/2031/4"],
    ["the Bee Keeping Rules 2031 (No 6; W 2)", "uksi/2031/6"],
    ["the Bee Keeping Rules 2031 (SI 2031/5)", "uksi/2031/5"],
    ["Does KSR apply? And the hat order?", "uksi/2031/1 uksi/2031/4"],
  ])("%j", (text, ids) => expect(idsIn(text)).toBe(ids));

  it.each([
    "the Kite Safety Regulations 2030",
    "the Kite Safety (Amendment) Regulations 2032",
    "the Kite Safety Regulations (Northern Ireland) 2031 (SI 2031/1)",
    "the Kite Safety Regulations 2031 (S.I. No. 12 of 2031)",
    "the European Union (Kite Safety) Regulations 2031",
    "the Irish Kite Safety Regulations 2031",
    "the Box Kite Safety Regulations 2031",
    "the Lake Fishing Regulations 2031, Statutory Instrument 2031 No. 1",
    "Kite Safety Regulation 2031/12 and Directive 2031/1/EU",
    "S.R. 2031/1, ISI 2031/1, the year 2031/2",
    "https://notlegislation.gov.uk/uksi/2031/1",
    "ksr, KSRA, KSR 2032, or the Hat Order 2040",
  ])("none in %j", (text) => expect(idsIn(text)).toBe(""));

  it("reports an ambiguous name, and does not guess", () => {
    expect(find("See the Bee Keeping Rules 2031.")).toEqual([
      {
        id: null,
        start: 8,
        end: 30,
        text: "Bee Keeping Rules 2031",
        form: "short title",
        problem: "ambiguous",
        candidates: ["uksi/2031/5", "uksi/2031/6"],
      },
    ]);
  });

  it("finds a title or number wherever it stands, at its true offsets", () => {
    const made = Object.entries(TITLES).filter(([id]) => id.startsWith("uksi"));
    const noise = fc.string({ unit: fc.constantFrom(..."ab ()é.,\n😀12") });
    fc.assert(
      fc.property(
        noise,
        noise,
        fc.constantFrom(...made),
        fc.constantFrom(" ", "\n", "\u00a0"),
        (before, after, [id, title], space) => {
          const written = title.replaceAll(" ", space);
          const text = `${before}. ${written}; and SI ${id.slice(5)}; ${after}`;
          expect(find(text).map((mention) => [mention.id, text.slice(mention.start, mention.end)])).toEqual([
            [id, written],
            [id, `SI ${id.slice(5)}`],
          ]);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});
