/** A digest as a reader sees it, before any format: its sections in order, and the lines of each entry. */
import { areaHeading } from "../grades/areas.ts";
import { isOnlyANumber } from "../legislation/effects/enactments.ts";
import type { Affected } from "../records/facts.ts";
import { idInAddress } from "../records/identity.ts";
import { counted, grouped, tidy } from "../text/text.ts";
import { dayInUk } from "../values/dates.ts";
import { type DiaryEntry, type Digest, type DigestEntry, isHighlighted } from "./digest.ts";
import {
  affectsByRelation,
  citationOf,
  inForceText,
  linkToEnactment,
  longDate,
  temporaryOrdersText,
} from "./wording.ts";

export interface Layout {
  /** As in "New statutory instruments for tax". */
  name: string;
  period: string;
  headline: string;
  /** What is watched or worth reading. The diary comes after these, and before the rest. */
  leading: Section[];
  diary: DiaryDay[];
  rest: Section[];
  /** The one line for all temporary orders. */
  folded: string | null;
  about: string;
}

export interface Section {
  heading: string;
  items: Item[];
}

/** Every text here is tidied onto one line, and none is escaped. */
export interface Item {
  title: string;
  link: string;
  /** Its citation, date, area and department. */
  byline: string;
  summary: string | null;
  lines: Line[];
}

export interface Line {
  label: string;
  spans: Span[];
}

export interface Span {
  text: string;
  link?: string;
}

export interface DiaryDay {
  day: string;
  items: Pick<Item, "title" | "link" | "byline">[];
}

type Unscored = Omit<DigestEntry, "score" | "significant" | "provisional">;

export const DIARY_HEADING = "Coming into force in the next two weeks";
export const CREDIT =
  "Contains public sector information from legislation.gov.uk: Crown copyright and database right, Open Government Licence v3.0.";
export const LICENCE = "https://www.nationalarchives.gov.uk/doc/open-government-licence/version/3/";

const LEADING = {
  watched: "On your watch list",
  significant: "Worth reading",
  significantDraft: "Drafts worth reading: not yet law",
  update: "Updates: the text has arrived",
  likely: "Likely to matter: no text yet",
} as const;
const REST = {
  draft: "Drafts",
  other: "Also new",
  provisional: "Provisional: no text yet, so ranked by title",
  unchecked: "Could not be checked against your profile",
  withdrawn: "Withdrawn",
} as const;
const ENACTMENTS_NAMED = 4;

export function layoutOf(digest: Digest): Layout {
  const shown = digest.entries.filter((entry) => !isFolded(entry));
  const sections = (headings: Readonly<Record<string, string>>): Section[] =>
    Object.entries(headings)
      .map(([section, heading]) => ({
        heading,
        items: shown.filter((entry) => sectionOf(entry, digest.model.cutoff) === section).map(listedItemOf),
      }))
      .filter(({ items }) => items.length > 0);
  return {
    name: nameOf(digest.profile),
    period: periodOf(digest),
    headline: headlineOf(digest.entries),
    leading: sections(LEADING),
    diary: diaryOf(digest.comingIntoForce),
    rest: sections(REST),
    folded: foldedLine(digest.entries),
    about: [...(digest.warnings ?? []), digest.model.about].join(" "),
  };
}

export function nameOf(profile: string | null): string {
  return `New statutory instruments${profile ? ` for ${profile}` : ""}`;
}

export function isFolded(entry: DigestEntry): boolean {
  return entry.temporary !== null && entry.kind !== "withdrawn" && !isHighlighted(entry);
}

export function foldedLine(entries: readonly DigestEntry[]): string | null {
  const kinds = entries.filter(isFolded).flatMap(({ temporary }) => temporary ?? []);
  return kinds.length > 0 ? `Not listed: ${temporaryOrdersText(kinds)}.` : null;
}

export function itemOf(entry: Unscored): Item {
  const { id, title, link, kind, draft, citation, made, areas, departments, summary } = entry;
  const byline = [
    citation,
    kind === "update" && entry.watched && "update",
    made !== null && !draft && `made ${longDate(made)}`,
    areas.length > 0 && areaHeading(areas[0]),
    departments.join(", "),
  ];
  const heading = { title: tidy(title ?? id), link, byline: tidy(byline.filter(Boolean).join(" · ")) };
  return kind === "withdrawn"
    ? { ...heading, summary: "Withdrawn by the publisher.", lines: [] }
    : { ...heading, summary: summary && tidy(summary), lines: linesOf(entry) };
}

