/** What the form of an instrument's title says, whatever its subject: what it does, and how new its Act is. */
import type { Document } from "../records/records.ts";

/** What an instrument does. A `principal` one does none of the others, so it makes new law. */
export const ROLES = ["principal", "amendment", "consequential", "revocation", "commencement"] as const;
const KINDS = ["other", "regulations", "order", "rules", "scheme"] as const;

export interface TitleForm {
  role: (typeof ROLES)[number];
  kind: (typeof KINDS)[number];
  /** How many phrases in brackets narrow it. */
  brackets: number;
  words: number;
  /** As in "(Commencement No. 3)". */
  number?: number;
  /** In years, of the newest Act that it names. */
  actAge?: number;
}

/** One aspect of the form. */
export interface Trait {
  name: string;
  /** Whether it can count differently in each role. */
  byRole: boolean;
  /** The levels that the form has reached, numbered from 0. Each level is a column. */
  levels(form: TitleForm): number[];
  value(form: TitleForm): string;
  /** How a reason puts it. Without this it is no reason. */
  plainName?(form: TitleForm): string | undefined;
}

/** "(Amendment)" within the name of an Act says nothing of the instrument. */
const PART_OF_AN_ACT_NAME = /\([^()]*\) act\b/g;
const KIND = /\b(?:regulations|order|rules|scheme)\b/g;
const ACT_YEAR = /\bact \d{4}/g;
const NUMBER = /\bno\.? ?(\d+)/;
const MOST_BRACKETS = 4;
const RECENT_ACT_YEARS = 2;

const kind: Omit<Trait, "byRole"> = {
  name: "kind",
  levels: (form) => [KINDS.indexOf(form.kind)],
  value: (form) => form.kind,
};
const brackets: Omit<Trait, "byRole"> = {
  name: "brackets in the title",
  levels: (form) => [Math.min(form.brackets, MOST_BRACKETS)],
  value: (form) => String(form.brackets),
};

export const TRAITS: readonly Trait[] = [
  {
    name: "role",
    byRole: true,
    levels: () => [0],
    value: ({ role }) => role,
    plainName: ({ role }) => (role === "principal" ? "new law, not an amendment" : undefined),
  },
  { ...kind, byRole: false },
  { ...kind, byRole: true },
  { ...brackets, byRole: false },
  { ...brackets, byRole: true },
  {
    name: "words in the title",
    byRole: false,
    levels: ({ words }) => passed(words, [4, 5, 6, 8, 10, 13, 16]),
    value: ({ words }) => String(words),
  },
  {
    name: "number in its series",
    byRole: true,
    levels: ({ number }) => passed(number, [0, 1, 2, 3, 5, 8]),
    value: ({ number }) => String(number),
  },
  {
    name: "years since its Act",
    byRole: true,
    levels: ({ actAge }) => passed(actAge, [Number.NEGATIVE_INFINITY, 0, 1, 2, 4]),
    value: ({ actAge }) => String(actAge),
    plainName: ({ role, actAge }) => {
      if (actAge === undefined || actAge > RECENT_ACT_YEARS) return undefined;
      return role === "commencement" ? "brings a recent Act into force" : "follows a recent Act";
    },
  },
];

export function titleForm({ facts, year }: Document, words: number): TitleForm {
  const title = (facts.title ?? "").toLowerCase().replace(PART_OF_AN_ACT_NAME, "act");
  const actYears = title.match(ACT_YEAR);
  const number = NUMBER.exec(title);
  return {
    role: roleOf(title),
    kind: (title.match(KIND)?.at(-1) ?? "other") as TitleForm["kind"],
    brackets: title.split("(").length - 1,
    words,
    number: number ? Number(number[1]) : undefined,
    actAge:
      actYears && year !== null
        ? year - Math.max(...actYears.map((act) => Number(act.slice(-4))))
        : undefined,
  };
}

function roleOf(title: string): TitleForm["role"] {
  if (title.includes("appointed day")) return "commencement";
  return ROLES.findLast((role) => role !== "principal" && title.includes(role)) ?? "principal";
}

/** The places of the thresholds, which rise, that a value is above. */
function passed(value: number | undefined, thresholds: readonly number[]): number[] {
  const levels: number[] = [];
  while (value !== undefined && value > thresholds[levels.length]) levels.push(levels.length);
  return levels;
}
