/** Reads what an instrument amends, revokes or commences, and is made under, from its own words or its note's. */
import type { Affected } from "../../records/facts.ts";
import { nameKey } from "../../text/text.ts";
import type { NoteLookup } from "../enabling-acts.ts";
import { matchesOf } from "../matches.ts";
import { isCommencementTitle } from "./commencement.ts";
import { type Enactment, enactmentsIn, isAct, type NamedEnactment, shortNameOf } from "./enactments.ts";
import { isAboutItself, withoutAsides } from "./sentences.ts";

export interface Related extends Enactment {
  relation: Affected["relation"] | "made under";
}

type Relation = Related["relation"];

const VERBS: Readonly<Record<string, Relation>> = {
  amends: "amends",
  revokes: "revokes",
  commences: "commences",
  under: "made under",
};
const ACTIVE_VERBS: readonly string[] = [
  `(?<revokes>(?:by revoking|revokes?|repeals?)(?:,? (?:and )?(?:replace|re-?enact|re-?make|consolidate|restate)s?)*|^Revocation of)`,
  String.raw`(?<amends>by (?:amend|insert|substitut)ing|amends?|modif(?:y|ies)|var(?:y|ies)|(?:insert|substitute|omit|update|correct)s?|(?:makes?|by making) (?:[\w-]+,? ){0,4}?(?:amendments?|changes?|modifications?)(?: to)?|^(?:\w+ )?(?:[Aa]mendment|[Mm]odification)s? (?:of|to))`,
  `(?<commences>brings?(?: into (?:force|operation|effect))?|commences?)`,
  String.raw`(?<under>made(?: by [\w ]{1,40}?)? (?:under|in exercise of(?: the)? powers?(?: conferred(?: on \w+)? by)?))`,
];
const ACTIVE = new RegExp(String.raw`\b(?:${ACTIVE_VERBS.join("|")})\b`, "g");
const PASSIVE =
  /\b(?:is|are|shall be) (?:hereby |further |each )?(?:(?<amends>amended|modified|varied)|revoked|repealed)\b(?! by (?!th(?:is|ese) |(?:regulation|article|rule)s? \d+ (?!of)|\w+ing\b))/;
/** As in "In regulation 4 of the X Regulations 2002, for … substitute". */
const TEXTUAL_AMENDMENT =
  /^(?:In|After|For|Omit)\b[\s\S]*\b(?:substitute|insert|omit)|^(?:In\b[^\n]*—$|Omit )/m;
