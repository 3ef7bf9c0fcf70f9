import { expect, it } from "vitest";
import { filterRows } from "../../../transforms/report/browser/filter.ts";
import { searcher } from "../../../transforms/report/browser/search.ts";

// Invented instruments.
const rows = [
  {
    id: "uksi/2031/70",
    year: 2031,
    byline: "",
    title: "Kite Fliers’ Café Order",
    summary: "Amends S.I. 2030 No. 7.",
    areas: ["tax"],
  },
  {
    id: "uksi/2031/7",
    year: 2031,
    byline: "",
    title: "Minimum Wage (Kites) Regulations",
    areas: ["employment"],
    significant: true,
  },
  {
    id: "uksi/2030/7",
    year: 2030,
    byline: "",
    title: "Syntax Rules",
    summary: "Sets a wage, at a minimum.",
    areas: ["crime"],
  },
  {
    id: "uksi/2031/9",
    year: 2031,
    byline: "",
    title: "Kite Lane (Temporary Closure) Order",
    temporary: true,
  },
];

function filtered(given) {
  const filters = { words: "", year: "", area: "", subject: "", only: "", ...given };
  return filterRows(rows, filters, searcher()(filters.words));
}
const ids = (given) => filtered(given).listed.map(({ id }) => id.slice(5));

it.each([
  ["minimum wage", ["2031/7", "2030/7"]],
  ['"minimum wage"', ["2031/7"]],
  ["“Minimum  wage” kite", ["2031/7"]],
  ["wages", ["2031/7", "2030/7"]],
  ["fliers' CAFE", ["2031/70"]],
  ["tax", ["2031/70"]],
  ["employment", ["2031/7"]],
])("%s finds %j", (words, expected) => expect(ids({ words })).toEqual(expected));

it.each([
  "SI 2030/7",
  "S.I. 2030 No. 7",
  "si2030/007",
  "2030/7",
  '"SI 2030/7"',
  "uksi/2030/7",
  "Statutory Instrument 2030 No. 7",
  "https://www.legislation.gov.uk/uksi/2030/7/contents/made",
])("%s finds that instrument in any year, and then those that cite it", (words) =>
  expect(ids({ words, year: "2031" })).toEqual(["2030/7", "2031/70"]),
);

it("temporary orders are counted, and listed only when nothing else matches", () => {
  expect(filtered({ words: "kite" })).toMatchObject({ listed: { length: 2 }, folded: 1 });
  expect([ids({ words: "lane" }), ids({ only: "temporary" })]).toEqual([["2031/9"], ["2031/9"]]);
});

it("a menu offers only what the other filters leave", () => {
  const { choices } = filtered({ year: "2031", area: "tax" });
  expect(Object.fromEntries(choices.area)).toEqual({ "": 3, tax: 1, employment: 1 });
  expect(Object.fromEntries(choices.year)).toEqual({ "": 1, 2031: 1 });
});
