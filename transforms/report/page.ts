/** The report as one page of HTML that loads nothing from the network. */
import { createHash } from "node:crypto";
import { escapeUTF8 as text } from "entities";
import type { Figure, Study } from "../outputs/study.ts";
import { drawEntry } from "./browser/entry.ts";
import { filterRows } from "./browser/filter.ts";
import { runList } from "./browser/list.ts";
import { searcher } from "./browser/search.ts";
import { runStudies } from "./browser/studies.ts";
import type { Menu, ReportRow, Wording } from "./row.ts";
import { studySection } from "./study-section.ts";

export interface PageContent {
  title: string;
  /** Paragraphs that say what the page covers, and when it was made. */
  about: string[];
  notice?: string;
  /** Absent for a store that holds only provisions. */
  ranking?: { rows: ReportRow[]; wording: Wording };
  studies: Study[];
  /** Whose work the page holds. */
  credit?: string;
}

export interface PageAssets {
  css: string;
  svgOf(figure: Figure): string;
}

const MENUS: Readonly<Record<Menu, string>> = {
  year: "Year",
  area: "Area",
  subject: "Subject",
  only: "Show",
};

// These functions' source is written into the page, so each can use only its arguments and the browser.
const LIST_SCRIPT = `(${runList})({ drawEntry: ${drawEntry}, filterRows: ${filterRows}, searcher: ${searcher} });`;
const STUDIES_SCRIPT = `(${runStudies})();`;

export function pageOf(content: PageContent, { css, svgOf }: PageAssets): string {
  const { title, about, notice, ranking, studies, credit } = content;
  const script = STUDIES_SCRIPT + (ranking ? LIST_SCRIPT : "");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  const sections = [...(ranking ? [{ name: "ranking", title: "The ranking" }] : []), ...studies];
  return `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${text(title)} · sigleg</title>
<style>${css}</style>
</head>
<body>
<header>
<h1>${text(title)}</h1>
${about.map((paragraph) => `<p>${text(paragraph)}</p>`).join("\n")}
${notice ? `<p class="notice">${text(notice)}</p>` : ""}
<nav aria-label="Sections">${sections.map((each) => `<a href="#${text(each.name)}">${text(each.title)}</a>`).join("")}</nav>
</header>
<main>
${ranking ? rankingSection() : ""}
${studies.map((study) => studySection(study, svgOf)).join("\n")}
</main>
<footer class="quiet">Made by sigleg. ${text(credit ?? "")}</footer>
<script id="entries" type="application/json">${JSON.stringify(ranking ?? null).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}

/** `autocomplete` is off because the address holds the filters, and the browser would restore its own. */
function rankingSection(): string {
  const menus = Object.entries(MENUS).map(
    ([id, label]) => `<label>${label}<select id="${id}" autocomplete="off"></select></label>`,
  );
  return `<section id="ranking">
<h2>The ranking</h2>
<div id="filters" role="search">
<label>Search<input id="words" type="search" autocomplete="off" placeholder="Words, a “phrase” or a citation"></label>
${menus.join("\n")}
</div>
<p id="chosen"></p>
<p id="count" class="quiet" role="status"></p>
<p id="other-years" class="quiet" hidden><span></span> <button type="button">Search all years</button></p>
<noscript><p>The list needs JavaScript. It loads nothing from the network.</p></noscript>
<ol id="list"></ol>
<button id="more" type="button" hidden>Show more</button>
<p id="folded" class="quiet" hidden><span></span> <button type="button">List them</button></p>
</section>`;
}
