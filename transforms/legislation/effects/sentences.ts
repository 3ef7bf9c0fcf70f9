/** The sentences of legislative prose, and whether one speaks of the instrument that it stands in. */

const KIND = `(?:[Rr]egulations|[Oo]rder(?: (?:in|of) Council)?|[Rr]ules|[Ss]cheme|(?:[Ss]tatutory )?[Ii]nstrument|Byelaws|Directions?|Resolution)`;
/** "These Regulations", "This Order" and the like, as a pattern. */
export const THIS_INSTRUMENT: string = `(?:[Tt]h(?:ese|is) (?:draft |amending )?${KIND}|The ${KIND}(?= [a-z]|,))`;

const OWN_PART = String.raw`(?:[Rr]egulations?|[Aa]rticles?|[Rr]ules?|Parts?|Schedules?|[Pp]aragraphs?) \d|[Tt]he Schedules? (?!to the)|[Tt]his (?:regulation|article|rule|Part)\b|[Tt]he (?:remain|rest)|[Aa]ll other`;
const OWN_SUBJECT = new RegExp(
  String.raw`^(?:(?:Subject to|Except|Save|Apart from|In|For|From|With effect)\b.{0,120}?,? )?(?:(?<whole>${THIS_INSTRUMENT}|[Tt]hey\b|[Ii]t\b)|${OWN_PART})`,
);
const OF_ANOTHER =
  /^(?:(?! [a-z]{3,}s?\b(?<!and|the|paragraphs?|sections?|regulations?|articles?)).){0,120}? (?:of|to),? (?:the|that) (?!(?:Regulations|Order|Rules)\b)[A-Z\d]/;

/** A full stop ends a sentence unless it closes an abbreviation or an initial. */
const SENTENCE_END =
  /(?<=[a-z\d)”’⟧A-Z]\.)(?<!\b(?:Nos?|etc|[cp]|St|Mrs?|Dr|Co|Ltd|paras?|regs?|[A-Z])\.) ?(?=[A-Z][a-z ])/;
const MAY_HOLD_TWO = /\. ?[A-Z][a-z ]/;
/** Room for a list of eighty titles. It bounds the work on one sentence. */
const LONGEST_SENTENCE = 12_000;
const LEADS_ON = /(?:[—–:;,-]|\b(?:and|or))$/;

/** A paragraph that leads into a list is one sentence with its items, which stay on lines of their own. */
export function sentencesOf(paragraphs: readonly string[]): string[] {
  const sentences: string[] = [];
  let isOpen = false;
  for (const paragraph of paragraphs) {
    const [first, ...rest] = MAY_HOLD_TWO.test(paragraph) ? paragraph.split(SENTENCE_END) : [paragraph];
    if (isOpen && sentences[sentences.length - 1].length < LONGEST_SENTENCE)
      sentences[sentences.length - 1] += `\n${first}`;
    else sentences.push(first);
    for (const sentence of rest) sentences.push(sentence);
    isOpen = LEADS_ON.test(paragraph.slice(-5));
  }
  return sentences.map((sentence) => sentence.slice(0, LONGEST_SENTENCE));
}

/** True of "These Regulations amend" and "Regulation 3 amends", but not of "Part 2 of the 2006 Act gives". */
export function isAboutItself(sentence: string): boolean {
  const subject = OWN_SUBJECT.exec(sentence);
  if (!subject) return false;
  return (
    subject.groups?.whole !== undefined ||
    !OF_ANOTHER.test(withoutAsides(sentence.slice(subject[0].length, 400)))
  );
}

/** Blanks out what stands in brackets, and keeps every offset. */
export function withoutAsides(text: string): string {
  return text.replace(/\((?:[^()]|\([^()]*\)){0,300}\)|⟦[^⟧]*⟧/g, (aside) => " ".repeat(aside.length));
}