export function plainLine({ label, spans }: Line): string {
  return `${label}: ${spans.map(({ text }) => text).join("; ")}`;
}

/** Among those worth reading, an entry with no text says so, as its section's heading does not. */
function listedItemOf(entry: DigestEntry): Item {
  const item = itemOf(entry);
  return entry.provisional && isHighlighted(entry)
    ? { ...item, byline: `${item.byline} · no text yet` }
    : item;
}

function linesOf(entry: Unscored): Line[] {
  const { draft, commencement, affects, reasons, memorandum, unchecked = [] } = entry;
  const line = (label: string, text: string | null | false, link?: string): Line[] =>
    text ? [{ label, spans: [{ text: tidy(text), link }] }] : [];
  return [
    ...line(draft ? "If made, in force" : "In force", inForceText(commencement)),
    ...affectsByRelation(affects).map(({ label, affected }) => ({ label, spans: enactmentSpans(affected) })),
    // Digests saved by release 0.1 give words where later ones give sentences.
    ...line("Why", reasons.join(reasons[0]?.endsWith(".") ? " " : ", ")),
    ...line("See also", memorandum && "Explanatory memorandum", memorandum ?? undefined),
    ...line(
      "Note",
      unchecked.length > 0 && `Kept although its ${unchecked.join(" and ")} could not be checked.`,
    ),
  ];
}

function enactmentSpans(affected: readonly Affected[]): Span[] {
  const named = affected.length > ENACTMENTS_NAMED + 1 ? affected.slice(0, ENACTMENTS_NAMED) : affected;
  const spans = named.map(({ id, title }): Span => {
    const isCitedByTitle = id !== null && idInAddress(id) !== undefined && !isOnlyANumber(title);
    return {
      text: tidy(isCitedByTitle ? `${title} (${citationOf(id)})` : title),
      link: linkToEnactment({ id, title }),
    };
  });
  return named === affected ? spans : [...spans, { text: `and ${affected.length - named.length} more` }];
}

function sectionOf(entry: DigestEntry, cutoff: number): keyof typeof LEADING | keyof typeof REST {
  if (entry.kind === "withdrawn") return "withdrawn";
  if (entry.watched) return "watched";
  if (entry.kind === "update") return "update";
  if (entry.unchecked?.length) return "unchecked";
  if (entry.significant) return entry.draft ? "significantDraft" : "significant";
  if (entry.provisional && entry.score >= cutoff) return "likely";
  if (entry.draft) return "draft";
  return entry.provisional ? "provisional" : "other";
}

function periodOf({ since, until }: Digest): string {
  const [from, to] = [since, until].map(dayInUk);
  if (from >= to) return longDate(to);
  const wordsKept = from.slice(0, 7) === to.slice(0, 7) ? 1 : from.slice(0, 4) === to.slice(0, 4) ? 2 : 3;
  return `${longDate(from).split(" ", wordsKept).join(" ")} to ${longDate(to)}`;
}

function headlineOf(entries: readonly DigestEntry[]): string {
  if (entries.length === 0) return "Nothing new.";
  const watched = entries.filter((entry) => entry.watched).length;
  const significant = entries.filter(
    (entry) => entry.significant && !entry.watched && !entry.unchecked?.length,
  ).length;
  const counts = [
    counted(entries.length, "item"),
    watched > 0 && `${grouped(watched)} on your watch list`,
    (watched === 0 || significant > 0) &&
      `${grouped(significant)} ${watched > 0 ? "more " : ""}worth reading`,
  ];
  return `${counts.filter(Boolean).join(", ")}.`;
}

function diaryOf(entries: readonly DiaryEntry[]): DiaryDay[] {
  return [...new Set(entries.map(({ date }) => date))].map((day) => ({
    day: longDate(day),
    items: entries
      .filter(({ date }) => date === day)
      .map(({ id, title, link, citation, staged }) => ({
        title: tidy(title ?? id),
        link,
        byline: staged ? `${citation}, in part` : citation,
      })),
  }));
}
