/** Tabulates wink-lemmatizer's answers, which is far quicker to load than its lexicon. Run it to write data/lemmas.json. */
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const wink = require("wink-lemmatizer");
const keysOf = (name) => Object.keys(require(`wink-lexicon/src/wn-${name}.js`));

/** As a verb if that changes it, and otherwise as a noun. Short words are too often abbreviations. */
export function winkLemma(word) {
  const asVerb = wink.verb(word);
  return asVerb !== word || word.length <= 3 ? asVerb : wink.noun(word);
}

/** The reverse of each rule by which wink-lemmatizer takes an ending off. */
const ENDINGS = [
  [/$/, "s"],
  [/$/, "es"],
  [/e?$/, "ed"],
  [/e?$/, "ing"],
  [/$/, "ed"],
  [/$/, "ing"],
  [/y$/, "ies"],
  [/s$/, "zes"],
  [/f$/, "ves"],
  [/man$/, "men"],
];

export function lemmaTable() {
  const inflected = keysOf("words").flatMap((word) =>
    ENDINGS.map(([end, ending]) => word.replace(end, ending)),
  );
  const forms = new Set([...inflected, ...keysOf("verb-exceptions"), ...keysOf("noun-exceptions")]);
  const groups = {};
  for (const form of [...forms].filter((word) => /^[a-z]+$/.test(word) && winkLemma(word) !== word).sort()) {
    const lemma = winkLemma(form);
    groups[form.slice(0, 3)] =
      `${groups[form.slice(0, 3)] ?? ","}${form}=${`${lemma}s` === form ? "" : lemma},`;
  }
  return `${JSON.stringify(groups, null, 1)}\n`;
}

if (import.meta.filename === process.argv[1]) writeFileSync("data/lemmas.json", lemmaTable());
