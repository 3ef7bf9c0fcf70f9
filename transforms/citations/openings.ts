/** Where, in the words before "Regulations" or "Order", a name may begin. */
import { isYear, JOINERS, stemOf, type Word } from "./words.ts";

export interface Opening {
  first: number;
  /** Plainly the start of a name, and not perhaps the middle of one or of mere prose. */
  isPlain: boolean;
}

/** Capitalised words that may stand before a name without being part of it. */
const LEAD_INS: ReadonlySet<string> = new Set([
  ...JOINERS,
  ...`about after against also although amended as before both british but draft english how if its new our per re
  revised see since such that these this those under understanding uk uks what when while why within your`.split(
    /\s+/,
  ),
]);
/** After these a name may begin, even among capitalised words: "Changes to Kite Safety Regulations". */
const OPENERS: ReadonlySet<string> = new Set(["the", "a", "an", "to", "on", "by", "under"]);
const ELSEWHERE: ReadonlySet<string> = new Set(
  `australian canadian ec eu european gibraltar guernsey indian ireland irelands irish jersey manx scottish
  singapore welsh`.split(/\s+/),
);
/** With a number, these point into an instrument, as in "Regulation 3 of the Kite Regulations". */
const PINPOINTS: ReadonlySet<string> = new Set(
  "annex appendix art article chapter clause para paragraph part reg regulation rule sch schedule section table".split(
    " ",
  ),
);
const KINDS_OF_LAW: ReadonlySet<string> = new Set(
  "act bill code directive order regulations rules".split(" "),
);
const SENTENCE_END = /[;:!?“"•|]|(?<!etc)\.\s|\n\s*\n/;

/** The words that lead up to a kind of instrument, which is the last of them. */
export class LeadUp {
  readonly words: readonly Word[];
  /** Where the closing run of capitalised words, joiners and bracketed parts begins. */
  readonly runStart: number;
  readonly #isBracketed: boolean[];

  constructor(words: readonly Word[]) {
    this.words = words;
    this.#isBracketed = bracketed(words);
    let place = words.length - 1;
    while (place > 0 && this.#isInName(place - 1) && !this.#endsSentence(place - 1)) place--;
    this.runStart = place;
  }

  /** From the longest name to the shortest. */
  openings(): Opening[] {
    const { words, runStart } = this;
    let sentenceStart = runStart;
    while (sentenceStart > 0 && !this.#endsSentence(sentenceStart - 1)) sentenceStart--;
    const openings: Opening[] = [];
    let followsLeadIn = true;
    for (let first = sentenceStart; first < words.length - 1; first++) {
      const { key, isCapitalised } = words[first];
      const before = words[first - 1]?.key;
      if (first === runStart || OPENERS.has(before) || endsAnotherName(words, first - 1))
        followsLeadIn = true;
      if (LEAD_INS.has(key) || (first >= runStart && /^\d/.test(key))) continue;
      const isInRun = first >= runStart && isCapitalised;
      const isPinpoint = PINPOINTS.has(stemOf(key)) && /^\d/.test(words[first + 1].key);
      if ((isInRun || followsLeadIn) && !isPinpoint && this.canOpenAt(first))
        openings.push({ first, isPlain: isInRun && followsLeadIn });
      followsLeadIn = false;
    }
    return openings;
  }

  /** False where the words from `first` are only the tail of a longer name, which may be another country's. */
  canOpenAt(first: number): boolean {
    const { words } = this;
    const before = words[first - 1];
    if (!before) return true;
    if (this.#isBracketed[first] || before.gap === "-") return false;
    if (before.isCapitalised && before.key.length > 3 && /^\) ?\(?$/.test(before.gap)) return false;
    if (before.key === "and" && this.#joinsAmendedNames(first - 1)) return false;
    if (!before.isCapitalised || before.gap !== " " || LEAD_INS.has(before.key)) return true;
    if (/\d|ing$/.test(before.key)) return true;
    const opensSentence = first === 1 || /[.:!?\n]/.test(words[first - 2].gap);
    return opensSentence && !ELSEWHERE.has(before.key);
  }

  /** "Civil and Family Fees (Amendment) Order" is one name, but "Kites Act and Hats (Amendment) Order" is two. */
  #joinsAmendedNames(and: number): boolean {
    const { words } = this;
    const word = words[and - 1];
    const isWithinName =
      word?.isCapitalised && !word.isInitials && word.gap === " " && !KINDS_OF_LAW.has(word.key);
    return isWithinName && words.slice(and).some(({ key }) => key === "amendment");
  }

  #isInName(place: number): boolean {
    const { key, isCapitalised, gap } = this.words[place];
    const isHyphenated = gap === "-" || this.words[place - 1]?.gap === "-";
    return this.#isBracketed[place] || isCapitalised || isHyphenated || JOINERS.has(key) || /^\d/.test(key);
  }

  #endsSentence(place: number): boolean {
    const { key, gap } = this.words[place];
    if (gap === " " || key === "no") return false;
    if (this.#isBracketed[place] && this.#isBracketed[place + 1]) return false;
    // As in: Information Systems ("NIS") Regulations.
    return SENTENCE_END.test(gap.replace(/\(["“]|["”]\)/, ""));
  }
}

/** As at "2010" in "the Hat Order 2010 and Cap Rules 2011". */
function endsAnotherName(words: readonly Word[], place: number): boolean {
  const endsName =
    /^(?:regulations|order|rules)$/.test(words[place - 1]?.key ?? "") && isYear(words[place].key);
  return endsName && !words[place].gap.includes("(") && words[place + 1].key !== "amendment";
}

/** Which words stand in a pair of brackets that closes before the last word. A bracket without its pair is a slip. */
function bracketed(words: readonly Word[]): boolean[] {
  const isBracketed = words.map(() => false);
  const opened: number[] = [];
  for (let place = 0; place < words.length - 1; place++) {
    if (words[place].gap === " ") continue;
    for (const mark of words[place].gap) {
      if (mark === "(") opened.push(place + 1);
      else if (mark === ")") isBracketed.fill(true, opened.pop() ?? place + 1, place + 1);
    }
  }
  return isBracketed;
}
