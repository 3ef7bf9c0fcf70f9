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
  "uksi/2031/20": "The Balloons and Airships Act 2020 (Tethered Flights over Water) Order 2031",
  "uksi/2031/21": "The Travelling Puppet Theatres (Licences and Inspection) (England) Regulations 2031",
  "uksi/2031/22": "The Travelling Puppet Theatres (Fees) (Amendment) Regulations 2031",
  "uksi/2031/23": "The Lamp Lighting etc. Regulations 2031",
  "uksi/2031/24": "The Lamp Lighting Regulations 2031",
  "uksi/2031/25": "The Tax Treaties and Information Exchange (Ruritania) Order 2031",
  "uksi/2031/26": "The Bell Ringing (Quiet Hours) (No. 2) Order 2031",
  "uksi/2031/27": "The Ice Rink Safety and Skate Hire Order 2031",
  "uksi/2031/28": "The Ice Rink Safety and Skate Hire (No. 3) Order 2031",
  "uksi/2031/29": "The Windmill Sails and Canal Locks (Correction) Order 2031",
  "uksi/2031/31": "The Public Clocks and Sundials (Winding and Repair) (Amendment) Regulations 2031",
  "uksi/2010/30": "The Ferry Tolls Regulations 2010",
  "uksi/2030/30": "The Ferry Tolls Regulations 2030",
  "wsi/2021/9": "The Leek Marketing (Wales) Order 2021",
};
const find = citationFinder(
  Object.entries(TITLES).map(([id, title]) => ({ id, title })),
  [
    { alias: "KSR", id: "uksi/2031/1" },
    { alias: "Hat Order", id: "uksi/2031/4" },
  ],
);
const idsIn = (text, date) => [...new Set(find(text, { date }).flatMap(({ id }) => id ?? []))].join(" ");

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
    ["Regulation 3 of the Ice Rink Safety and Skate Hire Order 2031", "uksi/2031/27"],
    ["Item 3 of the Ice Rink Safety and Skate Hire Order 2031", "uksi/2031/27"],
    ["Does KSR apply? And the hat order?", "uksi/2031/1 uksi/2031/4"],
  ])("%j", (text, ids) => expect(idsIn(text)).toBe(ids));

  it.each([
    "the Kite Safety Regulations 2030",
    "the Windmill Sails and Canal Locks Order 2031",
    "the Public Clocks and Sundials (Winding) (Amendment) Regulations 2031",
    "the Public Clocks and Church Sundials (Winding and Repair) (Amendment) Regulations 2031",
    "the Circus and Travelling Puppet Theatres (Fees) (Amendment) Regulations 2031",
    "the Travelling Puppet Theatres (Licences and Inspection) (Scotland) Regulations 2031",
    "the Travelling Puppet Theatres (Licences and Inspection) (Amendment) Regulations 2031",
    "the Travelling Puppet Theatres (Licences and Inspection) Regulations 2036",
    "the Tax Treaties and Information Exchange (Freedonia) Order 2031",
    "the Bell Ringing (Quiet Hours) Order 2031",
    "the Kite Safety Regulations 2031 (Amendment) Order 2035",
    "the Ferry Tolls Regulations",
    "the Ferry Tolls Regulations. 2010 was a wet year.",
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

  it.each([
    ["no year", "the Travelling Puppet Theatres (Licences and Inspection) Regulations apply", 21],
    ["a draft's year", "the draft Travelling Puppet Theatres (Licences and Inspection) Regulations 2030", 21],
    ["the year first", "the 2031 Travelling Puppet Theatres Regulations", 21],
    ["singulars", "Travelling Puppet Theatre (Licence and Inspections) (England) Regulations 2031", 21],
    ["a lost bracket", "Travelling Puppet Theatres Licences and Inspection) (England) Regulations) 2031", 21],
    ["a slip", "Travelling Pupet Theatres (Licences and Insepction) (England) Regulations 2031", 21],
    ["lower case", "under the travelling puppet theatres (licences) regulations 2031", 21],
    ["an Act's initials", "The BAA 2020 (Tethered Flights over Water) Order 2031", 20],
    ["only a bracket", "the Tethered Flights over Water Order 2031", 20],
    ["the wrong kind", "Tax Treaties and Information Exchange (Ruritania) Regulations 2031", 25],
    ["a number run on", "the Bee Keeping Rules 2031/6", 6],
    ["etc.", "Lamp Lighting etc Regulations 2031", 23],
    ["no etc.", "Lamp Lighting Regulations 2031", 24],
    [
      "a mistyped number",
      "Travelling Puppet Theatres (Licences and Inspection) Regulations 2031 (SI 2031/22)",
      21,
    ],
    ["a mistyped number first", "SI 2031/25: The Lamp Lighting Regulations 2031", 24],
    ["a footnote's mark", "SI 2031/2¹", 2],
    ["a mark made flat", "the Lamp Lighting Regulations 20314 apply", 24],
    ["soft hyphens", "Lamp Light\u00ading Regu\u00adlations 2031", 24],
    ["hyphens at line ends", "Lamp Light-\ning Regu-\r\nlations 2031", 24],
    ["a wrapped address", "https://www.legislation.gov.uk/uksi/2031/2\n4/made", 24],
    ["an address before a footnote", "https://www.legislation.gov.uk/uksi/2031/2\n4 See above.", 2],
  ])("reads a citation with %s", (_, text, number) => expect(idsIn(text)).toBe(`uksi/2031/${number}`));

  it.each([
    ["2020-05-01", "uksi/2010/30"],
    ["2029-05-01", ""],
    ["2033-05-01", "uksi/2030/30"],
  ])("takes a name without its year, on %s, for the instrument of that time", (date, id) =>
    expect(idsIn("The Ferry Tolls Regulations apply.", date)).toBe(id),
  );

  it("follows a text's own short names, even over a usual one", () => {
    const text = `The Ferry Tolls Regulations 2010 (the "Tolls Regulations") and the Lamp Lighting Regulations 2031
      (KSR) differ. The Tolls Regulations bind ferries, as the Ferry Tolls Regulations say, and KSR does not.`;
    expect(find(text).map(({ id }) => id?.split("/")[2])).toEqual(["30", "30", "24", "24", "30", "30", "24"]);
    expect(idsIn("The Knife Sales Regulations 2040 (KSR) are planned. KSR will bite.")).toBe("");
  });

  it("lists what only looks like a citation, at its place in the text as given", () => {
    const text =
      "A hy\u00adphen, the Yacht Moor-\ning Regulations, the YMRs, the GDPR and a Freezing Assets Order.";
    expect(find(text).map(({ id, start, end }) => [id, text.slice(start, end)])).toEqual([
      [null, "Yacht Moor-\ning Regulations"],
      [null, "YMRs"],
    ]);
  });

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
