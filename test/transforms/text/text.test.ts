import { describe, expect, it } from "vitest";
import { candidateIds } from "../../../transforms/records/identity.ts";
import { lemmatise } from "../../../transforms/text/lemmas.ts";
import { fitTerms, termAt, termCounter } from "../../../transforms/text/ngrams.ts";
import { dateOrderOf, parseDate } from "../../../transforms/values/dates.ts";
import { parseCount } from "../../../transforms/values/numbers.ts";
import { parsePeriod } from "../../../transforms/values/period.ts";

describe("lemmas", () => {
  it.each([
    ["These Regulations amended 3 duties", "these regulation amend duty"],
    ["goods on premises in Wales, data laid", "goods on premises in wales data lay"],
    ["section 19AB(2)(a), on 1st April", "section on april"],
    ["It has as its business the children’s café", "it have as its business the child café"],
    ["constructor", "constructor"],
  ])("%s", (text, lemmas) => expect(lemmatise(text)).toBe(lemmas));
});

describe("term counts", () => {
  const named = (vocabulary, { starts, indices, values }, row) =>
    Object.fromEntries(
      Array.from(indices.subarray(starts[row], starts[row + 1]), (column, i) => [
        termAt(vocabulary, column),
        values[starts[row] + i],
      ]),
    );

  it("counts bigrams within each text", () => {
    const { vocabulary, counts } = fitTerms(["to be to be", "", "be off"], { unigrams: false, minTexts: 1 });
    expect([0, 1, 2].map((row) => named(vocabulary, counts, row))).toEqual([
      { "to be": 2, "be to": 1 },
      {},
      { "be off": 1 },
    ]);
  });

  it("keeps to the fitted vocabulary, and makes no bigram across an unknown word", () => {
    const { vocabulary } = fitTerms(["red hat on", "red hat off"], { unigrams: true, minTexts: 2 });
    expect(named(vocabulary, termCounter(vocabulary)(["red tall hat on red hat"]), 0)).toEqual({
      red: 2,
      hat: 2,
      "red hat": 1,
    });
  });

  it("tells many terms apart", () => {
    const text = Array.from({ length: 20_000 }, (_, i) => `w${i}`).join(" ");
    const { vocabulary, counts } = fitTerms([text], { unigrams: true, minTexts: 1 });
    expect(counts.columns).toBe(39_999);
    expect(termCounter(vocabulary)([text])).toEqual(counts);
  });
});

describe("references", () => {
  it.each([
    ["uksi/2013/376", "uksi/2013/376"],
    ["UKSI/2013/0376", "uksi/2013/376"],
    ["https://www.legislation.gov.uk/uksi/2013/376/regulation/4/made?view=plain", "uksi/2013/376"],
    ["SI 2013/376", "uksi/2013/376"],
    ["s.i. 2013 no. 376", "uksi/2013/376"],
    ["SI2013/376 (C. 12)", "uksi/2013/376"],
    ["2013 No. 376", "uksi/2013/376"],
    ["The Hats Regulations 2013 (S.I. 2013/376)", "uksi/2013/376"],
    ["SSI 2013/376", "ssi/2013/376"],
    ["S.R. 2013 No. 376", "nisr/2013/376"],
    ["W.S.I. 2026/1", "wsi/2026/1"],
    ["ukpga/2013/3", undefined],
    ["Directive 2013/36", undefined],
    ["2013/03/04", undefined],
    ["SI 2013/376 and SI 2013/377", undefined],
  ])("%s", (reference, id) => expect(candidateIds(reference)[0]).toBe(id));

  it("lets a UK number mean a Welsh instrument only before 2026", () => {
    expect(candidateIds("SI 2002/808")).toEqual(["uksi/2002/808", "wsi/2002/808"]);
    expect(candidateIds("SI 2026/14")).toEqual(["uksi/2026/14"]);
  });
});

describe("dates and periods", () => {
  it.each([
    "2019-11-24",
    "2019/11/24 09:00",
    "at 11.45 a.m. on 24th November 2019",
    "24-Nov-2019",
    "Nov 24, 2019",
    "24/11/2019",
    "11/24/2019",
  ])("reads %s", (text) => expect(parseDate(text)).toBe("2019-11-24"));

  it.each(["2019-02-29", "01/02/2019", "soon"])("does not guess at %s", (text) =>
    expect(parseDate(text)).toBeUndefined(),
  );

  it("takes the order of day and month from the rest of a column", () => {
    expect(parseDate("01/02/2019", dateOrderOf(["01/02/2019", "24/11/2019"]))).toBe("2019-02-01");
  });

  it("reads periods, and refuses what is none", () => {
    expect(parsePeriod("2009-2016")).toEqual({ by: "year", from: 2009, to: 2016 });
    expect(parsePeriod("2017-01-01..2017-06-30")).toEqual({
      by: "date",
      from: "2017-01-01",
      to: "2017-06-30",
    });
    expect(() => parsePeriod("2016-2009")).toThrow("ends before it starts");
    expect(() => parsePeriod("2017-02-30..2017-06-30")).toThrow("not a period");
  });
});

it.each(["1300", "1,300", "1.300", "1 300", "1300.0", "1.3E+03", "1,300.00", "１３００"])(
  "reads the count %s",
  (cell) => expect(parseCount(cell)).toBe(1300),
);
