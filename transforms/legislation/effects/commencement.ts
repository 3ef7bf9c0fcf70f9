/** Reads when an instrument comes into force from prose. What cannot be turned into a day is quoted, never guessed. */
import type { Stage } from "../../records/facts.ts";
import { compareText, tidy } from "../../text/text.ts";
import { addDays, addMonths, parseDate } from "../../values/dates.ts";
import { matchesOf } from "../matches.ts";
import { isAboutItself, THIS_INSTRUMENT, withoutAsides } from "./sentences.ts";

export interface Timing {
  title?: string;
  made?: string;
  laid?: string;
}

const ORDINALS: readonly string[] =
  "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth".split(
    " ",
  );
const CARDINALS: readonly string[] =
  "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
const COUNT = String.raw`(?:\d{1,3} ?(?:st|nd|rd|th)?|(?:(?:twenty|thirty)[- ])?(?:${[...ORDINALS, ...CARDINALS].join("|")})|thirtieth|thirty)`;
const DATE = String.raw`(?<day>${COUNT}) (?:day )?(?:of )?(?<month>[A-Z][a-z]{2,8}),? (?<year>\d{4})`;
const FROM_ITS_MAKING = `(?:(?:(?<count>${COUNT}) )?(?<unit>day|week|month)s? (?:after|following)(?: (?:the (?:day|date)|that)(?: on which| that)?)?|(?:day|date)(?: on which| that)?) (?:they|it|${THIS_INSTRUMENT}) (?:is|are|was|were) (?<event>made|laid)`;
const DAY = new RegExp(
  String.raw`(?<![^ ,])(?<=(?<!\b(?:beginning|ending|starting|commencing|made|laid|falling|held|signed|expiring|issued) )\b(?:on|until|is|be|appoints?|provides? that) (?:the )?(?:[A-Z][a-z]+day,? )?|^[ ,]*(?:the )?)(?:${DATE}|${FROM_ITS_MAKING})`,
  "g",
);

const VERB =
  /\b(?:shall (?:not )?|will |to )?comes? into (?:force|operation|effect)\b|\bbrings?\b(?=.*\binto (?:force|operation|effect))|\b(?:commences?|(?:is|are) (?:partially )?commenced)\b/;
const APPOINTS = /\b(?:appointed day|day appointed|appointed as the day|appoints?\b.{0,30} as the day)\b/;
const SUBORDINATE =
  /\b(?:(?:on|at) which|before|when|until|after|once|where|if|provides? that)\b[^,]*$|(?<!^\S+ \S+, )\b(?:which|that) $/i;
/** As in "did not come into force on the day on which the Act was passed" and "will no longer come into force". */
const DENIED =
  /\b(?:(?<!shall )not|no longer|never)(?: \w+){0,2} $|\b(?:would|(?:were|was) (?:\w+ )?to)(?: \w+){0,2} $/;
/** What an Act or an earlier instrument did, which a note recalls. */
const IN_THE_PAST = /\b(?:made provision|(?:were|was) (?:made|due|intended)|provided)\b[^;]*$/;
const OTHER_BUSINESS =
  /\b(?:(?:which|that) (?:did|do|does|w\w+) not come|ha(?:ve|s) effect|appl(?:y|ies)|extends?|ceases?|expires?|amends?|may be cited|(?:immediately )?before|which came)\b/;
const CONDITION =
  /\b(?:on (?:the (?:\S+ )?(?:same )?(?:day|date)|exit day|IP completion day|a day|such)|immediately (?:after|before)|at the (?:same time|end|expir\w+)|when|upon|forthwith|\S+ (?:days|weeks|months) (?:after|from))\b/;
const EITHER_OF_TWO_DAYS = /\b(?:(?:later|latest|earlier|earliest) of|if (?:later|earlier)|whichever)\b/;
const LONGEST_QUOTATION = 260;