/** A quick test for a verb or a definition, which spares most sentences the search for titles. */
const MAY_MATTER =
  /mend|evo[kc]|epeal|odif|var[yi]|insert|substitut|mit|update|correct|change|bring|commenc|made|^In |[“"]/;
/** Past one of these, an enactment is no longer the object of the verb. */
const END_OF_OBJECT =
  /\b(?:which|who|that|under|by|so as|so far|because|following|where|made|established|references?|(?:in|as a) (?:consequence|result|connection|relation|respect|order|line|accordance)|consequential (?:on|upon)|for (?:the )?purposes?|relating|to (?!the |and\b|[A-Z\d(]| )\w+)\b/;
/** What stands before a verb that is not something that the instrument itself does. */
const ONLY_POSSIBLE = /\b(?:not|may)(?: \w+,?)? $|\b(?:power|enabl|allow|permit|requir)[^X]* to $/;
const OTHER_SUBJECT = /(?<!^\S+ \S+, )\b(?:which|that|who)\b(?!.*(?:;|, and) (?:also |they |it )?$)[^\n]*$/;
const CLAUSE_LENGTH = 300;
const NAMES_A_PART =
  /\b(?:regulations?|articles?|rules?|sections?|paragraphs?|Parts?|Schedules?) \d|\b(?:provisions?|parts?|Schedule to)\b/i;

/** Give headings as sentences of their own. A short name counts once a sentence has defined it. */
export function relationsIn(sentences: readonly string[], noteOf?: NoteLookup): Related[] {
  const shortNames = new Map<string, Enactment>();
  return sentences.flatMap((sentence) => {
    if (!MAY_MATTER.test(sentence) || sentence.includes("may be cited as")) return [];
    const named = enactmentsIn(sentence, noteOf);
    if (named.length === 0 && shortNames.size === 0) return [];
    const all = [...named, ...shortNamesIn(sentence, shortNames)].sort((a, b) => a.start - b.start);
    for (const enactment of named) {
      const shortName = shortNameOf(sentence, enactment);
      if (shortName) shortNames.set(shortName, enactment);
    }
    if (all.length === 0) return [];
    const frame = frameOf(sentence, all);
    const isOwn =
      isAboutItself(sentence) || /^(?:\w+ )?(?:amendment|modification|revocation)s? (?:of|to)\b/i.test(frame);
    return [...(isOwn ? objectsIn(frame, all) : []), ...subjectsIn(frame, all)];
  });
}

/**
 * What the title gives away. A commencement instrument's names its Acts. An amending one's repeats the title of
 * what it amends, whose year is then taken from the note.
 */
export function relationsInTitle(title: string, opening = ""): Related[] {
  if (!isCommencementTitle(title)) {
    const relation = relationInTitle(title);
    const target = relation && enactmentsIn(opening).find((named) => isNamedAfter(title, named.title));
    return target ? [{ relation, title: target.title, id: target.id }] : [];
  }
  return title
    .split(/(?<=\)) and (?:the )?/)
    .flatMap(
      (part) =>
        /^(?:The )?(.*? (?:Act|Measure) \d{4})\b.*\((?:Commencement|Appointed Day)/.exec(part)?.[1] ?? [],
    )
    .map((act) => ({ relation: "commences", title: act, id: null }));
}

export function relationInTitle(title: string): "amends" | "revokes" | undefined {
  if (/\bAmendments?\b/.test(title)) return "amends";
  return /\(Revocation\)/.test(title) ? "revokes" : undefined;
}

/** True of "The Kites (Amendment) (No. 2) Regulations 2031" and "Kites Regulations 1999". */
export function isNamedAfter(title: string, principal: string): boolean {
  if (isAct(principal)) return /^ \((?:Amendment|Modification)s?\b/.test(title.split(principal)[1] ?? "");
  const stem = (whole: string): string =>
    nameKey(
      whole.replace(/^The |\([^()]*(?:Amendment|Revocation|No\. ?\d)[^()]*\)|\bAmendment\b|\d{4}$/g, ""),
    );
  return !/\bAmendment\b/.test(principal) && stem(title) === stem(principal);
}

/** Each enactment once for each relation, with its id if any mention gives one. What is revoked is not also amended. */
export function distinctRelations<T extends Related>(related: readonly T[]): T[] {
  if (related.length < 2) return [...related];
  const names = related.map(({ title }) => nameKey(title));
  const ids = new Map<string, string>();
  for (const [place, { id }] of related.entries()) if (id) ids.set(names[place], id);
  const kept = new Map<string, T>();
  for (const [place, one] of related.entries()) {
    const id = one.id ?? ids.get(names[place]) ?? null;
    const key = `${one.relation === "revokes" ? "amends" : one.relation} ${id ?? names[place]}`;
    const earlier = kept.get(key);
    if (!earlier) kept.set(key, { ...one, id });
    else if (one.relation === "revokes") earlier.relation = "revokes";
  }
  return [...kept.values()];
}

/** Revoking a part of an enactment amends it. */
export function revocationOf(extent: string): Affected["relation"] {
  return NAMES_A_PART.test(extent) ? "amends" : "revokes";
}

function shortNamesIn(sentence: string, shortNames: ReadonlyMap<string, Enactment>): NamedEnactment[] {
  const named: NamedEnactment[] = [];
  for (const [name, { title, id }] of shortNames) {
    const before = sentence.indexOf(`he ${name}`);
    if (before >= 0) named.push({ title, id, start: before + 3, end: before + 3 + name.length });
  }
  return named;
}

/** The sentence without its asides and with each title masked, so that their words are not taken for its own. */
function frameOf(sentence: string, named: readonly NamedEnactment[]): string {
  return named.reduce(
    (frame, { start, end }) =>
      frame[start] === " " ? frame : frame.slice(0, start) + "X".repeat(end - start) + frame.slice(end),
    withoutAsides(sentence),
  );
}

/** The enactments that follow a verb such as "amend". */
function objectsIn(frame: string, named: readonly NamedEnactment[]): Related[] {
  const verbs = matchesOf(ACTIVE, frame).filter(({ index, groups }) => {
    if (groups?.under) return frame.lastIndexOf("XXX", index) < 0;
    const before = frame.slice(Math.max(0, index - CLAUSE_LENGTH), index);
    return !ONLY_POSSIBLE.test(before) && !OTHER_SUBJECT.test(before);
  });
  return named.flatMap(({ title, id, start }) => {
    const verb = verbs.findLast(({ index }) => index < start);
    if (!verb || frame[start] === " ") return [];
    const [kind] = Object.entries(verb.groups ?? {}).find(([, words]) => words) ?? [""];
    const between = frame.slice(verb.index + verb[0].length, start);
    // Each item of a list follows straight on from the words that lead into it.
    const lines = between.split(/\n|;/);
    const path = lines.length > 1 ? `${lines[0].split("XXX")[0]} ${lines.at(-1)}` : between;
    if (END_OF_OBJECT.test(path)) return [];
    if (kind === "commences" && !(isAct(title) && /commence|into (?:force|operation|effect)/.test(frame)))
      return [];
    const relation = kind === "revokes" ? revocationOf(path.slice(path.lastIndexOf("XXX") + 1)) : VERBS[kind];
    return { relation, title, id };
  });
}

/** The enactments of "X is amended as follows", "the following are revoked— X" and "In X, omit". */
function subjectsIn(frame: string, named: readonly NamedEnactment[]): Related[] {
  const verb = PASSIVE.exec(frame);
  const visible = named.filter(({ start }) => frame[start] !== " ");
  if (!verb) {
    const [first] = visible;
    const isAmended =
      first &&
      TEXTUAL_AMENDMENT.test(frame) &&
      !/[“"\n]|\b(?:means|this|these)\b/.test(frame.slice(0, first.start));
    return isAmended ? [{ relation: "amends", title: first.title, id: first.id }] : [];
  }
  const subject = frame.slice(0, verb.index);
  if (/\b(?:which|that|where|when|if)\b/i.test(subject)) return [];
  return visible.flatMap(({ title, id, start }) => {
    const line = frame.lastIndexOf("\n", start) + 1;
    const lead = frame.slice(line, start);
    const isListed = line > verb.index && /\bfollowing\b/.test(subject);
    if ((start > verb.index && !isListed) || END_OF_OBJECT.test(lead.replace(/^.*, /, ""))) return [];
    const extent = `${isListed ? subject : ""} ${lead.slice(lead.lastIndexOf("XXX") + 1).replace(/^Subject to.*?, /, "")}`;
    return { relation: verb.groups?.amends ? "amends" : revocationOf(extent), title, id };
  });
}
