/** The words in which cells, headings and sheets' names say that an instrument matters, or does not. */
import { nameKey } from "../text/text.ts";
import { parseYesNo } from "./cells.ts";

const FOR = "pos|positives?|significant|important|relevant|matters?|mattered|included?|keep";
const AGAINST =
  `(?:not|non|did not|didnt|does not|doesnt|false) (?:${FOR})|noise|insignificant|unimportant|irrelevant|` +
  "unlabell?ed|exclu(?:ded?|sions?)|reject(?:s|ed)?|drop(?:ped)?|discard(?:ed)?|ignored?|omit(?:ted)?|skip(?:ped)?";
const YES = new RegExp(`^(?:${FOR}|ja|oui|wahr|vrai)$`);
const NO = new RegExp(`^(?:${AGAINST}|neg|negatives?|nein|nee|non|falsch|faux)$`);
const HAS_FOR = new RegExp(`\\b(?:${FOR})\\b`);
const HAS_AGAINST = new RegExp(`\\b(?:${AGAINST})\\b`);
const OPENS_AGAINST = new RegExp(`^(?:probably |prob |likely )?(?:${AGAINST})(?: \\S+){0,3}$`);
const IS_AGAINST = new RegExp(`^(?:${AGAINST}|remove|delete)$`);
/** As in "No (technical)", but not "No. 2" or "No comment". */
const ANSWER_WITH_REASON = /^(yes|no) ?[-–—,;:(]/i;
const FAINT_PRAISE = /^(?:(?:very )?low|minor|routine|trivial|nope|maybe|unsure|not really|not at all)$/;

const LABEL = new RegExp(`^(?:${FOR}|significance|importance|relevance|label|verdict|grade|rating)$`);
const FILLERS = /\b(?:is|was|does|did|this|it|si|instrument|y n|yes no|true false|[01] [01]|flag)\b/g;
const MAY_HEAD_LABEL =
  /\b(?:significance|importance|relevance|verdict|label|rating|judge?ment$|score$)|^(?:decision|class|flag|y|target|outcome|priority|assessment|answer|vote|sig)$/;
const DOUBTFUL_SHEET =
  /^all\b|\b(?:candidates?|population|long ?list|maybe|unsure|borderline|pending|to (?:check|review|do)|old|backup|superseded|removed|deleted|controls?)\b/;

/** Undefined for a cell that says neither yes nor no. */
export function parseVerdict(cell: string): boolean | undefined {
  const answer = parseYesNo(ANSWER_WITH_REASON.exec(cell)?.[1] ?? cell);
  if (answer !== undefined) return answer;
  const words = nameKey(cell);
  return NO.test(words) ? false : YES.test(words) || undefined;
}

/** Whether a cell, though no plain answer, casts doubt on its row. */
export function isDoubtful(cell: string): boolean {
  const words = nameKey(cell);
  return FAINT_PRAISE.test(words) || OPENS_AGAINST.test(words);
}

/** What a yes under this heading says of its row: "for" under "Significant?", "against" under "Exclude". */
export function senseOfHeading(heading: string): "for" | "against" | "unclear" | undefined {
  const words = nameKey(heading.replace(/(?<=[a-z])(?=[A-Z])/g, " "));
  const bare = words.replace(FILLERS, "").replace(/ +/g, " ").trim();
  if (LABEL.test(bare)) return "for";
  if (IS_AGAINST.test(bare)) return "against";
  return MAY_HEAD_LABEL.test(words) ? "unclear" : undefined;
}

/** What the name of a sheet, or the heading of a list, says of the instruments in it. */
export function senseOfList(name: string): "for" | "against" | "unclear" | undefined {
  const words = nameKey(name);
  const verdict = /\d/.test(words) || words.length < 2 ? undefined : parseVerdict(name);
  if (verdict === false || HAS_AGAINST.test(words)) return "against";
  if (verdict || HAS_FOR.test(words)) return "for";
  return DOUBTFUL_SHEET.test(words) ? "unclear" : undefined;
}

/** Whether a yes or no under this heading is a fact about an instrument, and no judgement of it. */
export function headsFact(heading: string): boolean {
  return /^(?:is |still )?(?:revoked|repealed|in force|amend(?:s|ed|ing|ment)|laid|has (?:xml|clml|pdf))$/.test(
    nameKey(heading),
  );
}

/** An instrument is laid under the affirmative or the negative procedure, which is no verdict on it. */
export function areProcedures(names: Iterable<string>): boolean {
  return [...names].some((name) => /affirmative|(?:made|draft|proposed) negative/i.test(name));
}
