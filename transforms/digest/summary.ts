/** Says what an instrument does, in the sentences of its explanatory note that do. */
import { enactmentsIn } from "../legislation/effects/enactments.ts";
import { isAboutItself, THIS_INSTRUMENT } from "../legislation/effects/sentences.ts";

/** Enough is said at the first length, and nothing runs past the second. */
const ENOUGH = 170;
const LONGEST = 440;

const CITATION = String.raw`(?:\d{4},? )?(?:c\.? ?\d+|(?:asp|anaw|asc) \d+)|(?:S\.? ?)?S\.? ?[IR]\.? ?(?:No\.? ?)?\d{4} ?(?:/|No\.) ?\d+(?: ?\([A-Z. ]+\d+\))?`;
const SHORT_NAME = `(?:the )?[“"] ?(?:the )?(?<name>[^”"]{1,50}?) ?[”"]`;
const ASIDE = new RegExp(String.raw` ?\( ?(?:${CITATION})?[,;]? ?(?:${SHORT_NAME})? ?\)`, "g");
/** Short names that need no introduction. */
const PLAIN_NAME = /^(?:\d{4}|[Pp]rincipal) (?:Act|Regulations|Order|Rules|Scheme)$|^Act$/;

const SUBJECT = `(?:${THIS_INSTRUMENT}|They|It)`;
const PLACE = `(?:England|Wales|Scotland|Northern Ireland|Great Britain|the (?:whole of the )?United Kingdom|the UK)`;
const EXTENT = String.raw`(?:only )?(?:appl(?:y|ies)|extends?) (?:only )?(?:in relation to|in|to|throughout) (?:[\w ]{1,30} in )?${PLACE}(?:(?:,| and|, and) ${PLACE})*(?: only)?`;
const DATE = String.raw`(?:shall |will )?(?:comes? into (?:force|operation|effect)|ha(?:ve|s) effect|takes? effect) (?:on|from) (?:the )?(?:\w+ \w+,? \d{4}|day [\w ]{1,50})`;
const ONLY_EXTENT_OR_DATE = new RegExp(
  String.raw`^${SUBJECT},? (?:which )?(?:${EXTENT}|${DATE})(?:,? (?:and |but )?(?:${EXTENT}|${DATE}))*(?:,? (?:except|save) as .*)?\.?$`,
);
const FORMALITY =
  /impact assessment|assessment of the (?:effect|impact)|Impact Note|explanatory memorandum|transposition note|(?:may|can) be (?:inspected|obtained)|free of charge to|^\(?This note|been notified (?:in draft )?to the|^\S+ \d+(?: and \d+)? [\w ]{1,30}\b(?:citation|commencement|interpretation|definitions|introductory)\b|^\S+ 1(?:\(\d\))? provides .*(?:into force|commence)/i;
/** Such a sentence is no formality, though it names the Environmental Impact Assessment Regulations. */
const PLAINLY_DOES = new RegExp(
  String.raw`^${THIS_INSTRUMENT}(?:,? which [^,]*,)? (?:also |further )?(?:amend|revoke|implement|require|provide|make|establish|prescribe)s?\b`,
);
/** True, but it says only under what power the instrument is made. */
const ONLY_ITS_POWER =
  /^(?:These|This|They)(?: \w+)? (?:are|is) (?:made (?:under|in exercise|by)|scheme regulations under|the \S+ (?:set of )?(?:commencement|regulations|order))(?!.*(?:(?:\band|,| to) (?:they |it )?(?:amend|bring|make|provide|revoke|set|specif|prescribe|commence|establish|implement|give|ensure)|for the purpose))/i;
const ONLY_WHAT_IT_AMENDS = /\b(?:amends?|amendments to) (?:(?! (?:to|by) [a-z]{4}).){1,240}\d{4}\.$/;
const LEANS_ON_WHAT_CAME_BEFORE = /^.{0,70}\b(?:such|those|that) (?!the )\w+.{0,40}$/;
const REFERS_TO_ITSELF =
  /^The (?:amendments?|changes?|(?:main )?(?:effect|purpose)(?! of the [A-Z]))\b|\b[Tt]h(?:ese|is|e present) (?:[Rr]egulations|[Oo]rder|Rules|[Ii]nstrument)\b/;
const HAS_MORE_THAN_A_TITLE = / [a-z]{3}/;
const DANGLING =
  /,? ?(?:as follows|by|to|so as to|in order to|in relation to|for|which|that|namely)? ?[—–:-]$/;

/** Null where the note says nothing but the extent, a date or formalities. */
export function summaryOf(sentences: readonly string[]): string | null {
  const telling = sentences.filter(
    (sentence) =>
      !ONLY_EXTENT_OR_DATE.test(sentence) &&
      (!FORMALITY.test(sentence) || PLAINLY_DOES.test(sentence)) &&
      HAS_MORE_THAN_A_TITLE.test(sentence),
  );
  const substantial = telling.filter((sentence) => !ONLY_ITS_POWER.test(sentence));
  const own = substantial.filter((sentence, place) => speaksOfItself(sentence, substantial[place - 1]));
  const summary = joinedUntilEnough(own.length > 0 ? withContext(own, substantial) : telling);
  return summary ? shortened(withTitleRestored(summary, sentences)) : null;
}

/** "These Regulations prescribe such requirements" needs the sentence before it, and "… amend X" the one after. */
function withContext([first, ...others]: readonly string[], all: readonly string[]): string[] {
  const place = all.indexOf(first);
  if (place > 0 && LEANS_ON_WHAT_CAME_BEFORE.test(first)) {
    // Long background must not crowd out the sentence that it is there to explain.
    const context = shortened(withoutCitations(all[place - 1]), LONGEST - first.length - 2);
    return [`${context} ${first}`, ...others];
  }
  const isBare = others.length === 0 && ONLY_WHAT_IT_AMENDS.test(withoutCitations(first));
  return isBare ? all.slice(place, place + 2) : [first, ...others];
}

function joinedUntilEnough(sentences: readonly string[]): string {
  let joined = "";
  for (const [taken, next] of sentences.entries()) {
    const isEnough =
      joined.length >= ENOUGH || (joined.length > ENOUGH / 2 && joined.length + next.length > LONGEST);
    if (isEnough && !(taken === 1 && ONLY_WHAT_IT_AMENDS.test(joined))) break;
    joined = withoutCitations(sentences.slice(0, taken + 1).join(" "));
  }
  return joined;
}

/** "They" and "It" mean the instrument only if the sentence before did. */
function speaksOfItself(sentence: string, previous: string | undefined): boolean {
  if (/^(?:They|It)\b/.test(sentence)) return previous === undefined || isAboutItself(previous);
  return isAboutItself(sentence) || REFERS_TO_ITSELF.test(sentence);
}

/** The entry links what is cited, so numbers go, and short names too unless they are needed later. */
function withoutCitations(text: string): string {
  const flat = text.replaceAll("\n", " ");
  return flat
    .replace(ASIDE, (aside, name: string | undefined, at: number) =>
      name && !PLAIN_NAME.test(name) && flat.includes(name, at + aside.length) ? ` (“${name}”)` : "",
    )
    .replace(/ ([.,;)])/g, "$1");
}

/** "The 2017 Regulations" means nothing once the sentence that introduced them is left out. */
function withTitleRestored(summary: string, sentences: readonly string[]): string {
  return summary.replace(/\b(\d{4}) (Act|Regulations|Order|Rules)\b(?! \d)/, (shortName, year, kind) => {
    const ending = `${kind} ${year}`;
    if (summary.includes(ending)) return shortName;
    const introduction =
      sentences.find((sentence) => sentence.includes(ending) && sentence.includes(shortName)) ?? "";
    const named = enactmentsIn(introduction).filter(({ title }) => title.endsWith(ending));
    return named.length === 1 ? named[0].title : shortName;
  });
}

function shortened(text: string, longest: number = LONGEST): string {
  if (text.length > longest)
    return `${text.slice(0, text.lastIndexOf(" ", longest)).replace(/[,;:.—]$/, "")}…`;
  const ending = text.slice(-20);
  return text.slice(0, -20) + ending.replace(DANGLING, "…");
}
