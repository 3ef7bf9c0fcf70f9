import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { identifyFirms } from "../../../transforms/firms/firm-ids.ts";
import { siteOf } from "../../../transforms/web/sites.ts";

const listing = (name, year, website = null, rest = {}) => ({
  name,
  year,
  website,
  source: "Legal 500",
  companyNumber: null,
  ...rest,
});
const namesByFirm = (listings, assignments) =>
  Object.fromEntries(identifyFirms(listings, assignments).map(({ fid, names }) => [fid, names.toSorted()]));

describe("firm IDs", () => {
  it("survive a new spelling, a new name or a new site, but not both a new name and a new site", () => {
    expect(
      namesByFirm([
        listing("Smith & Jones LLP", 2030, "https://www.smithjones.co.uk/about"),
        listing("SMITH AND JONES", 2031, "sj.example"),
        listing("SJ Law", 2031, "smithjones.co.uk", { source: "Chambers" }),
        listing("Jay", 2032, "jay.example"),
      ]),
    ).toEqual({ "smith-jones": ["SJ Law", "SMITH AND JONES", "Smith & Jones LLP"], jay: ["Jay"] });
  });

  it("are new where a site is not one firm's alone", () => {
    const firms = identifyFirms([
      listing("Ash", 2030, "ash.example"),
      listing("Birch", 2030, "birch.example"),
      ...["Ash", "Birch", "Alder"].map((name) => listing(name, 2031, "ash.example")),
    ]);
    expect(firms.map(({ fid }) => fid)).toEqual(["alder", "ash", "birch"]);
    expect(firms[0].decisions[0].because).toBe("new: several firms have its website");
  });

  it.each([
    ["wordpress.com", "https://wordpress.com/"],
    ["ash.wordpress.com", "birch.wordpress.com"],
    ["ash.blogspot.com", "birch.blogspot.com"],
    ["sites.google.com/view/ash", "sites.google.com/view/birch"],
    ["www.linkedin.com/company/ash", "uk.linkedin.com/company/birch"],
    ["ash.uk.com", "birch.uk.com"],
    ["none", "none"],
  ])("are not shared through %s", (a, b) =>
    expect(identifyFirms([listing("Ash", 2030, a), listing("Birch", 2031, b)])).toHaveLength(2),
  );

  it("follow the user's assignments, to join or to split", () => {
    const listings = [listing("Ash", 2030), listing("Ash", 2031), listing("Birch", 2031)];
    const assignments = [
      { name: "BIRCH LLP", year: null, fid: "ash" },
      { name: "Ash", year: 2031, fid: "other-ash" },
    ];
    expect(namesByFirm(listings, assignments)).toEqual({ ash: ["Ash", "Birch"], "other-ash": ["Ash"] });
  });

  it("depend on neither row order nor later years", () => {
    const rows = fc.array(
      fc.record({
        name: fc.constantFrom("Ash", "ASH LLP", "Birch", "Cedar", "Elm"),
        year: fc.integer({ min: 2030, max: 2033 }),
        website: fc.constantFrom(null, "a.example", "b.example", "c.example"),
        source: fc.constantFrom("Legal 500", "Chambers"),
        companyNumber: fc.constantFrom(null, "1"),
      }),
      { maxLength: 14 },
    );
    const early = (listings) =>
      identifyFirms(listings).flatMap(({ decisions }) => decisions.filter(({ year }) => year < 2033));
    fc.assert(
      fc.property(rows, (listings) => {
        expect(identifyFirms(listings.toReversed())).toEqual(identifyFirms(listings));
        expect(early(listings.filter(({ year }) => year < 2033))).toEqual(early(listings));
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

it("a site is its registered domain", () => {
  expect(siteOf("HTTP://News.SmithJones.co.uk/a?b")).toMatchObject({
    key: "smithjones.co.uk",
    home: "http://news.smithjones.co.uk/",
  });
});
