import fc from "fast-check";
import { expect, it } from "vitest";
import { areaName } from "../../../transforms/grades/areas.ts";
import { MARK_SOURCE, settledGrades } from "../../../transforms/grades/grades.ts";
import { KeyTable } from "../../../transforms/grades/key-table.ts";
import { MOST_TERMS, passageOf, TERMS_OF } from "../../../transforms/grades/terms.ts";
import { titleForm } from "../../../transforms/grades/title-form.ts";
import { ABSENT } from "../../../transforms/matrix/tally.ts";
import { lemmatise } from "../../../transforms/text/lemmas.ts";

const instrument = (title) => ({
  type: "uksi",
  year: 2031,
  facts: { title },
  lemmas: { title: lemmatise(title) },
});

it.each([
  ["Financial Services", "financial-services"],
  ["Competition & Consumer", "competition-consumer"],
  ["Courts and legal services", "disputes"],
  [" Space law ", "space-law"],
])("the area typed as %s is %s", (typed, name) => expect(areaName(typed)).toBe(name));

it("grades settle into their mean, unless everyone's mark overrules them", () => {
  const given = (id, source, grader, grade, area = null) => ({ id, source, grader, grade, area });
  const settled = settledGrades([
    given("a", "one.csv", "Ann", 1, "tax"),
    given("a", "one.csv", "Bo", 2, "trade"),
    given("a", "two.csv", null, 3, "trade"),
    given("a", MARK_SOURCE, "a profile", 4),
    given("b", "one.csv", null, 3, "tax"),
    given("b", MARK_SOURCE, null, 0),
    given("c", MARK_SOURCE, "a profile", 4),
  ]);
  expect(Object.fromEntries(settled)).toEqual({
    a: { grade: 2, area: "trade" },
    b: { grade: 0, area: "tax" },
  });
});

it.each([
  ["The Kites Regulations 2031", { role: "principal", kind: "regulations", brackets: 0, actAge: undefined }],
  [
    "The Kites (Amendment) Act 2030 (Fees) Order 2031",
    { role: "principal", kind: "order", brackets: 1, actAge: 1 },
  ],
  [
    "The Kites Act 2029 (Commencement No.3) (Amendment) Order 2031",
    { role: "commencement", number: 3, actAge: 2 },
  ],
  ["THE KITES ACT 2031 (APPOINTED DAY) ORDER 2031", { role: "commencement", actAge: 0 }],
  ["The Kites (Consequential Amendments) Rules 2031", { role: "consequential", kind: "rules" }],
])("the form of %s", (title, form) => expect(titleForm(instrument(title), 0)).toMatchObject(form));

it("no block has more terms than it is given room for", () => {
  const word = fc.oneof(
    fc.constantFrom("Act 1900", "(No. 99)", "the", "("),
    fc.stringMatching(/^[a-z]{2,4}$/),
  );
  const words = fc.array(word, { maxLength: 60, size: "max" }).map((all) => all.join(" "));
  fc.assert(
    fc.property(words, words, (title, text) => {
      const passage = passageOf(instrument(title), lemmatise(text));
      for (const [block, visit] of Object.entries(TERMS_OF)) {
        let terms = 0;
        visit(passage, () => terms++);
        expect(terms, block).toBeLessThanOrEqual(MOST_TERMS[block](passage));
      }
    }),
    { seed: 1 },
  );
});

it("a key table numbers keys as a Set orders them", () => {
  const key = fc.oneof(fc.integer(), fc.integer({ min: -3, max: 3 }));
  fc.assert(
    fc.property(fc.array(key, { maxLength: 300, size: "max" }), key, (keys, other) => {
      const order = [...new Set(keys)];
      const table = new KeyTable();
      expect(keys.map((one) => table.add(one))).toEqual(keys.map((one) => order.indexOf(one)));
      expect([...table.keys()]).toEqual(order);
      expect(new KeyTable(table.keys()).find(other)).toBe(
        order.includes(other) ? order.indexOf(other) : ABSENT,
      );
    }),
    { seed: 1 },
  );
});
