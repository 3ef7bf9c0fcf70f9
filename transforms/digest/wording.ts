/** The words in which a description is put to a reader, whatever the format. */
import type { Affected, Stage } from "../records/facts.ts";
import { isDraft, isNumbered, linkTo, partsOf } from "../records/identity.ts";
import { counted } from "../text/text.ts";

const MONTHS: readonly string[] =
  "January February March April May June July August September October November December".split(" ");
const SERIES: Readonly<Record<string, string>> = { ssi: "SSI", nisr: "SR", wsi: "WSI" };
const FIRST_YEAR_OF_WELSH_SERIES = 2026;
const RELATIONS: Readonly<Record<Affected["relation"], string>> = {
  commences: "Commences",
  amends: "Amends",
  revokes: "Revokes",
};
const STAGES_NAMED = 6;

export function citationOf(id: string): string {
  if (isDraft(id)) return "Draft";
  if (!isNumbered(id)) return "Not yet numbered";
  const { type, year, number } = partsOf(id);
  const series = type === "wsi" && year < FIRST_YEAR_OF_WELSH_SERIES ? undefined : SERIES[type];
  return `${series ?? "SI"} ${year}/${number}`;
}

/** As in "6 April 2026". */
export function longDate(date: string): string {
  const [year, month, day] = date.split("-").map(Number);
  return `${day} ${MONTHS[month - 1]} ${year}`;
}

/** What follows "In force": a day, a quoted condition, or each stage. Null where nothing is known. */
export function inForceText(stages: readonly Stage[]): string | null {
  const named = stages.slice(0, STAGES_NAMED).map(({ date, condition, provisions }) => {
    const when = date ? longDate(date) : `“${condition}”`;
    return provisions
      ? `${when} (${provisions.replace(/^(?:Reg|Art|Rule|Para|Sec|This)/, (word) => word.toLowerCase())})`
      : when;
  });
  if (stages.length > STAGES_NAMED) named.push(`and ${stages.length - STAGES_NAMED} more`);
  return stages.length > 1 ? `in stages: ${named.join("; ")}` : (named[0] ?? null);
}

/** What it commences, amends and revokes, each under its label. */
export function affectsByRelation(affects: readonly Affected[]): { label: string; affected: Affected[] }[] {
  return Object.entries(RELATIONS)
    .map(([relation, label]) => ({ label, affected: affects.filter((one) => one.relation === relation) }))
    .filter(({ affected }) => affected.length > 0);
}

/** Without an id, the publisher finds an enactment by its title. */
export function linkToEnactment({ id, title }: Pick<Affected, "id" | "title">): string {
  return linkTo(id ?? `id?title=${encodeURIComponent(title).replaceAll("(", "%28").replaceAll(")", "%29")}`);
}

/** As in "3 flying restrictions and 1 temporary road order". */
export function temporaryOrdersText(kinds: readonly ("road" | "flying")[]): string {
  const count = (kind: string, noun: string): string[] => {
    const total = kinds.filter((other) => other === kind).length;
    return total > 0 ? [counted(total, noun)] : [];
  };
  return [...count("flying", "flying restriction"), ...count("road", "temporary road order")].join(" and ");
}
