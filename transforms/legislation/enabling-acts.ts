/**
 * CLML has no field for the Acts that an instrument is made under. They are named in the prose of its
 * preamble, among other Acts, and their chapter numbers stand in footnotes or commentaries.
 */

import type { Act } from "../records/facts.ts";
import { nameKey } from "../text/text.ts";
import { clmlParagraphs } from "./clml-prose.ts";
import { chapterIn } from "./effects/chapters.ts";
import { matchesOf } from "./matches.ts";

/** The text of a footnote or commentary, by its id. */
export type NoteLookup = (id: string) => string | undefined;

const NAME_WORD = String.raw`(?:[A-Z][\w’'-]*|\([A-Z][^()]{0,80}\)|\(?(?:etc|&c)\.?\)?|and|other|(?:of|for|in|on|at|to|from|against|with)(?: the)?),? `;
const ACT_TITLE = String.raw`(?=[A-Z])(?<=\b(?:[Tt]he|said|of|to),? )(?<name>(?:${NAME_WORD}){1,20}?)Act(?<place> \([A-Z][a-z]+(?: Ireland)?\))?,? (?<year>\d{4})`;
const TOKEN = new RegExp(
  [
    String.raw`(?<opens>\b[Ii]n (?:the )?exercise of|\bpowers? (?:conferred|vested|given|contained|under|in)\b|\b[Ii]n pursuance of|\bby virtue of|\bmakes? [^.;]{0,40}? under\b)`,
    String.raw`(?<closes>\b(?:after|following|having) (?:\w+ ){0,3}?(?:consult|regard)|\b[Ii]n accordance with|\bas required by|\bgiving effect\b|[.:](?:⟦[^⟧]*⟧)?\n(?=[A-Z]))`,
    String.raw`(?<aside>\b(?:amended|inserted|substituted|modified) by\b)`,
    String.raw`(?<back>\b(?:that|the said|the same|the) (?:(?<backYear>\d{4}) )?Act\b(?: of (?<ofYear>\d{4}))?)`,
    ACT_TITLE,
  ].join("|"),
  "g",
);
/** "Schedule to the Fisheries " is the Fisheries Act. */
const LEADING_PROVISION =
  /^.*\b(?:Schedules?|Part|Chapter|Secretary of State|Treasury|Majesty)\b.*? the (?=[A-Z])/;
const MARK = /⟦([^⟧]*)⟧/g;

const markedParagraphs = clmlParagraphs({
  marks: { FootnoteRef: "Ref", CommentaryRef: "Ref", Citation: "URI" },
});

export function enablingActsIn(preamble: Buffer, noteOf: NoteLookup): Act[] {
  const prose = markedParagraphs(preamble).join("\n");
  const mentioned = new Map<string, Act>();
  const firstOfYear = new Map<string, Act>();
  const enabling = new Set<Act>();
  let latest: Act | undefined;
  let inPowers = false;
  let inAside = false;
  for (const match of matchesOf(TOKEN, prose)) {
    const { opens, closes, aside, back, backYear, ofYear, name, place = "", year } = match.groups ?? {};
    if (opens || closes) inPowers = Boolean(opens);
    if (back) {
      const yearNamed = backYear ?? ofYear;
      latest = yearNamed ? firstOfYear.get(yearNamed) : latest;
    } else if (name) {
      const title = `${name.replace(LEADING_PROVISION, "")}Act${place} ${year}`;
      const key = nameKey(title);
      latest = mentioned.get(key) ?? { id: null, title };
      latest.id ??= chapterAfter(prose.slice(match.index + match[0].length), year, noteOf);
      // The Assembly numbers its Acts in chapters too.
      if (place.includes("Ireland"))
        latest.id &&= latest.id.replace("ukpga", Number(year) < 1973 ? "apni" : "nia");
      mentioned.set(key, latest);
      if (!firstOfYear.has(year)) firstOfYear.set(year, latest);
    }
    if ((back || name) && latest && inPowers && !inAside) enabling.add(latest);
    inAside = Boolean(aside);
  }
  // A preamble in unfamiliar words that names a single Act can only be made under that one.
  return enabling.size === 0 && mentioned.size === 1 ? [...mentioned.values()] : [...enabling];
}

/** The Act's id, from the first reference after its title that cites an Act of its year. */
function chapterAfter(rest: string, year: string, noteOf: NoteLookup): string | null {
  const untilNextAct = rest.split(/ Act,? \d{4}/, 1)[0];
  const inline = chapterIn(year + untilNextAct, year);
  if (inline) return inline;
  for (const [, reference] of matchesOf(MARK, untilNextAct)) {
    const linked = /\/id\/(\w+\/(\d{4})\/\d+)/.exec(reference);
    const id = linked?.[2] === year ? linked[1] : chapterIn(noteOf(reference) ?? "", year);
    if (id) return id;
  }
  return null;
}
