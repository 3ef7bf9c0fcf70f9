import { compareText, counted } from "../text/text.ts";
import { dayInUk } from "../values/dates.ts";

export interface DigestEntry {
  id: string;
  title: string | null;
  link: string;
  /** `update`: told before as provisional, and its text has now lifted it over the cut-off. */
  kind: "new" | "update" | "withdrawn";
  draft: boolean;
  /** Scored without its text, so the score only orders it and it is never significant. */
  provisional: boolean;
  score: number;
  significant: boolean;
  reasons: string[];
  made: string | null;
  inForce: string | null;
  /** Under a profile: the filters that could not be applied, because the facts are not known. */
  unchecked?: string[];
}

export interface Digest {
  /** Counts up from 1. Null for an empty digest or one worked out for a period. */
  number: number | null;
  /** The period that it covers, as UTC instants or dates. */
  since: string;
  until: string;
  profile: string | null;
  model: { name: string; cutoff: number; about: string };
  /** Highest score first. */
  entries: DigestEntry[];
}

export interface Section {
  heading: string;
  entries: DigestEntry[];
}

const HEADINGS = {
  significant: "Worth reading",
  update: "Updates: their text has arrived, and they are worth reading",
  draft: "Drafts",
  other: "Also new",
  provisional: "Provisional: no text yet, so ranked by title",
  withdrawn: "Withdrawn",
} as const;

export function byScore(a: Pick<DigestEntry, "id" | "score">, b: Pick<DigestEntry, "id" | "score">): number {
  return b.score - a.score || compareText(a.id, b.id);
}

export function sectionsOf({ entries }: Digest): Section[] {
  return Object.entries(HEADINGS)
    .map(([section, heading]) => ({
      heading,
      entries: entries.filter((entry) => sectionOf(entry) === section),
    }))
    .filter((section) => section.entries.length > 0);
}

export function titleOf({ since, until, profile }: Digest): string {
  const [from, to] = [since, until].map(dayInUk);
  return `New statutory instruments${profile ? ` for ${profile}` : ""}, ${from === to ? to : `${from} to ${to}`}`;
}

export function headlineOf({ entries }: Digest): string {
  if (entries.length === 0) return "Nothing new.";
  return `${counted(entries.length, "item")}, ${entries.filter(({ significant }) => significant).length} worth reading.`;
}

/** The lines that stand under an entry's title, in every format. */
export function detailsOf(entry: DigestEntry): string[] {
  const { id, kind, draft, provisional, score, significant, reasons, made, inForce, unchecked = [] } = entry;
  if (kind === "withdrawn") return [`${id} · withdrawn by the publisher`];
  const facts = [
    id,
    `score ${score.toFixed(2)}${provisional ? " (provisional)" : ""}`,
    draft &&
      significant &&
      (kind === "update" ? "update: its text has arrived, and it is worth reading" : "worth reading"),
    !draft && (made ? `made ${made}` : "date of making not known"),
    inForce ? `in force ${inForce}` : !provisional && "date in force not known",
  ];
  return [
    facts.filter(Boolean).join(" · "),
    ...(reasons.length > 0 ? [`${significant ? "Why" : "In its favour"}: ${reasons.join(", ")}`] : []),
    ...(unchecked.length > 0 ? [`Kept although its ${unchecked.join(" and ")} could not be checked.`] : []),
  ];
}

function sectionOf({ kind, draft, provisional, significant }: DigestEntry): keyof typeof HEADINGS {
  if (kind === "withdrawn") return kind;
  if (draft) return "draft";
  if (kind === "update") return kind;
  if (provisional) return "provisional";
  return significant ? "significant" : "other";
}
