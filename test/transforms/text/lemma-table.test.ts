import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { lemmatise, splitLemmas, wordsBehindLemmas } from "../../../transforms/text/lemmas.ts";
import { dictionaryLemma } from "../../../transforms/text/lemmas-table.ts";
import { lemmaTable, winkLemma } from "../../tools/lemma-table.ts";

it("the table of lemmas is the one that its script makes", () => {
  expect(readFileSync("data/lemmas.json", "utf8") === lemmaTable()).toBe(true);
});

it("gives wink-lemmatizer's answer for any word", () => {
  const stems =
    "be go ax axe bus buz fly fli hop hope le lea leaf wol wom church dish child geese constructor é".split(
      " ",
    );
  const endings = " s es ies ed d ing ses xes zes ves men en ren e".split(" ");
  const words = stems.flatMap((stem) =>
    endings.flatMap((first) => endings.map((second) => stem + first + second)),
  );
  expect(words.map(dictionaryLemma)).toEqual(words.map(winkLemma));
});

it("gives a lemma for each word, whatever stands between them", () => {
  const unit = fc.constantFrom(
    "Kites",
    "flew",
    "a",
    "7",
    " ",
    "-",
    "’",
    "é",
    "İ",
    "\u00a0",
    "£",
    "—",
    "日本",
    "𝒜",
  );
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(splitLemmas(lemmatise(text))).toEqual(wordsBehindLemmas(text).map(dictionaryLemma));
    }),
    { seed: 1, numRuns: 500 },
  );
});
