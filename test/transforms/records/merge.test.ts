import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { merge } from "../../../transforms/records/merge.ts";

const record = (facts, rest = {}) => ({ id: "uksi/2031/7", form: "listing", revised: false, facts, ...rest });

describe("merging records", () => {
  it.each([
    ["known beats unknown", record({ title: "A" }), record({}, { form: "whole" })],
    [
      "as made beats revised",
      record({ title: "A" }),
      record({ title: "B" }, { form: "whole", revised: true }),
    ],
    [
      "deeper beats shallower",
      record({ title: "A" }, { form: "whole" }),
      record({ title: "B" }, { modified: "2040" }),
    ],
    [
      "later beats earlier",
      record({ title: "A" }, { modified: "2032" }),
      record({ title: "B" }, { modified: "2031" }),
    ],
    ["dated beats undated", record({ title: "A" }, { modified: "2031" }), record({ title: "B" })],
  ])("%s", (_, winner, loser) => {
    expect(merge([winner, loser]).facts.title).toBe("A");
    expect(merge([loser, winner]).facts.title).toBe("A");
  });

  it("gives the same document in any order", () => {
    const some = (...values) => fc.constantFrom(undefined, ...values);
    const records = fc.array(
      fc.record({
        id: fc.constant("uksi/2031/7"),
        form: fc.constantFrom("log", "listing", "pdf-only", "whole"),
        revised: fc.boolean(),
        modified: some("2031", "2032"),
        facts: fc.record({
          title: some("A", "B"),
          made: some("2031-01-01", "1031-01-01"),
          subjects: some(["X"], ["Y"]),
          hasXml: some(true, false),
        }),
      }),
      { minLength: 1, maxLength: 5 },
    );
    const reordered = records.chain((all) =>
      fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
    );
    fc.assert(
      fc.property(reordered, ([a, b]) => JSON.stringify(merge(a)) === JSON.stringify(merge(b))),
      { seed: 1, numRuns: 1000 },
    );
  });

  it.each(["(revoked)", "(expired—not approved)", "(Revoked 1.4.2032)"])("takes %s off a title", (fate) => {
    expect(merge([record({ title: `The Hats (Approved Bodies) Order 2031 ${fate}` })]).facts.title).toBe(
      "The Hats (Approved Bodies) Order 2031",
    );
  });

  it("lets a possible date beat an impossible one", () => {
    const impossible = record({ made: "1031-07-19" }, { form: "whole" });
    expect(merge([impossible]).facts.made).toBeUndefined();
    expect(merge([impossible, record({ made: "2031-07-19" })]).facts.made).toBe("2031-07-19");
  });

  it("never gives revised text the full view", () => {
    const whole = { summary: "S", note: "N", words: 5 };
    expect(merge([record(whole, { form: "whole" })]).view).toBe("full");
    expect(merge([record(whole, { form: "whole", revised: true })]).view).toBe("listing");
    expect(merge([record({ summary: "(This note is not part of the Order)" })]).view).toBeNull();
  });
});
