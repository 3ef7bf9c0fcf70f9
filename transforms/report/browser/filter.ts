import type { Filters, Menu, ReportRow } from "../row.ts";
import type { Search } from "./search.ts";

export interface Filtered {
  listed: ReportRow[];
  /** Temporary orders that match, and are counted in place of being listed. */
  folded: number;
  /** For each menu, how many rows each choice would give with the other filters as they are. */
  choices: Record<Menu, Map<string, number>>;
}

/** The rows that the filters leave, in order of rank but with a cited instrument first. */
export function filterRows(rows: readonly ReportRow[], filters: Filters, search: Search): Filtered {
  const valuesOf: Record<Menu, (row: ReportRow) => readonly string[]> = {
    year: ({ year }) => (year === undefined ? [] : [String(year)]),
    area: ({ areas = [] }) => areas,
    subject: ({ subjects = [] }) => subjects,
    only: ({ significant, firms, temporary }) =>
      Object.entries({ significant, cited: firms, temporary }).flatMap(([name, is]) => (is ? name : [])),
  };
  const menus = Object.keys(valuesOf) as Menu[];
  // A citation names its own year.
  const inUse = menus.filter((menu) => filters[menu] !== "" && !(menu === "year" && search.hasCitation));
  const choices = Object.fromEntries(menus.map((menu) => [menu, new Map()])) as Filtered["choices"];
  const matches: ReportRow[] = [];
  for (const row of rows.filter(search.finds)) {
    const failed = inUse.filter((menu) => !valuesOf[menu](row).includes(filters[menu]));
    if (failed.length === 0) matches.push(row);
    if (failed.length > 1) continue;
    for (const menu of failed.length === 0 ? menus : failed)
      for (const value of ["", ...valuesOf[menu](row)])
        choices[menu].set(value, (choices[menu].get(value) ?? 0) + 1);
  }
  const cited = matches.filter(search.cites);
  const others = matches.filter((row) => !cited.includes(row));
  const lasting = others.filter(({ temporary }) => !temporary);
  const listed = [...cited, ...(lasting.length > 0 ? lasting : others)];
  return { listed, folded: matches.length - listed.length, choices };
}
