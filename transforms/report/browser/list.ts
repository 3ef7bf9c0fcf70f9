/// <reference lib="dom" />
import type { Filters, Menu, ReportRow, Wording } from "../row.ts";
import type { drawEntry } from "./entry.ts";
import type { Filtered, filterRows } from "./filter.ts";
import type { searcher } from "./search.ts";

interface ListParts {
  drawEntry: typeof drawEntry;
  filterRows: typeof filterRows;
  searcher: typeof searcher;
}

/** Runs the ranking. The page's address holds the filters, so reloading, sharing and going Back all keep them. */
export function runList({ drawEntry, filterRows, searcher }: ListParts): void {
  const FIRST_PAGE = 10;
  const NEXT_PAGE = 50;
  const PREPARED_AT_ONCE = 500;
  const MENUS: readonly Menu[] = ["year", "area", "subject", "only"];
  const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
  const grouped = (count: number): string => count.toLocaleString("en-GB");

  const { rows, wording }: { rows: ReportRow[]; wording: Wording } = JSON.parse(byId("entries").textContent);
  const kinds: Record<string, string> = {
    significant: wording.significant,
    cited: "Cited by firms",
    temporary: "Temporary orders",
  };
  const latestYear = rows.reduce((latest, { year = 0 }) => Math.max(latest, year), 0);
  const defaults: Filters = { words: "", year: `${latestYear || ""}`, area: "", subject: "", only: "" };
  const searchFor = searcher();
  const [list, more] = ["list", "more"].map(byId);
  let filters = defaults;
  let filtered: Filtered;
  let lastChanged: string | undefined;

  const labels: Record<string, Record<string, string>> = { only: kinds, area: wording.areas };
  const labelOf = (menu: string, value: string): string => labels[menu]?.[value] ?? (value || "All");

  const fillMenu = (menu: Menu): void => {
    const counts = new Map([["", 0], [filters[menu], 0], ...filtered.choices[menu]]);
    const values = [...counts.keys()]
      .filter(Boolean)
      .sort((a, b) => labelOf(menu, a).localeCompare(labelOf(menu, b)));
    const options = ["", ...(menu === "year" ? values.reverse() : values)].map(
      (value) => new Option(`${labelOf(menu, value)} (${grouped(counts.get(value) ?? 0)})`, value),
    );
    const select = byId<HTMLSelectElement>(menu);
    select.replaceChildren(...options);
    select.value = filters[menu];
    (select.parentElement as HTMLElement).hidden = values.length === 0;
  };

  const showUpTo = (count: number): void => {
    const { listed } = filtered;
    while (list.children.length > count) list.lastElementChild?.remove();
    for (const row of listed.slice(list.children.length, count)) list.append(drawEntry(row, wording));
    more.hidden = list.children.length === listed.length;
    byId("count").textContent =
      listed.length > 0
        ? `Showing ${grouped(list.children.length)} of ${grouped(listed.length)}`
        : "Nothing matches.";
  };

  const offer = (id: string, count: number, one: string, many: string): void => {
    byId(id).hidden = count <= 0;
    (byId(id).firstElementChild as HTMLElement).textContent = `${grouped(count)} ${count === 1 ? one : many}`;
  };

  const show = (count: number): void => {
    filtered = filterRows(rows, filters, searchFor(filters.words));
    // The menu in the reader's hand does not depend on itself, and refilling it would lose their place.
    for (const menu of MENUS) if (menu !== lastChanged) fillMenu(menu);
    const inOtherYears = (filtered.choices.year.get("") ?? 0) - filtered.listed.length - filtered.folded;
    offer(
      "other-years",
      filters.words ? inOtherYears : 0,
      "match in another year.",
      "matches in other years.",
    );
    offer("folded", filtered.folded, "temporary road or flying order.", "temporary road and flying orders.");
    byId("chosen").textContent = Object.entries(filters)
      .flatMap(([name, value]) => (value ? labelOf(name, value) : []))
      .join(" · ");
    list.replaceChildren();
    showUpTo(count);
  };

  const readAddress = (): void => {
    const query = new URLSearchParams(location.search);
    const given = Object.entries(defaults).map(([name, value]) => [name, query.get(name) ?? value]);
    filters = Object.fromEntries(given);
    byId<HTMLInputElement>("words").value = filters.words;
    lastChanged = undefined;
    show(Math.max(FIRST_PAGE, Number(query.get("shown")) || 0));
  };

  const writeAddress = (how: "pushState" | "replaceState"): void => {
    const address = new URL(location.href);
    for (const [name, value] of Object.entries(filters)) {
      if (value || name === "year") address.searchParams.set(name, value);
      else address.searchParams.delete(name);
    }
    if (list.children.length > FIRST_PAGE) address.searchParams.set("shown", `${list.children.length}`);
    else address.searchParams.delete("shown");
    address.hash = "";
    history[how](null, "", address);
  };

  const change = (name: string, value: string, control?: string): void => {
    const isStillTyping = control === "words" && lastChanged === "words";
    lastChanged = control;
    filters = { ...filters, [name]: value };
    show(FIRST_PAGE);
    writeAddress(isStillTyping ? "replaceState" : "pushState");
  };

  byId("filters").addEventListener("input", ({ target }) => {
    const { id, value } = target as HTMLInputElement;
    change(id, value, id);
  });
  byId("other-years").lastElementChild?.addEventListener("click", () => change("year", ""));
  byId("folded").lastElementChild?.addEventListener("click", () => change("only", "temporary"));
  more.addEventListener("click", () => {
    const before = list.children.length;
    showUpTo(before + NEXT_PAGE);
    (list.children[before] as HTMLElement).focus();
    writeAddress("replaceState");
  });
  addEventListener("popstate", readAddress);
  addEventListener("beforeprint", () => showUpTo(filtered.listed.length));
  addEventListener("afterprint", readAddress);
  readAddress();

  // The first search would otherwise wait while every entry's words are prepared.
  const prepareFrom = (first: number): void => {
    rows.slice(first, first + PREPARED_AT_ONCE).forEach(searchFor("a").finds);
    if (first < rows.length) setTimeout(prepareFrom, 0, first + PREPARED_AT_ONCE);
  };
  setTimeout(prepareFrom, 0, 0);
}
