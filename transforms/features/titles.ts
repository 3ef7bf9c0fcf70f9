/** What an instrument's title and headings say of its kind, place and subject. */
import type { KnownFacts } from "../records/facts.ts";
import type { Document } from "../records/records.ts";
import { nameKey } from "../text/text.ts";
import { distinct } from "../values/collections.ts";

export type TitleFlag = "amendment" | "commencement" | "revocation" | "transitional" | "transitory";
export type Kind = Record<"type", string> & Record<TitleFlag, boolean>;

const NATION = "(?:England|Wales|Scotland|Northern Ireland|Great Britain)";
const NATIONS = `${NATION}(?:(?:,|,? and| &) ${NATION})*`;
const NATIONS_IN_TITLE = new RegExp(`\\((${NATIONS})\\)`, "i");
const NATIONS_IN_HEADING = new RegExp(`, ?(${NATIONS})\\b`, "i");
const NATION_OF_TYPE: Readonly<Record<string, string>> = {
  ssi: "scotland",
  sdsi: "scotland",
  wsi: "wales",
  wdsi: "wales",
  nisr: "northern ireland",
  nidsr: "northern ireland",
};
const KIND = /\b(regulation|order|rule|scheme|byelaw|direction|instrument|resolution|measure|code)s?\b/gi;
const KINDS_KEPT: Readonly<Record<string, string>> = {
  regulation: "regulations",
  order: "order",
  rule: "rules",
};
/** "(Amendment)" within the name of an Act says nothing of the instrument. */
const PART_OF_AN_ACT_NAME = /\([^()]*\) Act\b/g;

/** Headings without the nations that they end in, which `location` carries. */
export function subjectsOf({ subjects = [] }: KnownFacts): string[] {
  return distinct(
    subjects.map((heading) => nameKey(heading.replace(NATIONS_IN_HEADING, " "))).filter(Boolean),
  ).sort();
}

export function kindOf(fullTitle: string): Kind {
  const title = ownWords(fullTitle);
  const kind = title.match(KIND)?.at(-1)?.replace(/s$/, "") ?? "";
  return {
    type: KINDS_KEPT[kind] ?? "other",
    amendment: /\bamend(?:ments?|ing)\b/.test(title),
    commencement: /\bcommencement\b|\bappointed days?\b/.test(title),
    revocation: /\brevocations?\b/.test(title),
    transitional: /\btransitional\b/.test(title),
    transitory: /\btransitory\b/.test(title),
  };
}

/**
 * The nations that it applies to; none where it applies across the UK.
 * The recorded extent is no guide: editors add it later, and it is often wider than the application.
 */
export function nationsOf({ type, facts: { title = "", subjects = [] } }: Document): string[] {
  const inHeadings = subjects.flatMap((heading) => NATIONS_IN_HEADING.exec(heading)?.[1] ?? []);
  const named =
    NATION_OF_TYPE[type ?? ""] ?? NATIONS_IN_TITLE.exec(ownWords(title))?.[1] ?? inHeadings.join(" ");
  const nations = distinct(
    named
      .toLowerCase()
      .replace("great britain", "england wales scotland")
      .match(/england|wales|scotland|northern ireland/g) ?? [],
  );
  return nations.length === 4 ? [] : nations;
}

function ownWords(title: string): string {
  return title.replace(PART_OF_AN_ACT_NAME, "Act").toLowerCase();
}