export function isCommencementTitle(title: string): boolean {
  return /\([^()]*\b(?:Commencement|Appointed Days?)\b/.test(title);
}

/** The stages that these sentences give. In a commencement instrument they include the days that it appoints. */
export function stagesIn(sentences: readonly string[], timing: Timing): Stage[] {
  const commencesOthers = isCommencementTitle(timing.title ?? "");
  return sentences.flatMap((sentence) => {
    if (!VERB.test(sentence) && !APPOINTS.test(sentence)) return [];
    const isOwn = commencesOthers || isAboutItself(sentence);
    return isOwn && !/[”"] means\b/.test(sentence) ? stagesOfSentence(sentence, timing, commencesOthers) : [];
  });
}

/** Each day once and in order, and then each condition. */
export function inOrder(stages: readonly Stage[]): Stage[] {
  const distinct = new Map<string | undefined, Stage>();
  for (const stage of stages) {
    const key = stage.date ?? stage.condition;
    // Two parts on one day have no one name.
    distinct.set(key, distinct.has(key) ? { ...stage, provisions: undefined } : stage);
  }
  return [...distinct.values()]
    .map(({ provisions, ...when }) => (provisions ? { ...when, provisions } : when))
    .sort((a, b) => compareText(a.date ?? "later", b.date ?? "later"));
}

function stagesOfSentence(sentence: string, timing: Timing, commencesOthers: boolean): Stage[] {
  const limbs = sentence.split(/\n|(?<=;) (?!(?:and|or)\n)/);
  const stages: Stage[] = [];
  // After "come into force—", a limb may give a day with no verb of its own.
  let awaitsDays = false;
  for (const [place, limb] of limbs.entries()) {
    const frame = withoutAsides(limb);
    const verb = mainVerbIn(frame, commencesOthers);
    if (!verb && !awaitsDays) continue;
    const from = verb?.end ?? 0;
    const other = verb?.end === 0 ? -1 : frame.slice(from).search(OTHER_BUSINESS);
    const predicate = frame.slice(from, other < 0 ? undefined : from + other);
    if (EITHER_OF_TWO_DAYS.test(predicate)) {
      const rest = /[—–:-]$/.test(limb) ? limbs.slice(place + 1) : [];
      stages.push({ date: null, condition: quotation([limb.slice(from), ...rest].join(" ")) });
      if (rest.length > 0) break;
      continue;
    }
    const found = stagesOfLimb(
      predicate,
      limb.slice(from),
      timing,
      other < 0 || !/^(?:imm|bef)/.test(frame.slice(from + other)),
    );
    // In "Regulation 2 brings section 5 into force", the subject is not what comes into force.
    const namesPart = verb && found.length === 1 && !/^(?:bring|commence)/.test(frame.slice(verb.start));
    const provisions = namesPart ? partNamedIn(frame.slice(0, verb.start), limb) : undefined;
    stages.push(...found.map((stage) => ({ ...stage, provisions })));
    if (verb) awaitsDays ||= found.length === 0 || /\b(?:except|save|but)\b/.test(predicate);
  }
  return stages;
}

/** An appointed day may stand anywhere in its sentence, so that verb has no place. */
function mainVerbIn(frame: string, commencesOthers: boolean): { start: number; end: number } | undefined {
  const appoints = commencesOthers || /^\S+ \S+ appoints? /.test(frame) ? APPOINTS.exec(frame) : null;
  if (appoints && !SUBORDINATE.test(frame.slice(0, appoints.index).replace(/provides? that/, "")))
    return { start: 0, end: 0 };
  const verb = VERB.exec(frame);
  if (!verb || (!commencesOthers && /^(?:to|commence|is|are)/.test(verb[0]))) return undefined;
  const subject = frame.slice(0, verb.index).replace(/may be cited as .*\d{4}/, "");
  if (DENIED.test(subject) || (IN_THE_PAST.test(subject) && verb[0].startsWith("to"))) return undefined;
  if (!verb[0].startsWith("shall") && SUBORDINATE.test(subject)) return undefined;
  return { start: verb.index, end: verb.index + verb[0].length };
}

function stagesOfLimb(predicate: string, written: string, timing: Timing, isWhole: boolean): Stage[] {
  const days = matchesOf(DAY, predicate);
  const condition = CONDITION.exec(isWhole ? predicate : withoutAsides(written));
  // "On the same day" alone points back to a day that has been given, or to nothing that can be quoted.
  if (
    condition &&
    days.length === 0 &&
    /^on (?:the same|that) (?:day|date)\W*$/.test(predicate.slice(condition.index))
  )
    return [];
  // A date inside a condition is some other thing's.
  const isConditional = condition && !(days.length > 0 && days[0].index <= condition.index + 12);
  const dates = isConditional ? [] : days.map(({ groups = {} }) => dateOf(groups, timing));
  if (dates.length > 0 && !dates.includes(undefined)) return dates.map((date) => ({ date: date ?? null }));
  if (!condition || /\b(?:column|specified|table)\b/i.test(predicate.slice(condition.index))) return [];
  return [{ date: null, condition: quotation(written.slice(condition.index)) }];
}

function dateOf(parts: Record<string, string | undefined>, timing: Timing): string | undefined {
  const { day, month, year, count = "1", unit, event } = parts;
  if (day) return parseDate(`${numberOf(day)} ${month} ${year}`);
  const base = event === "made" ? timing.made : timing.laid;
  if (!base || !unit) return base;
  return unit === "month"
    ? addMonths(base, numberOf(count))
    : addDays(base, numberOf(count) * (unit === "week" ? 7 : 1));
}

function numberOf(written: string): number {
  if (/^\d/.test(written)) return Number.parseInt(written, 10);
  const wordValue = (word: string): number =>
    word.startsWith("thirti") || word === "thirty"
      ? 30
      : Math.max(ORDINALS.indexOf(word), CARDINALS.indexOf(word)) + 1;
  return written.split(/[- ]/).reduce((sum, word) => sum + wordValue(word), 0);
}

/** The subject of a limb, if it is a short list of provisions. */
function partNamedIn(subject: string, limb: string): string | undefined {
  const isList =
    /^(?:This \w+,? and )?(?:regulation|article|rule|part|schedule|paragraph|section)s? \d/i.test(subject);
  const named = quotation(limb.slice(0, subject.length).replace(/ \([a-z](?:[^()]|\([^()]*\))*\)/g, ""));
  return isList && named.length <= 80 && !/\bthat\b/.test(named) ? named : undefined;
}

function quotation(words: string): string {
  const whole = tidy(words.replace(/⟦[^⟧]*⟧/g, "")).replace(/[,;]? (?:and|or)$|[.,;:—–]$/, "");
  return whole.length <= LONGEST_QUOTATION
    ? whole
    : `${whole.slice(0, whole.lastIndexOf(" ", LONGEST_QUOTATION))}…`;
}
